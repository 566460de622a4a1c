/* Mapper 7: AxROM. All of PRG switches at once, and one nametable fills the screen. */
#include "emu/machines/nes/mappers/mappers.h"

static void map(Cartridge *cartridge) {
    uint8_t latch = cartridge_latch(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 32 * KIB, latch & 0x0F);
    cartridge_map_nametables(cartridge, latch & 0x10 ? MIRROR_SECOND : MIRROR_FIRST);
}

const Mapper mapper_axrom = {.number = 7, .map = map, .write = cartridge_write_latch};
