#include "emu/formats/z80_code.h"

#include <string.h>

enum { LD_NN_A = 0x32, LD_HL_NN = 0x21, LD_AT_HL_N = 0x36, LD_AT_HL_R = 0x70 };

int z80_count_stores(const uint8_t *bytes, size_t size, uint16_t address) {
    if (size < 4) return 0;
    const uint8_t operand[] = {address & 0xFF, address >> 8}, *end = bytes + size - 1;
    int count = 0;
    for (const uint8_t *at = bytes + 1; (at = memmem(at, end - at, operand, 2)); at++)
        count += at[-1] == LD_NN_A ||
                 (at[-1] == LD_HL_NN && (at[2] == LD_AT_HL_N || (at[2] & 0xF8) == LD_AT_HL_R));
    return count;
}
