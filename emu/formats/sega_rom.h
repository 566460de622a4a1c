/* Cartridge images for the SG-1000 and the Master System. They are bare ROMs: only some have a
 * header, and none names its mapper.
 *
 * Not handled: Game Gear cartridges, which are refused. */
#pragma once

#include "emu/machines/tms_board/board.h"

typedef enum { SEGA_SG1000, SEGA_MASTER_SYSTEM } SegaModel;

typedef enum {
    SEGA_PLAIN,       /* up to 48K of ROM */
    SEGA_PAGED,       /* Sega's mapper: three 16K slots, and up to 32K of RAM */
    SEGA_CODEMASTERS, /* three slots, each chosen by a write to its start, and 8K of RAM */
    SEGA_KOREAN,      /* the third slot, chosen by a write to $A000 */
    SEGA_EXPANDED,    /* SG-1000: 8K of RAM in place of its 1K, and more wherever no ROM is */
    SEGA_TAIWANESE,   /* SG-1000: an adaptor with 8K of RAM at $2000 */
} SegaMapper;

typedef struct {
    SegaModel model;
    SegaMapper mapper;
    PagedRom rom;
} SegaCartridge;

/* What a file tells of itself, short of being run. */
typedef struct {
    bool has_header;
    bool code_fits; /* it starts up a Z80, and uses the video chip's ports */
    bool named_sg1000, named_master_system;
} SegaClues;

SegaClues sega_rom_clues(const ProgramFile *file);

/* The file as `model` would take it, with the mapper guessed. The cartridge leads into it. */
void sega_rom_guess(const ProgramFile *file, SegaModel model, SegaCartridge *cartridge);

/* Fills in program->details, which is a SegaCartridge, and the region, mapper and notes. */
bool sega_rom_load(Program *program, SegaModel model, const LoadOptions *options, Error *error);
