/* Mapper 3: CNROM. All of CHR switches at once. */
#include "emu/machines/nes/mappers/mappers.h"

static void map(Cartridge *cartridge) {
    cartridge_map_chr(cartridge, 0, 8 * KIB, cartridge_latch(cartridge));
}

const Mapper mapper_cnrom = {.number = 3, .map = map, .write = cartridge_write_latch};
