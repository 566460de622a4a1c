/* Applies a policy inside a video chip, for a program that does not apply it itself.
 *
 * It only chooses which sprites are displayed. The chip still evaluates, fetches and sets its
 * flags as hardware does, and still overlaps the chosen sprites in slot order. */
#pragma once

#include <stdint.h>

#include "emu/sprites/policy.h"
#include "emu/sprites/sprite_log.h"

enum { OVERRIDE_MAX_SLOTS = 64 };

/* Bit n stands for hardware sprite n. */
typedef uint64_t SlotSet;

typedef struct {
    Policy policy;
    uint32_t turn; /* frames so far; what rotate, reverse and shuffle go by */
    uint8_t object_of_slot[OVERRIDE_MAX_SLOTS]; /* each below OVERRIDE_MAX_SLOTS */
    uint8_t queue[OVERRIDE_MAX_SLOTS]; /* for `fair`: every object, next to be drawn first */
} Override;

/* Starts with each slot as its own object. */
void override_init(Override *override);

/* Given the sprites that want each line, says which to show on it. A chip calls this before its
 * first line, and again whenever its sprite table changes during the picture. */
void override_choose(const Override *override, const SlotSet *wanted, SlotSet *shown,
                     int line_count, int limit);

/* Moves on to the next frame, given what the last one showed. */
void override_advance(Override *override, const SpriteLog *log);
