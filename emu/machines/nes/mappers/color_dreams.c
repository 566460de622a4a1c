/* Mapper 11: Color Dreams. PRG in the low bits of a latch, CHR in the high. */
#include "emu/machines/nes/mappers/mappers.h"

static void map(Cartridge *cartridge) {
    uint8_t latch = cartridge_latch(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 32 * KIB, latch & 0x03);
    cartridge_map_chr(cartridge, 0, 8 * KIB, latch >> 4);
}

const Mapper mapper_color_dreams = {.number = 11, .map = map, .write = cartridge_write_latch};
