/* Commodore 64 cartridge images (.crt), as the CCS64 format's description lays them out. */
#pragma once

#include "emu/system.h"

enum { CRT_CHIP_SIZE = 0x2000, CRT_MAX_BANKS = 128 };

typedef enum { CRT_NORMAL, CRT_OCEAN, CRT_MAGIC_DESK, CRT_EASYFLASH, CRT_GMOD2 } CrtBoard;

typedef struct {
    uint8_t low[CRT_CHIP_SIZE], high[CRT_CHIP_SIZE]; /* what ROML and ROMH select */
} CrtBank;

typedef struct {
    CrtBoard board;
    bool exrom, game; /* asserted, which is low, at power-on */
    int bank_count;   /* a power of two */
    CrtBank *banks;   /* to be freed, even if crt_read fails */
} Crt;

Match crt_recognise(const ProgramFile *file);
bool crt_read(Program *program, const LoadOptions *options, Crt *crt, Error *error);
