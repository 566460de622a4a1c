/* Commodore's files: a lone program (.prg, .p00), a tape archive (.t64) or a 1541 disk (.d64). */
#pragma once

#include "emu/system.h"

enum {
    CBM_NAME_SIZE = 16,
    CBM_BLOCK_SIZE = 256,
    CBM_MAX_BLOCKS = 802, /* on 42 tracks */
    CBM_MAX_FILES = 256,
    CBM_MAX_BYTES = 2 << 20, /* of all the files of an image together */
    CBM_BASIC_START = 0x0801,
};

typedef enum { CBM_PROGRAM, CBM_TAPE, CBM_DISK } CbmMedium;

typedef struct {
    uint8_t name[CBM_NAME_SIZE], name_length; /* PETSCII */
    bool is_program;
    uint8_t *bytes; /* a program's begin with the address to load the rest at */
    size_t size;
} CbmFile;

typedef struct {
    CbmMedium medium;
    const uint8_t *blocks; /* of a disk; they lead into Program.bytes */
    int block_count;
    bool is_cut_short; /* a tape ends before its directory says */
    int file_count;
    CbmFile files[CBM_MAX_FILES];
} CbmImage;

Match cbm_recognise(const ProgramFile *file);

/* The image needs cbm_free even if this fails. */
bool cbm_read(const ProgramFile *file, CbmImage *image, Error *error);
void cbm_free(CbmImage *image);

/* The index of the first file whose name fits `pattern`, with "*" and "?"; or -1. */
int cbm_find(const CbmImage *image, const uint8_t *pattern, int length, bool only_programs);

/* A block's number on the disk, or -1 if there is no such block. */
int cbm_block_at(const CbmImage *image, int track, int sector);

static inline uint16_t cbm_word(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8;
}
