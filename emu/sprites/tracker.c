#include "emu/sprites/tracker.h"

#include <stdlib.h>

#include "emu/util.h"

/* A match costs its distance in half pixels, plus what has changed. Each kind of change also
 * shortens how far away the sprite may be. */
enum {
    PIXEL = 2,
    COST_OF_TURNING = 4 * PIXEL,
    COST_OF_NEW_PATTERN = 10 * PIXEL,
    COST_OF_NEW_COLOUR = 24 * PIXEL,
    COST_OF_ABSENCE = 1 * PIXEL,
    REACH = 22 * PIXEL,
    REACH_WITH_NEW_PATTERN = 12 * PIXEL,
    REACH_WITH_NEW_COLOUR = 4 * PIXEL,
    REACH_AFTER_ABSENCE = 8 * PIXEL, /* and two pixels more for each frame of it */
};

enum { MAX_STEADY = 12, MAX_ROUNDING_ERROR = TRACKER_SUBPIXELS * 5 / 4 };

/* A cost in the high byte and a part's index in the low, so that the least is the best. */
typedef int16_t Offer;
enum { NO_OFFER = INT16_MAX };

/* The parts again, as columns, because every sprite is compared with all of them. */
typedef struct {
    int count;
    int16_t x[TRACKER_MAX_PARTS], y[TRACKER_MAX_PARTS];
    int16_t expected_x[TRACKER_MAX_PARTS], expected_y[TRACKER_MAX_PARTS];
    int16_t pattern[TRACKER_MAX_PARTS], colour[TRACKER_MAX_PARTS];
    int16_t reach[TRACKER_MAX_PARTS]; /* negative once the part is taken */
    int16_t reach_with_new_colour[TRACKER_MAX_PARTS];
    Offer base[TRACKER_MAX_PARTS];
} Candidates;

static int expected(Motion motion, int frames) {
    return motion.position + motion.speed * frames;
}

static int16_t to_half_pixels(int subpixels) {
    return (int16_t)((subpixels * PIXEL + TRACKER_SUBPIXELS / 2) >>
                     __builtin_ctz(TRACKER_SUBPIXELS));
}

static void list_candidates(const Tracker *tracker, Candidates *list) {
    list->count = tracker->part_count;
    for (int i = 0; i < list->count; i++) {
        const Part *part = &tracker->parts[i];
        int frames = part->unseen + 1;
        list->x[i] = part->x * PIXEL;
        list->y[i] = part->y * PIXEL;
        list->expected_x[i] = to_half_pixels(expected(part->across, frames));
        list->expected_y[i] = to_half_pixels(expected(part->down, frames));
        list->pattern[i] = part->pattern;
        list->colour[i] = part->colour;
        list->reach[i] =
            part->unseen ? MIN(REACH_AFTER_ABSENCE + 2 * PIXEL * part->unseen, REACH) : REACH;
        /* Where a program leaves objects out, another colour nearby is another object. */
        list->reach_with_new_colour[i] = part->unseen ? -1 : REACH_WITH_NEW_COLOUR;
        list->base[i] = (Offer)((part->unseen ? COST_OF_ABSENCE : 0) << 8 | i);
    }
}

/* In 16 bits throughout, so that the compiler takes eight parts at a time. */
static int16_t least(int16_t a, int16_t b) {
    return (int16_t)MIN(a, b);
}

static int16_t apart(int16_t a, int16_t b) {
    return (int16_t)(MAX(a, b) - MIN(a, b));
}

static Offer best_offer(const Candidates *list, const SpriteUse *sprite) {
    int16_t x = sprite->x * PIXEL, y = sprite->y * PIXEL;
    int16_t pattern = sprite->fields[SPRITE_FIELD_PATTERN],
            colour = sprite->fields[SPRITE_FIELD_COLOUR];
    Offer best = NO_OFFER;
    for (int i = 0; i < list->count; i++) {
        int16_t distance =
            least((int16_t)(apart(x, list->expected_x[i]) + apart(y, list->expected_y[i])),
                  (int16_t)(apart(x, list->x[i]) + apart(y, list->y[i]) + COST_OF_TURNING));
        bool new_pattern = pattern != list->pattern[i], new_colour = colour != list->colour[i];
        int16_t if_recoloured = list->reach_with_new_colour[i];
        int16_t reach = least(least(list->reach[i], new_pattern ? REACH_WITH_NEW_PATTERN : REACH),
                              new_colour ? if_recoloured : REACH);
        int16_t cost = (int16_t)(distance + (new_pattern ? COST_OF_NEW_PATTERN : 0) +
                                 (new_colour ? COST_OF_NEW_COLOUR : 0));
        Offer offer = (Offer)(cost * 256 + list->base[i]);
        best = least(best, distance <= reach ? offer : NO_OFFER);
    }
    return best;
}

