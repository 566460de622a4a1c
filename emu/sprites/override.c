#include "emu/sprites/override.h"

#include <string.h>

#include "emu/frame.h"

/* Bit n stands for object n. */
typedef uint64_t ObjectSet;

/* Adjacent crowded lines that the same sprites want, and which so share one decision. */
typedef struct {
    int first_line, line_count;
    SlotSet wanted, shown;
    ObjectSet objects;
} Band;

typedef struct {
    int count;
    uint8_t objects[OVERRIDE_MAX_SLOTS];
} Order;

static uint64_t bit(int n) {
    return UINT64_C(1) << n;
}

static uint64_t lowest_bit(uint64_t set) {
    return set & -set;
}

static ObjectSet objects_in(const Override *override, SlotSet slots) {
    ObjectSet objects = 0;
    for (; slots; slots &= slots - 1)
        objects |= bit(override->object_of_slot[__builtin_ctzll(slots)]);
    return objects;
}

static void append_in_list_order(Order *order, ObjectSet objects) {
    for (; objects; objects &= objects - 1)
        order->objects[order->count++] = __builtin_ctzll(objects);
}

static void append_in_queue_order(Order *order, const uint8_t *queue, ObjectSet objects) {
    for (int i = 0; i < OVERRIDE_MAX_SLOTS; i++)
        if (objects & bit(queue[i])) order->objects[order->count++] = queue[i];
}

/* Fisher-Yates, seeded by the turn alone so that a replay shuffles alike. */
static void shuffle(Order *order, uint32_t turn) {
    uint64_t random = turn;
    for (int i = order->count - 1; i > 0; i--) {
        random = (random ^ random >> 29) * UINT64_C(0x9E3779B97F4A7C15) + 1;
        random = (random ^ random >> 32) * UINT64_C(0x9E3779B97F4A7C15);
        int other = (random >> 32) % (i + 1);
        uint8_t object = order->objects[i];
        order->objects[i] = order->objects[other];
        order->objects[other] = object;
    }
}

static Order rank(const Override *override, ObjectSet contenders, ObjectSet pinned) {
    Policy policy = override->policy;
    Order others = {0};
    if (policy.mode == POLICY_FAIR)
        append_in_queue_order(&others, override->queue, contenders & ~pinned);
    else
        append_in_list_order(&others, contenders & ~pinned);
    if (policy.mode == POLICY_SHUFFLE) shuffle(&others, override->turn);

    Order order = {0};
    append_in_list_order(&order, contenders & pinned);
    uint64_t start = policy.mode == POLICY_ROTATE ? (uint64_t) override->turn * policy.step : 0;
    bool backwards = policy.mode == POLICY_REVERSE && override->turn % 2;
    for (int i = 0; i < others.count; i++)
        order.objects[order.count++] =
            others.objects[backwards ? others.count - 1 - i : (int)((start + i) % others.count)];
    return order;
}

/* Hidden sprites do not count: a game's player is the first thing on screen, not always slot 0. */
static ObjectSet pinned_objects(const Override *override, SlotSet on_screen) {
    ObjectSet candidates = objects_in(override, on_screen), pinned = 0;
    for (int i = 0; i < override->policy.pinned; i++)
        pinned |= lowest_bit(candidates & ~pinned);
    return pinned;
}

/* The first of `objects` and all that compete with it, however indirectly. Each such crowd takes
 * its turns apart from the rest; in one long rotation, a crowd would stand still for the others. */
static ObjectSet first_crowd(ObjectSet objects, const Band *bands, int band_count) {
    ObjectSet crowd = lowest_bit(objects), before;
    do {
        before = crowd;
        for (int i = 0; i < band_count; i++)
            if (bands[i].objects & crowd) crowd |= bands[i].objects & objects;
    } while (crowd != before);
    return crowd;
}

static bool fits(const Band *band, SlotSet slots, int limit) {
    slots &= band->wanted;
    return !slots || __builtin_popcountll(band->shown | slots) <= limit;
}

static void show_whole_if_it_fits(Band *bands, int band_count, SlotSet slots, int limit) {
    for (int i = 0; i < band_count; i++)
        if (!fits(&bands[i], slots, limit)) return;
    for (int i = 0; i < band_count; i++)
        bands[i].shown |= bands[i].wanted & slots;
}

static void show_what_fits(Band *bands, int band_count, SlotSet slots, int limit) {
    for (; slots; slots &= slots - 1)
        for (int i = 0; i < band_count; i++)
            if (fits(&bands[i], lowest_bit(slots), limit))
                bands[i].shown |= bands[i].wanted & lowest_bit(slots);
}

static int find_crowded_bands(const Override *override, const SlotSet *wanted, int line_count,
                              int limit, Band *bands) {
    int count = 0;
    for (int line = 0, end; line < line_count; line = end) {
        for (end = line + 1; end < line_count && wanted[end] == wanted[line];)
            end++;
        if (__builtin_popcountll(wanted[line]) > limit)
            bands[count++] = (Band){.first_line = line,
                                    .line_count = end - line,
                                    .wanted = wanted[line],
                                    .objects = objects_in(override, wanted[line])};
    }
    return count;
}

void override_choose(const Override *override, const SlotSet *wanted, SlotSet *shown,
                     int line_count, int limit) {
    SlotSet on_screen = 0;
    for (int line = 0; line < line_count; line++)
        on_screen |= shown[line] = wanted[line];
    if (override->policy.mode == POLICY_UNLIMITED) return;

    Band bands[PICTURE_MAX_LINES];
    int band_count = find_crowded_bands(override, wanted, line_count, limit, bands);
    ObjectSet waiting = 0, pinned = pinned_objects(override, on_screen);
    for (int i = 0; i < band_count; i++)
        waiting |= bands[i].objects;
    SlotSet slots_of[OVERRIDE_MAX_SLOTS] = {0};
    for (int slot = 0; slot < OVERRIDE_MAX_SLOTS; slot++)
        slots_of[override->object_of_slot[slot]] |= bit(slot);

    while (waiting) {
        ObjectSet crowd = first_crowd(waiting, bands, band_count);
        Order order = rank(override, crowd, pinned);
        for (int i = 0; i < order.count; i++)
            show_whole_if_it_fits(bands, band_count, slots_of[order.objects[i]], limit);
        /* Hardware never leaves room unused, so neither do we. */
        for (int i = 0; i < order.count; i++)
            show_what_fits(bands, band_count, slots_of[order.objects[i]], limit);
        waiting &= ~crowd;
    }

    for (const Band *band = bands; band < bands + band_count; band++)
        for (int i = 0; i < band->line_count; i++)
            shown[band->first_line + i] = band->shown;
}

void override_advance(Override *override, const SpriteLog *log) {
    override->turn++;
    if (override->policy.mode != POLICY_FAIR) return;

    SlotSet present = 0, dropped = 0;
    for (int i = 0; i < log->row_count; i++) {
        SlotSet slot = bit(log->uses[log->rows[i].use].slot);
        present |= slot;
        if (log->rows[i].dropped) dropped |= slot;
    }
    ObjectSet drawn = objects_in(override, present) & ~objects_in(override, dropped);
    Order next = {0};
    append_in_queue_order(&next, override->queue, ~drawn);
    append_in_queue_order(&next, override->queue, drawn);
    memcpy(override->queue, next.objects, sizeof override->queue);
}

void override_init(Override *override) {
    *override = (Override){.policy = POLICY_OF(POLICY_NATIVE)};
    for (int i = 0; i < OVERRIDE_MAX_SLOTS; i++)
        override->object_of_slot[i] = override->queue[i] = i;
}
