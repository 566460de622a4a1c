/* What a demo says, in its RAM, about the frame that it is about to show (docs/demos.md). */
#pragma once

#include "emu/system.h"

enum { DECLARATION_MAX_LEFT_OUT = 32 };

typedef struct {
    Policy policy;
    uint8_t object_of_slot[OVERRIDE_MAX_SLOTS];
    int left_out_count;
    SpriteUse left_out[DECLARATION_MAX_LEFT_OUT]; /* still in the chip's own coordinates */
} Declaration;

/* The RAM may hold anything: whatever it is, the result is within bounds. */
void declaration_read(Declaration *declaration, const System *system, const void *core,
                      uint16_t address);