/* Gives each sprite a part's index, or -1. The cheapest matches are settled first. */
static void match(Candidates *list, SpriteUse *const *sprites, int count, int *part_of) {
    Offer offers[TRACKER_MAX_SEEN];
    for (int i = 0; i < count; i++) {
        offers[i] = best_offer(list, sprites[i]);
        part_of[i] = -1;
    }
    for (;;) {
        Offer cheapest = NO_OFFER;
        for (int i = 0; i < count; i++)
            cheapest = least(cheapest, offers[i]);
        if (cheapest == NO_OFFER) return;

        for (int i = 0; i < count; i++) {
            if (offers[i] > (cheapest | 0xFF)) continue;
            int part = offers[i] & 0xFF;
            bool taken = list->reach[part] < 0;
            if (!taken) part_of[i] = part;
            list->reach[part] = -1;
            offers[i] = taken ? best_offer(list, sprites[i]) : NO_OFFER;
        }
    }
}

/* A least-squares line through the sightings since the last change of speed, kept up step by step:
 * the growing-memory form of the alpha-beta filter. */
static Motion correct(Motion motion, int from, int to, int frames) {
    int seen = to * TRACKER_SUBPIXELS, error = seen - expected(motion, frames);
    if (!motion.steady || abs(error) > MAX_ROUNDING_ERROR) {
        int limit = REACH / PIXEL * frames, distance = MAX(-limit, MIN(to - from, limit));
        return (Motion){seen, distance * TRACKER_SUBPIXELS / frames, 2};
    }
    int n = MIN(motion.steady + 1, MAX_STEADY), weight = n * (n + 1);
    return (Motion){seen - error + error * (4 * n - 2) / weight,
                    motion.speed + error * 6 / (weight * frames), n};
}

static Part follow(const Part *before, const SpriteUse *sprite) {
    Part part = {.object = SPRITE_NONE,
                 .former_object = SPRITE_NONE,
                 .across.position = sprite->x * TRACKER_SUBPIXELS,
                 .down.position = sprite->y * TRACKER_SUBPIXELS};
    if (before) {
        part = *before;
        part.across = correct(part.across, part.x, sprite->x, part.unseen + 1);
        part.down = correct(part.down, part.y, sprite->y, part.unseen + 1);
        part.moves =
            part.moves << 8 | ((sprite->x - part.x) & 0xF) << 4 | ((sprite->y - part.y) & 0xF);
    }
    part.x = sprite->x;
    part.y = sprite->y;
    part.width = sprite->width;
    part.height = sprite->height;
    part.pattern = sprite->fields[SPRITE_FIELD_PATTERN];
    part.colour = sprite->fields[SPRITE_FIELD_COLOUR];
    part.age += part.age < UINT8_MAX;
    part.unseen = 0;
    return part;
}

static bool is_leaving(Motion motion, int size, int picture_size) {
    int next = expected(motion, 1);
    return motion.speed < 0 ? next < 0
                            : motion.speed > 0 && next > (picture_size - size) * TRACKER_SUBPIXELS;
}

/* Not if it was on its way out of the picture, nor if the rest of its object is still there. */
static bool is_worth_waiting_for(const Tracker *tracker, const Part *part, const Part *seen,
                                 int count) {
    if (part->unseen >= TRACKER_PATIENCE ||
        is_leaving(part->across, part->width, tracker->picture_width) ||
        is_leaving(part->down, part->height, tracker->picture_height))
        return false;
    for (int i = 0; i < count; i++)
        if (seen[i].object == part->object) return false;
    return true;
}

void tracker_advance(Tracker *tracker, SpriteUse *const *sprites, int count) {
    count = MIN(count, TRACKER_MAX_SEEN);
    Candidates list;
    int part_of[TRACKER_MAX_SEEN];
    list_candidates(tracker, &list);
    match(&list, sprites, count, part_of);

    Part parts[TRACKER_MAX_PARTS];
    for (int i = 0; i < count; i++)
        parts[i] = follow(part_of[i] < 0 ? NULL : &tracker->parts[part_of[i]], sprites[i]);
    tracker_group(tracker, parts, count);
    for (int i = 0; i < count; i++)
        sprites[i]->object = parts[i].object;

    /* Those seen go first, so the longest unseen are last, and are the ones that do not fit. */
    int total = count;
    for (int i = 0; i < list.count && total < TRACKER_MAX_PARTS; i++) {
        if (list.reach[i] < 0 || !is_worth_waiting_for(tracker, &tracker->parts[i], parts, count))
            continue;
        parts[total] = tracker->parts[i];
        parts[total++].unseen++;
    }
    tracker->part_count = total;
    memcpy(tracker->parts, parts, total * sizeof *parts);
}
