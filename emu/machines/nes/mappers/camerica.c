/* Mapper 71: Camerica. Like UxROM; the Fire Hawk board also picks one nametable. */
#include "emu/machines/nes/mappers/mappers.h"

typedef struct {
    uint8_t prg_bank;
    bool one_screen, second_screen;
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 16 * KIB, registers->prg_bank);
    cartridge_map_prg(cartridge, 0xC000, 16 * KIB, LAST_BANK);
    if (registers->one_screen)
        cartridge_map_nametables(cartridge,
                                 registers->second_screen ? MIRROR_SECOND : MIRROR_FIRST);
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    Registers *registers = mapper_registers(cartridge);
    /* Old headers do not name the board, but programs for the others never write to $9xxx. */
    uint16_t mirroring_start = cartridge->board->submapper == 1 ? 0x8000 : 0x9000;
    if (address >= 0xC000) {
        registers->prg_bank = value & 0x0F;
    } else if (address >= mirroring_start && address < 0xA000) {
        registers->one_screen = true;
        registers->second_screen = value & 0x10;
    }
}

const Mapper mapper_camerica = {.number = 71, .map = map, .write = write_register};
