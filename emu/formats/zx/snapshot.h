/* The ZX Spectrum's snapshot files: .sna and .z80. */
#pragma once

#include "emu/cpu/z80.h"
#include "emu/formats/program.h"

enum { ZX_BANK_SIZE = 0x4000, ZX_RAM_SIZE = 3 * ZX_BANK_SIZE };

/* The 128K machines' port $7FFD. */
enum { PAGING_BANK = 0x07, PAGING_SECOND_SCREEN = 0x08, PAGING_48K_ROM = 0x10 };

typedef struct {
    Z80 cpu;
    uint32_t cycle; /* of the frame; may be out of range */
    uint8_t border;
    bool issue_2;
    uint8_t paging; /* port $7FFD, if it was saved on a 128K machine; or else 0 */
    uint8_t ram[ZX_RAM_SIZE];
} ZxSnapshot;

/* Neither format has a signature, so these go by the file's whole structure. */
bool zx_is_sna(const ProgramFile *file);
bool zx_is_z80(const ProgramFile *file);

/* The file must be one of the two. */
bool zx_snapshot_read(const ProgramFile *file, Program *program, ZxSnapshot *snapshot,
                      Error *error);
