/* The bank registers of cartridges, which live in the two pages from $DE00.
 *
 * Sources: the CRT format's notes on each board; Thomas Giesel, "EasyFlash Programmer's Guide".
 * Not modelled: writing to EasyFlash's flash or GMod2's EEPROM, so games cannot save. */
#include "emu/machines/c64/computer.h"

enum { IO2_START = 0xDF00, BANK_BITS = 0x3F };
enum { MAGIC_DESK_OFF = 0x80, GMOD2_EEPROM_SELECT = 0x40, GMOD2_EEPROM_DATA = 0x80 };
enum {
    EASYFLASH_CONTROL = 0x02,
    EASYFLASH_GAME = 0x01,
    EASYFLASH_EXROM = 0x02,
    EASYFLASH_MODE = 0x04
};

void c64_cartridge_power_on(C64 *c64) {
    const Crt *crt = &c64->setup->crt;
    C64Cartridge *cartridge = &c64->cartridge;
    if (!crt->banks) return;
    /* Only where boards differ is the file's header believed. */
    switch (crt->board) {
    case CRT_NORMAL: *cartridge = (C64Cartridge){.exrom = crt->exrom, .game = crt->game}; break;
    case CRT_OCEAN: *cartridge = (C64Cartridge){.exrom = true, .game = crt->bank_count < 64}; break;
    case CRT_EASYFLASH: *cartridge = (C64Cartridge){.game = true}; break;
    default: *cartridge = (C64Cartridge){.exrom = true};
    }
}

uint8_t c64_cartridge_read(const C64 *c64, uint16_t address, uint8_t floating) {
    CrtBoard board = c64->setup->crt.board;
    if (board == CRT_EASYFLASH && address >= IO2_START) return c64->cartridge.ram[address & 0xFF];
    if (board == CRT_GMOD2 && address < IO2_START) return floating | GMOD2_EEPROM_DATA; /* erased */
    return floating;
}

void c64_cartridge_write(C64 *c64, uint16_t address, uint8_t value) {
    C64Cartridge *cartridge = &c64->cartridge;
    CrtBoard board = c64->setup->crt.board;
    if (address >= IO2_START) cartridge->ram[address & 0xFF] = value;
    if (address >= IO2_START || board == CRT_NORMAL) return;

    vic_run(&c64->vic, c64->cycle + 1);
    if (board == CRT_EASYFLASH && address & EASYFLASH_CONTROL) {
        cartridge->exrom = value & EASYFLASH_EXROM;
        /* Without the mode bit GAME follows a jumper, which is set to boot. */
        cartridge->game = value & EASYFLASH_GAME || !(value & EASYFLASH_MODE);
    } else if (board == CRT_MAGIC_DESK) {
        cartridge->bank = value & ~MAGIC_DESK_OFF;
        cartridge->exrom = !(value & MAGIC_DESK_OFF);
    } else {
        cartridge->bank = value & BANK_BITS;
        if (board == CRT_GMOD2) cartridge->exrom = !(value & GMOD2_EEPROM_SELECT);
    }
    c64_map_cpu(c64);
    c64_map_vic(c64);
}
