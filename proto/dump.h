/* A frame's per-line sprite state as JSON (docs/policy.md), for `dump_lines` and `--lines`. */
#pragma once

#include "emu/system.h"
#include "proto/json.h"

cJSON *dump_frame(const Program *program, const Frame *frame);
