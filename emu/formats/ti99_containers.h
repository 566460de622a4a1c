/* What ti99_cartridge.c shares with the readers of the formats that hold a cartridge in parts. */
#pragma once

#include "emu/formats/ti99_cartridge.h"

/* Whether these bytes, seen at $6000, start with a header that lists a program. */
bool ti99_lists_program(const uint8_t *bytes, size_t size);

/* Each copies one part into place. The ROM grows to hold it. */
bool ti99_add_rom(Ti99Cartridge *cartridge, size_t offset, const uint8_t *bytes, size_t size,
                  Error *error);
bool ti99_add_grom(Ti99Cartridge *cartridge, size_t offset, const uint8_t *bytes, size_t size,
                   Error *error);

bool ti99_ctg_recognise(const ProgramFile *file);
bool ti99_ctg_read(const ProgramFile *file, Ti99Cartridge *cartridge, Error *error);

bool ti99_zip_recognise(const ProgramFile *file);
bool ti99_zip_read(const ProgramFile *file, Ti99Cartridge *cartridge, Error *error);
