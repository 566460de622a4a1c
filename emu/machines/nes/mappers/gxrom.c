/* Mapper 66: GxROM. PRG in the high bits of a latch, CHR in the low. */
#include "emu/machines/nes/mappers/mappers.h"

static void map(Cartridge *cartridge) {
    uint8_t latch = cartridge_latch(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 32 * KIB, latch >> 4);
    cartridge_map_chr(cartridge, 0, 8 * KIB, latch & 0x0F);
}

const Mapper mapper_gxrom = {.number = 66, .map = map, .write = cartridge_write_latch};
