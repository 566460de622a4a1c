/* Builds Spectrum files, from the formats' descriptions. */
#pragma once

#include "emu/formats/program.h"

enum { CODE_START = 0x8000 };

typedef struct {
    size_t size;
    uint8_t bytes[0x24000];
} File;

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

void append(File *file, const uint8_t *bytes, size_t size);

/* A tape that loads `code` at CODE_START and calls it. */
void write_tape(File *file, bool tzx, const uint8_t *code, size_t size);
/* A BASIC program of one line. `runs` saves it with LINE. */
void append_basic(File *file, bool tzx, const char *line, bool runs);
/* A block as the ROM saves it, with its flag and parity. */
void append_block(File *file, bool tzx, uint8_t flag, const uint8_t *data, size_t size);

/* Snapshots that go on from CODE_START with interrupts off, BC = $1234 and a red border. */
void write_sna(File *file, const uint8_t *code, size_t size);
void write_z80(File *file, int version, const uint8_t *code, size_t size);

Program *load_file(const File *file, const char *name, Error *error);
