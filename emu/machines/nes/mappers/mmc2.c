/* Mapper 9: MMC2. Each half of CHR has two banks, and changes over when tile $FD or $FE is read. */
#include "emu/machines/nes/mappers/mappers.h"

typedef struct {
    uint8_t prg_bank;
    uint8_t chr_banks[2][2]; /* by half, then by latch */
    bool latched_fe[2];
    bool horizontal;
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static void map_chr(Cartridge *cartridge, int half) {
    const Registers *registers = mapper_registers(cartridge);
    cartridge_map_chr(cartridge, half * 4 * KIB, 4 * KIB,
                      registers->chr_banks[half][registers->latched_fe[half]]);
}

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 8 * KIB, registers->prg_bank);
    for (int i = 1; i < 4; i++)
        cartridge_map_prg(cartridge, 0x8000 + i * 8 * KIB, 8 * KIB, i - 4);
    map_chr(cartridge, 0);
    map_chr(cartridge, 1);
    cartridge_map_nametables(cartridge,
                             registers->horizontal ? MIRROR_HORIZONTAL : MIRROR_VERTICAL);
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    Registers *registers = mapper_registers(cartridge);
    int index = (address >> 12) - 0xB;
    cartridge_catch_up(cartridge);
    if (address >= 0xF000)
        registers->horizontal = value & 1;
    else if (address >= 0xB000)
        registers->chr_banks[index / 2][index % 2] = value & 0x1F;
    else if (address >= 0xA000)
        registers->prg_bank = value & 0x0F;
}

/* The lower half reacts to the tile's first row only, the upper to any. */
static void pattern_read(void *cartridge, uint16_t address) {
    Registers *registers = mapper_registers(cartridge);
    int half = address >> 12, trigger = address & (half ? 0x0FF8 : 0x0FFF);
    if (half > 1 || (trigger != 0x0FD8 && trigger != 0x0FE8)) return;
    registers->latched_fe[half] = trigger == 0x0FE8;
    map_chr(cartridge, half);
}

const Mapper mapper_mmc2 = {
    .number = 9, .map = map, .write = write_register, .pattern_read = pattern_read};
