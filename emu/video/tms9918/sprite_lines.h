/* Which sprites fall on which line, for the TMS9918 and for Sega's chip, which searches its table
 * in the same way. Also the part that no real chip has: the log and the override. */
#pragma once

#include "emu/frame.h"
#include "emu/sprites/override.h"

enum {
    SPRITE_LINES_COUNT = 256, /* Y has eight bits, and wraps */
    SPRITE_LINES_MAX_TABLE_SIZE = 128,
    SPRITE_LINES_END_OF_LIST = 208,
};

/* How the chip's present mode reads the table. */
typedef struct {
    uint8_t count, stride; /* of the Y bytes */
    uint8_t height;
    uint8_t limit;
    uint8_t active_lines; /* Y=208 ends the list only when that is below them */
    uint8_t top;          /* the line of the picture on which they start */
} SpriteRules;

typedef struct {
    SpriteLog *log;
    const Override *override;

    SpriteRules rules;
    uint8_t table[SPRITE_LINES_MAX_TABLE_SIZE]; /* as it was when the next three were worked out */
    int listed;                                 /* sprites before the end of the list */
    SlotSet wanted[SPRITE_LINES_COUNT];
    SlotSet chosen[SPRITE_LINES_COUNT]; /* by the override */
    bool chosen_current;

    uint64_t logged_as[OVERRIDE_MAX_SLOTS];
    int16_t use_of_slot[OVERRIDE_MAX_SLOTS];
} SpriteLines;

typedef struct {
    SlotSet wanted;
    SlotSet found; /* by the hardware; only these collide */
    SlotSet shown;
} LineSprites;

/* One sprite's pixels on one line. Bit 31 is at `x`. */
typedef struct {
    int x;
    uint32_t opaque;
} SpriteStrip;

enum { SPRITE_STRIP_WIDTH = 32, NO_COLLISION = 256 };

void sprite_lines_begin_frame(SpriteLines *lines, SpriteLog *log, const Override *override);

/* `describe` and `chip` are as in SpriteTable. */
LineSprites sprite_lines_search(SpriteLines *lines, const uint8_t *table, SpriteRules rules,
                                uint8_t line, SpriteDescriber *describe, const void *chip);

/* The picture line on which the sprite with this Y byte starts; negative when it wraps. */
static inline int sprite_lines_top(const SpriteLines *lines, uint8_t y) {
    int first = (uint8_t)(y + 1);
    if (first + lines->rules.height > SPRITE_LINES_COUNT) first -= SPRITE_LINES_COUNT;
    return lines->rules.top + first;
}

/* `key` is not 0, and changes whenever the slot's description does, which begins a new use. */
static inline void sprite_lines_log_row(SpriteLines *lines, int line, int slot, SlotSet shown,
                                        uint64_t key, SpriteDescriber *describe, const void *chip) {
    if (lines->logged_as[slot] != key)
        lines->use_of_slot[slot] = sprite_log_add_use(lines->log, describe(chip, slot));
    lines->logged_as[slot] = key;
    sprite_log_add_row(lines->log, line + lines->rules.top, lines->use_of_slot[slot],
                       !(shown >> slot & 1));
}

/* Doubles each of the top 16 bits. */
uint32_t sprite_strip_magnify(uint32_t opaque);

/* The leftmost pixel of the picture at which two strips are both opaque, or NO_COLLISION. */
int sprite_strips_collision(const SpriteStrip *strips, int count);
