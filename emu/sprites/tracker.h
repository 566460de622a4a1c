/* Follows a program's objects from frame to frame, whichever slots carry them (docs/report.md).
 *
 * Each hardware sprite is matched to a part, by position, motion, pattern and colour. Parts that
 * belong together are one object. Tracking parts, not objects, is what keeps two characters apart
 * while they cross. */
#pragma once

#include "emu/sprites/sprite_log.h"

enum {
    TRACKER_MAX_SEEN = 128,  /* sprites in one frame; any more belong to no object */
    TRACKER_MAX_PARTS = 192, /* with those that are waited for */
    TRACKER_PATIENCE = 64,   /* frames that an object may be left out, at most, and be itself */
    TRACKER_SUBPIXELS = 32,
};

/* Along one axis, in subpixels: games move by fractions, which the sprites show rounded. */
typedef struct {
    int16_t position, speed;
    uint8_t steady; /* sightings since it last changed speed */
} Motion;

typedef struct {
    uint64_t moves; /* its last eight steps, a byte each, newest lowest */
    int32_t object;
    int32_t former_object; /* before it merged into this one, or SPRITE_NONE */
    int16_t x, y, width, height;
    Motion across, down;
    int16_t pattern, colour;
    uint8_t age;    /* sightings, up to 255 */
    uint8_t unseen; /* frames since the last */
    uint8_t run;    /* sightings since it was last unseen, up to 255 */
    uint8_t crowd;  /* sprites in its last frame */
    bool displaced; /* unseen because, by all signs, others have its hardware sprite for now */
} Part;

/* Zeroed, with the picture's size filled in, it has seen nothing. */
typedef struct {
    int16_t picture_width, picture_height;
    uint8_t limit; /* of the chip's sprites on a line */
    bool has_list; /* without one, programs flicker by leaving objects out */
    int32_t next_object;
    int part_count;
    Part parts[TRACKER_MAX_PARTS];
} Tracker;

/* Sets the `object` of one frame's visible sprites. New objects are numbered in the order given. */
void tracker_advance(Tracker *tracker, SpriteUse *const *sprites, int count);

/* The second half of that, in grouping.c. A part that is new has no object yet. */
void tracker_group(Tracker *tracker, Part *seen, int count);
