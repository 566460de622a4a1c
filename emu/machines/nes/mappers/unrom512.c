/* Mapper 30: UNROM 512. With the header's battery bit, its PRG is an SST39SF040 flash chip that
 * the program can rewrite. The ROM is shared between machines, so rewritten sectors live in the
 * space of the PRG RAM that this board lacks; changes to any more than fit there are ignored.
 * Not modelled: the chip's ID mode, erasing all of it, and the time that a write takes. */
#include <string.h>

#include "emu/machines/nes/mappers/mappers.h"

enum { LATCH_PRG = 0x1F, LATCH_SECOND_SCREEN = 0x80 };
enum { SECTOR_SIZE = 4 * KIB, MAX_COPIES = NES_MAX_PRG_RAM / SECTOR_SIZE, WINDOW_SIZE = 16 * KIB };
enum { COMMAND_PROGRAM = 0xA0, COMMAND_ERASE = 0x80, COMMAND_ERASE_SECTOR = 0x30 };

typedef struct {
    uint8_t latch; /* first, where cartridge_write_latch keeps it */
    uint8_t unlock_writes, command;
    uint8_t copy_count, copied_sectors[MAX_COPIES];
} Registers;
MAPPER_REGISTERS_FIT(Registers);

static uint32_t flash_offset(const Cartridge *cartridge, uint16_t address) {
    const Registers *registers = mapper_registers(cartridge);
    uint32_t size = cartridge->board->prg_rom_size;
    int bank = address < 0xC000 ? registers->latch & LATCH_PRG : (int)(size - 1) / WINDOW_SIZE;
    return (bank * WINDOW_SIZE + address % WINDOW_SIZE) % size;
}

/* Where a rewritten byte lives, or NULL if its sector is still the ROM's. */
static uint8_t *find_copy(const Cartridge *cartridge, uint32_t offset) {
    const Registers *registers = mapper_registers(cartridge);
    for (int i = 0; i < registers->copy_count; i++)
        if (registers->copied_sectors[i] == offset / SECTOR_SIZE)
            return cartridge->state->prg_ram + i * SECTOR_SIZE + offset % SECTOR_SIZE;
    return NULL;
}

static uint8_t *make_copy(Cartridge *cartridge, uint32_t offset) {
    Registers *registers = mapper_registers(cartridge);
    if (!find_copy(cartridge, offset) && registers->copy_count < MAX_COPIES) {
        memcpy(cartridge->state->prg_ram + registers->copy_count * SECTOR_SIZE,
               cartridge->board->prg_rom + (offset & -SECTOR_SIZE), SECTOR_SIZE);
        registers->copied_sectors[registers->copy_count++] = offset / SECTOR_SIZE;
    }
    return find_copy(cartridge, offset);
}

/* Each command follows $AA and $55 at two fixed addresses. Programming can only clear bits. */
static void write_flash(Cartridge *cartridge, uint32_t offset, uint8_t value) {
    static const struct {
        uint16_t address;
        uint8_t value;
    } unlock[] = {{0x5555, 0xAA}, {0x2AAA, 0x55}};
    Registers *registers = mapper_registers(cartridge);
    uint8_t step = registers->unlock_writes, command = registers->command, *copy;
    registers->unlock_writes = registers->command = 0;
    if (command == COMMAND_PROGRAM) {
        if ((copy = make_copy(cartridge, offset))) *copy &= value;
    } else if (step < COUNT_OF(unlock)) {
        if ((offset & 0x7FFF) != unlock[step].address || value != unlock[step].value) return;
        registers->unlock_writes = step + 1;
        registers->command = command;
    } else if (command == COMMAND_ERASE) {
        if (value == COMMAND_ERASE_SECTOR && (copy = make_copy(cartridge, offset & -SECTOR_SIZE)))
            memset(copy, 0xFF, SECTOR_SIZE);
    } else {
        registers->command = value;
    }
}

/* The header's two mirroring bits mean one screen, or four in the last bank of CHR RAM. */
static void map_nametables(Cartridge *cartridge, uint8_t latch) {
    if (!cartridge->board->alternative_nametables) return;
    if (!cartridge->board->vertical_mirroring)
        cartridge_map_nametables(cartridge,
                                 latch & LATCH_SECOND_SCREEN ? MIRROR_SECOND : MIRROR_FIRST);
    else if (cartridge->board->chr_ram_size == 32 * KIB)
        cartridge_map_chr(cartridge, PPU_NAMETABLES, 8 * KIB, LAST_BANK);
}

static void map(Cartridge *cartridge) {
    const Registers *registers = mapper_registers(cartridge);
    for (int address = PRG_ROM_START; address < ADDRESS_SPACE_SIZE; address += CPU_PAGE_SIZE) {
        uint32_t offset = flash_offset(cartridge, address);
        const uint8_t *copy = find_copy(cartridge, offset);
        cartridge->cpu->read[address / CPU_PAGE_SIZE] =
            copy ? copy : cartridge->board->prg_rom + offset;
    }
    if (cartridge->board->battery) cartridge_map_prg_ram(cartridge, UNMAPPED, false);
    cartridge_map_chr(cartridge, 0, 8 * KIB, registers->latch >> 5 & 3);
    map_nametables(cartridge, registers->latch);
}

static void write_register(Cartridge *cartridge, uint16_t address, uint8_t value) {
    if (cartridge->board->battery && address >= PRG_ROM_START && address < 0xC000)
        write_flash(cartridge, flash_offset(cartridge, address), value);
    else
        cartridge_write_latch(cartridge, address, value);
}

const Mapper mapper_unrom512 = {.number = 30, .map = map, .write = write_register};
