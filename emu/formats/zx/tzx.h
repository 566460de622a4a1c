/* Checks the framing of a .tzx file, as version 1.20 of the format describes it. */
#pragma once

#include "emu/formats/program.h"

#define TZX_SIGNATURE "ZXTape!\x1A"

/* Copies the header and the blocks that make a signal into `kept`, which has room for the whole
 * file. Jumps are resolved, and descriptions left out. `used` is how much of the file was whole. */
bool tzx_keep_signal(const ProgramFile *file, uint8_t *kept, size_t *kept_size, size_t *used,
                     Error *error);
