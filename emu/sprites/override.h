/* Applies a policy inside a video chip, for a program that does not apply it itself.
 *
 * It only chooses which sprites are displayed. The chip still evaluates, fetches and sets its
 * flags as hardware does, and still overlaps the chosen sprites in slot order. */
#pragma once

#include "emu/sprites/identity.h"
#include "emu/sprites/policy.h"

enum { OVERRIDE_MAX_SLOTS = IDENTITY_MAX_SLOTS };

/* Bit n stands for hardware sprite n. */
typedef uint64_t SlotSet;

/* The lowest `count` of them: those that hardware draws. */
static inline SlotSet first_slots(SlotSet slots, int count) {
    SlotSet rest = slots;
    for (int i = 0; i < count && rest; i++)
        rest &= rest - 1;
    return slots & ~rest;
}

typedef struct {
    Policy policy;
    uint32_t turn;     /* frames so far; what rotate, reverse and shuffle go by */
    Identity identity; /* it ranks objects, not slots */
    int queue_length;
    uint32_t queue[OVERRIDE_MAX_SLOTS]; /* for `fair`: next to be drawn first */
} Override;

/* What the log would say of a slot that is on screen. */
typedef SpriteUse SpriteDescriber(const void *chip, int slot);

/* The chip's sprite table as it stands. */
typedef struct {
    const SlotSet *wanted; /* for each line */
    int line_count, limit;
    SpriteDescriber *describe;
    const void *chip;
} SpriteTable;

void override_init(Override *override, int picture_width, int picture_height);

/* Says which sprites to show on each line. A chip calls this before its first line, and again
 * whenever its sprite table changes during the picture. */
void override_choose(const Override *override, const SpriteTable *table, SlotSet *shown);

/* Names the objects in a finished frame's log, and moves on to the next. */
void override_advance(Override *override, SpriteLog *log);
