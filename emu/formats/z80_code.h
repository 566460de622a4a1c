/* Clues to a cartridge's wiring, from the Z80 code in it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Counts LD (address),A, and LD HL,address followed by a store through HL. */
int z80_count_stores(const uint8_t *bytes, size_t size, uint16_t address);
