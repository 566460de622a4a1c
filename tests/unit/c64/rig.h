/* Small Commodore 64 files, made in memory, and a machine to run them on. */
#pragma once

#include "emu/machine.h"
#include "tests/unit/unit_test.h"

enum { RIG_ENTRY = 0x0810, RIG_DISK_SIZE = 174848, RIG_FILE_CAPACITY = 0x50000 };

typedef struct {
    size_t size;
    uint8_t bytes[RIG_FILE_CAPACITY];
} TestFile;

/* Stands for a pointer and a size. */
#define BYTES(...) ((const uint8_t[]){__VA_ARGS__}), sizeof((const uint8_t[]){__VA_ARGS__})

void file_append(TestFile *file, const void *bytes, size_t size);

/* "10 SYS2064", and `code` there. */
void make_prg(TestFile *file, const uint8_t *code, size_t size);

/* File n of the disk takes track n + 1. */
void make_disk(TestFile *disk);
void add_to_disk(TestFile *disk, int index, const char *name, const uint8_t *bytes, size_t size);

void make_crt(TestFile *file, int type, bool exrom, bool game);
/* Returns the chip's bytes, which are zero. */
uint8_t *add_chip(TestFile *file, int bank, uint16_t address, uint16_t size);

typedef struct {
    Program *program;
    Machine *machine;
} Rig;

Program *rig_load(const TestFile *file, const char *name, const char *region, Error *error);
Rig rig_start(const TestFile *file, const char *name, int frames);
Rig rig_start_program(Program *program);
uint8_t rig_peek(const Rig *rig, uint16_t address);
void rig_free(Rig *rig);
