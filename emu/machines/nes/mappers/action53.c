/* Mapper 28: Action 53, a multicart that imitates the simple boards within an outer bank. */
#include "emu/machines/nes/mappers/mappers.h"

enum { CHR, INNER_BANK, MODE, OUTER_BANK, REGISTER_COUNT };
enum {
    MODE_SECOND_SCREEN = 0x01,
    MODE_TWO_SCREENS = 0x02,
    MODE_FIX_HIGH = 0x04,
    MODE_PRG_16K = 0x08
};

typedef struct {
    uint8_t selected, values[REGISTER_COUNT];
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static void power_on(Cartridge *cartridge) {
    Registers *registers = mapper_registers(cartridge);
    registers->values[OUTER_BANK] = 0xFF;
}

/* The 16 KiB bank in the lower or upper half of ROM. The game's size says how many of its bits
 * come from the inner bank. */
static int prg_bank(const uint8_t *values, bool upper) {
    int outer = values[OUTER_BANK] << 1, inner = values[INNER_BANK] & 0x0F;
    if (!(values[MODE] & MODE_PRG_16K))
        inner = inner << 1 | upper;
    else if (upper == !!(values[MODE] & MODE_FIX_HIGH))
        return outer | upper;
    int inner_bits = (2 << (values[MODE] >> 4 & 3)) - 1;
    return (outer & ~inner_bits) | (inner & inner_bits);
}

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    cartridge_map_prg(cartridge, 0x8000, 16 * KIB, prg_bank(registers->values, false));
    cartridge_map_prg(cartridge, 0xC000, 16 * KIB, prg_bank(registers->values, true));
    cartridge_map_chr(cartridge, 0, 8 * KIB, registers->values[CHR] & 3);
    cartridge_map_nametables(cartridge, mirroring_of_mmc1_mode(registers->values[MODE]));
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    Registers *registers = mapper_registers(cartridge);
    if (address >> 12 == 0x5) registers->selected = (value >> 6 & 2) | (value & 1);
    if (address < PRG_ROM_START) return;
    registers->values[registers->selected] = value;
    /* As on AxROM, a bank write also picks the screen. */
    uint8_t *mode = &registers->values[MODE];
    if (registers->selected <= INNER_BANK && !(*mode & MODE_TWO_SCREENS))
        *mode = (*mode & ~MODE_SECOND_SCREEN) | (value >> 4 & 1);
}

const Mapper mapper_action53 = {
    .number = 28, .map = map, .write = write_register, .power_on = power_on};
