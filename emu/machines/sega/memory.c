/* The memory map, under each mapper. */
#include "emu/machines/sega/console.h"

enum { PAGE = TMS_BOARD_PAGE_SIZE, LAST_PAGE = ADDRESS_SPACE_SIZE - PAGE, SG1000_RAM_SIZE = 0x400 };
enum { THIRD_SLOT = 2 * SEGA_SLOT_SIZE, SMALL_RAM_SIZE = 0x2000 };

/* Sega's mapper. Its registers lie over the last four bytes of RAM. */
enum { RAM_CONTROL = 0xFFFC, FIRST_BANK_REGISTER = 0xFFFD, SECOND_RAM_BANK = 0x04, RAM_ON = 0x08 };
enum { CODEMASTERS_RAM_ON = 0x80, CODEMASTERS_RAM = 0xA000 };
enum { KOREAN_BANK_REGISTER = 0xA000, TAIWANESE_RAM = 0x2000 };

void sega_reset_mapper(Sega *sega) {
    for (int slot = 0; slot < SEGA_SLOTS; slot++)
        sega->banks[slot] = slot;
    if (sega->cartridge->mapper == SEGA_CODEMASTERS) sega->banks[2] = 0;
    sega->ram_control = 0;
}

static void map_cartridge_ram(Sega *sega) {
    TmsBoard *board = &sega->board;
    uint8_t *ram = sega->cartridge_ram;
    switch (sega->cartridge->mapper) {
    case SEGA_PAGED:
        if (sega->ram_control & SECOND_RAM_BANK) ram += SEGA_SLOT_SIZE;
        if (sega->ram_control & RAM_ON) tms_board_map_ram(board, THIRD_SLOT, SEGA_SLOT_SIZE, ram);
        break;
    case SEGA_CODEMASTERS:
        if (sega->banks[1] & CODEMASTERS_RAM_ON)
            tms_board_map_ram(board, CODEMASTERS_RAM, SMALL_RAM_SIZE, ram);
        break;
    case SEGA_EXPANDED:
        for (int offset = 0; offset < SEGA_SLOT_SIZE; offset += SMALL_RAM_SIZE)
            if (sega->cartridge->rom.size <= (size_t)THIRD_SLOT + offset)
                tms_board_map_ram(board, THIRD_SLOT + offset, SMALL_RAM_SIZE, ram + offset);
        break;
    case SEGA_TAIWANESE: tms_board_map_ram(board, TAIWANESE_RAM, SMALL_RAM_SIZE, ram); break;
    default: break;
    }
}

static void map_slot(Sega *sega, int slot) {
    const PagedRom *rom = &sega->cartridge->rom;
    size_t offset = paged_rom_bank_offset(rom, sega->banks[slot], SEGA_SLOT_SIZE);
    tms_board_map_rom(&sega->board, slot * SEGA_SLOT_SIZE, SEGA_SLOT_SIZE, rom, offset);
    /* Sega's keeps the interrupt handlers in place. */
    if (slot == 0 && sega->cartridge->mapper == SEGA_PAGED)
        tms_board_map_rom(&sega->board, 0, PAGE, rom, 0);
    map_cartridge_ram(sega);
}

void sega_map_memory(Sega *sega) {
    for (int slot = 0; slot < SEGA_SLOTS; slot++)
        map_slot(sega, slot);

    SegaMapper mapper = sega->cartridge->mapper;
    bool unexpanded = !sega->is_master_system && (mapper == SEGA_PLAIN || mapper == SEGA_TAIWANESE);
    int size = unexpanded ? SG1000_RAM_SIZE : SEGA_RAM_SIZE;
    for (int address = SEGA_RAM_START; address < ADDRESS_SPACE_SIZE; address += size)
        tms_board_map_ram(&sega->board, address, size, sega->ram);
    if (mapper == SEGA_PAGED)
        tms_board_map_bytes(&sega->board, LAST_PAGE, PAGE, &sega->ram[LAST_PAGE % SEGA_RAM_SIZE]);
}

static void choose_bank(Sega *sega, int slot, uint8_t bank) {
    if (sega->banks[slot] == bank) return;
    sega->banks[slot] = bank;
    map_slot(sega, slot);
}

void sega_write_to_rom(Sega *sega, uint16_t address, uint8_t value) {
    switch (sega->cartridge->mapper) {
    case SEGA_PAGED:
        if (address >= LAST_PAGE) sega->ram[address % SEGA_RAM_SIZE] = value;
        if (address >= FIRST_BANK_REGISTER) choose_bank(sega, address - FIRST_BANK_REGISTER, value);
        if (address == RAM_CONTROL) {
            sega->ram_control = value;
            map_slot(sega, 2);
        }
        break;
    case SEGA_CODEMASTERS:
        if (address % SEGA_SLOT_SIZE) break;
        choose_bank(sega, address / SEGA_SLOT_SIZE % SEGA_SLOTS, value);
        if (address == SEGA_SLOT_SIZE) map_slot(sega, 2); /* where its RAM comes and goes */
        break;
    case SEGA_KOREAN:
        if (address == KOREAN_BANK_REGISTER) choose_bank(sega, 2, value);
        break;
    default: break;
    }
}

uint8_t *sega_ram_at(Sega *sega, uint16_t address) {
    if (address >= LAST_PAGE && sega->cartridge->mapper == SEGA_PAGED)
        return &sega->ram[address % SEGA_RAM_SIZE];
    return tms_board_ram_at(&sega->board, address);
}
