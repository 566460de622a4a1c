#include "emu/io/tmc0430.h"

uint8_t tmc0430_read_data(Tmc0430 *grom, const uint8_t *memory) {
    enum { COUNTER = TMC0430_CHIP_SIZE - 1 }; /* it never carries into the choice of chip */
    uint8_t value = grom->prefetched;
    grom->prefetched = memory[grom->address];
    grom->address = (grom->address & ~COUNTER) | ((grom->address + 1) & COUNTER);
    grom->awaits_second_byte = false;
    return value;
}

void tmc0430_write_address(Tmc0430 *grom, uint8_t value, const uint8_t *memory) {
    grom->address = grom->address << 8 | value;
    grom->awaits_second_byte = !grom->awaits_second_byte;
    if (!grom->awaits_second_byte) tmc0430_read_data(grom, memory);
}

uint8_t tmc0430_read_address(Tmc0430 *grom) {
    uint8_t high = grom->address >> 8;
    grom->address = grom->address << 8 | (grom->address & 0xFF);
    grom->awaits_second_byte = false;
    return high;
}
