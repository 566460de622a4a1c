/* A frame's per-line sprite state as JSON (docs/policy.md), for `dump_lines` and `--lines`. */
#pragma once

#include "emu/buffer.h"
#include "emu/system.h"

/* Appends one object. */
void dump_frame(Buffer *json, const Program *program, const Frame *frame);
