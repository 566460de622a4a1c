/* Mapper 2: UxROM. 16 KiB of PRG switches, and the last 16 stay. */
#include "emu/machines/nes/mappers/mappers.h"

static void map(Cartridge *cartridge) {
    cartridge_map_prg(cartridge, 0x8000, 16 * KIB, cartridge_latch(cartridge));
    cartridge_map_prg(cartridge, 0xC000, 16 * KIB, LAST_BANK);
}

const Mapper mapper_uxrom = {.number = 2, .map = map, .write = cartridge_write_latch};
