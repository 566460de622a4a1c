/* Mapper 1: MMC1, whose registers are written a bit at a time. On SOROM, SUROM and SXROM the spare
 * CHR lines select PRG; they are taken from the first CHR register, which programs keep in step. */
#include "emu/machines/nes/mappers/mappers.h"

enum { CONTROL, CHR_LOW, CHR_HIGH, PRG, REGISTER_COUNT };
enum { CONTROL_FIX_LAST = 0x04, CONTROL_PRG_16K = 0x08, CONTROL_CHR_4K = 0x10 };
enum {
    PRG_BANK = 0x0F,
    PRG_RAM_OFF = 0x10,
    CHR_PRG_HALF = 0x10,
    WRITE_RESET = 0x80,
    REGISTER_BITS = 5
};

typedef struct {
    Ticks last_write;
    uint8_t values[REGISTER_COUNT];
    uint8_t shifter, bits_shifted;
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static void power_on(Cartridge *cartridge) {
    Registers *registers = mapper_registers(cartridge);
    registers->values[CONTROL] = CONTROL_PRG_16K | CONTROL_FIX_LAST;
}

static void map_prg(Cartridge *cartridge, const uint8_t *values) {
    int half = cartridge->board->prg_rom_size > 256 * KIB ? values[CHR_LOW] & CHR_PRG_HALF : 0;
    int bank = values[PRG] & PRG_BANK, low = bank & ~1, high = bank | 1;
    if (values[CONTROL] & CONTROL_PRG_16K) {
        bool fix_last = values[CONTROL] & CONTROL_FIX_LAST;
        int last = MIN(cartridge->board->prg_rom_size / (16 * KIB) - 1, PRG_BANK);
        low = fix_last ? bank : 0;
        high = fix_last ? last : bank;
    }
    cartridge_map_prg(cartridge, 0x8000, 16 * KIB, half | low);
    cartridge_map_prg(cartridge, 0xC000, 16 * KIB, half | high);
}

static void map_prg_ram(Cartridge *cartridge, const uint8_t *values) {
    const NesBoard *board = cartridge->board;
    bool is_sorom = board->prg_ram_size == 16 * KIB;
    /* SNROM wires the line that SUROM uses for PRG to a second enable of its RAM. */
    bool is_snrom =
        !board->chr_rom && board->prg_rom_size <= 256 * KIB && board->prg_ram_size == 8 * KIB;
    bool off = values[PRG] & PRG_RAM_OFF || (is_snrom && values[CHR_LOW] & CHR_PRG_HALF);
    cartridge_map_prg_ram(cartridge, off ? UNMAPPED : values[CHR_LOW] >> (is_sorom ? 3 : 2), true);
}

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    const uint8_t *values = registers->values;
    map_prg(cartridge, values);
    map_prg_ram(cartridge, values);
    bool split = values[CONTROL] & CONTROL_CHR_4K;
    cartridge_map_chr(cartridge, 0x0000, 4 * KIB, split ? values[CHR_LOW] : values[CHR_LOW] & ~1);
    cartridge_map_chr(cartridge, 0x1000, 4 * KIB, split ? values[CHR_HIGH] : values[CHR_LOW] | 1);
    cartridge_map_nametables(cartridge, mirroring_of_mmc1_mode(values[CONTROL]));
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    Registers *registers = mapper_registers(cartridge);
    if (address < PRG_ROM_START) return;
    /* Of a read-modify-write's two writes, the second is ignored unless it resets. */
    bool too_soon = cartridge->cycle == registers->last_write + 1;
    registers->last_write = cartridge->cycle;
    if (value & WRITE_RESET) {
        registers->values[CONTROL] |= CONTROL_PRG_16K | CONTROL_FIX_LAST;
    } else {
        if (too_soon) return;
        registers->shifter |= (value & 1) << registers->bits_shifted;
        if (++registers->bits_shifted < REGISTER_BITS) return;
        registers->values[address >> 13 & 3] = registers->shifter;
    }
    registers->shifter = registers->bits_shifted = 0;
}

const Mapper mapper_mmc1 = {.number = 1, .map = map, .write = write_register, .power_on = power_on};
