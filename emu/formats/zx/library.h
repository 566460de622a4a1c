/* libspectrum reads the Spectrum's files, but trusts the lengths in them: version 1.5 reads out of
 * bounds on a damaged file, and unpacks compressed ones without a limit. So it is given only
 * copies whose framing has been checked here. */
#pragma once

#include <libspectrum.h>

#include "emu/formats/program.h"

/* Returns false, with a message, for bytes that the library would take to be compressed. */
bool zx_library_accepts(const uint8_t *bytes, size_t size, Error *error);

bool zx_check_block_count(int count, Error *error);

#define ZX_ONLY_48K "; only the 48K Spectrum is emulated"
