/* The ZX Spectrum's tape files: .tap and .tzx. */
#pragma once

#include "emu/formats/program.h"
#include "emu/io/tape.h"

/* Whether the file starts with a header block, as the ROM saves it. */
bool zx_is_tap(const ProgramFile *file);
bool zx_is_tzx(const ProgramFile *file);

/* Reads a .tzx file, or else a .tap file. The caller frees `tape->runs`, even after a failure. */
bool zx_tape_read(const ProgramFile *file, Program *program, Tape *tape, Error *error);
