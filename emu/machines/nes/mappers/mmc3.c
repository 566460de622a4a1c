/* Mapper 4: MMC3, which counts lines by the rises of the PPU's A12. */
#include "emu/machines/nes/mappers/mappers.h"

enum { SELECT_BANK = 0x07, SELECT_SWAP_PRG = 0x40, SELECT_SWAP_CHR = 0x80 };
enum { RAM_READ_ONLY = 0x40, RAM_ON = 0x80 };
enum { SUBMAPPER_MMC6 = 1, SUBMAPPER_MMC3A = 4 };
enum {
    BANK_SELECT = 0x8000,
    BANK_DATA,
    MIRRORING = 0xA000,
    RAM_PROTECT,
    IRQ_LATCH = 0xC000,
    IRQ_RELOAD,
    IRQ_DISABLE = 0xE000,
    IRQ_ENABLE,
};

typedef struct {
    uint8_t select, banks[8], ram_protect;
    bool horizontal;
    uint8_t counter, latch;
    bool reload, irq_enabled;
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static void power_on(Cartridge *cartridge) {
    Registers *registers = mapper_registers(cartridge);
    *registers = (Registers){.banks = {0, 2, 4, 5, 6, 7, 0, 1},
                             .ram_protect = RAM_ON,
                             .horizontal = !cartridge->board->vertical_mirroring};
}

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    const uint8_t *banks = registers->banks;
    int prg_swap = registers->select & SELECT_SWAP_PRG ? 0x4000 : 0;
    cartridge_map_prg(cartridge, 0x8000 ^ prg_swap, 8 * KIB, banks[6]);
    cartridge_map_prg(cartridge, 0xA000, 8 * KIB, banks[7]);
    cartridge_map_prg(cartridge, 0xC000 ^ prg_swap, 8 * KIB, LAST_BANK - 1);
    cartridge_map_prg(cartridge, 0xE000, 8 * KIB, LAST_BANK);
    cartridge_map_prg_ram(cartridge, registers->ram_protect & RAM_ON ? 0 : UNMAPPED,
                          !(registers->ram_protect & RAM_READ_ONLY));

    int chr_swap = registers->select & SELECT_SWAP_CHR ? 0x1000 : 0;
    for (int i = 0; i < 2; i++)
        cartridge_map_chr(cartridge, (i * 2 * KIB) ^ chr_swap, 2 * KIB, banks[i] / 2);
    for (int i = 0; i < 4; i++)
        cartridge_map_chr(cartridge, (0x1000 + i * KIB) ^ chr_swap, KIB, banks[2 + i]);
    if (!cartridge->board->alternative_nametables)
        cartridge_map_nametables(cartridge,
                                 registers->horizontal ? MIRROR_HORIZONTAL : MIRROR_VERTICAL);
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    Registers *registers = mapper_registers(cartridge);
    if (address >= IRQ_LATCH) cartridge_catch_up(cartridge);
    switch (address & 0xE001) {
    case BANK_SELECT: registers->select = value; break;
    case BANK_DATA: registers->banks[registers->select & SELECT_BANK] = value; break;
    case MIRRORING: registers->horizontal = value & 1; break;
    case RAM_PROTECT:
        /* The MMC6 gives these bits other meanings, and only NES 2.0 tells the two chips apart. */
        if (cartridge->board->nes2 && cartridge->board->submapper != SUBMAPPER_MMC6)
            registers->ram_protect = value;
        break;
    case IRQ_LATCH: registers->latch = value; break;
    case IRQ_RELOAD: registers->reload = true; break;
    case IRQ_DISABLE:
        registers->irq_enabled = false;
        cartridge->state->irq_since = NEVER;
        break;
    case IRQ_ENABLE: registers->irq_enabled = true; break;
    }
}

/* With a latch of zero, later chips interrupt on every line and the MMC3A only after a reload. */
static void a12_rose(void *watcher, Ticks dot) {
    Cartridge *cartridge = watcher;
    Registers *registers = mapper_registers(cartridge);
    bool stuck_at_zero = !registers->counter && !registers->reload;
    registers->counter =
        stuck_at_zero || registers->reload ? registers->latch : registers->counter - 1;
    registers->reload = false;
    if (registers->counter || !registers->irq_enabled) return;
    if (stuck_at_zero && cartridge->board->submapper == SUBMAPPER_MMC3A) return;
    cartridge->state->irq_since = MIN(cartridge->state->irq_since, dot);
}

static int rises_until_irq(const Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    if (!registers->irq_enabled) return 0;
    return registers->reload || !registers->counter ? registers->latch + 1 : registers->counter;
}

const Mapper mapper_mmc3 = {
    .number = 4,
    .map = map,
    .write = write_register,
    .power_on = power_on,
    .a12_rose = a12_rose,
    .rises_until_irq = rises_until_irq,
};
