/* What the VIC-II's files share. Cycles count from 0 within a line: one less than Bauer's. */
#pragma once

#include "emu/util.h"
#include "emu/video/pixel8.h"
#include "emu/video/vic/vic.h"

enum {
    CYCLE_FIRST_REFRESH = 10,
    CYCLE_BAD_LINE_BA = 11,
    CYCLE_LOAD_VC = 13,
    CYCLE_FIRST_MATRIX = 14,
    CYCLE_FIRST_GRAPHICS = 15,
    CYCLE_MATRIX_END = CYCLE_FIRST_MATRIX + VIC_COLUMNS,
    CYCLE_GRAPHICS_END = CYCLE_FIRST_GRAPHICS + VIC_COLUMNS,
    CYCLE_LOAD_MCBASE = 15,
    CYCLE_TOGGLE_EXPANSION = 55,
    CYCLE_ADVANCE_RC = 57,
    BA_WARNING = 3, /* the longest run of writes, which the CPU cannot interrupt */
};

enum { FIRST_BAD_LINE = 0x30, LAST_BAD_LINE = 0xF7 };

/* Pixels count from the start of the line too. A write in cycle c can show from pixel 8c on. */
enum {
    PIXEL_OF_X0 = 104,
    FIRST_PICTURE_PIXEL = PIXEL_OF_X0 - 8,
    FIRST_GRAPHICS_PIXEL = PIXEL_OF_X0 + 24,
};

/* Vic.line_pixels holds a colour, this flag, and a bit for each sprite that is opaque there. */
enum { PIXEL_COLOUR = 0x0F, PIXEL_FOREGROUND = 0x10, PIXEL_SPRITE_SHIFT = 8 };

static inline void fill_pixels(uint16_t *pixels, int from, int to, uint16_t value) {
    for (; from + 8 <= to; from += 8)
        pixel8_store(&pixels[from], pixel8_all(value));
    for (; from < to; from++)
        pixels[from] = value;
}

static inline bool within(int value, int from, int to) {
    return from <= value && value < to;
}

/* Removes the lowest sprite from a set, and returns its number. */
static inline int take_sprite(unsigned *set) {
    int number = __builtin_ctz(*set);
    *set &= *set - 1;
    return number;
}

static inline uint8_t read_memory(const Vic *vic, unsigned address) {
    return vic->links.pages[address % VIC_BANK_SIZE / VIC_PAGE_SIZE][address % VIC_PAGE_SIZE];
}

/* Of the cycle that was run last. */
static inline int cycle_in_line(const Vic *vic) {
    return vic->cycle - 1 - vic->line_start;
}

static inline int line_width(const Vic *vic) {
    return 8 * vic->model.line_cycles;
}

static inline int sprite_x(const Vic *vic, int number) {
    return vic->registers[VIC_M0X + 2 * number] | (vic->registers[VIC_MX8] >> number & 1) << 8;
}

static inline int raster_compare(const Vic *vic) {
    return vic->registers[VIC_RASTER] | (vic->registers[VIC_CONTROL_1] & VIC_RST8) << 1;
}

typedef struct {
    int line, cycle;
} Beam;

/* display.c */
VicModel vic_model(Region region);
int vic_picture_row(const Vic *vic, int line); /* negative above the picture */

/* vic.c */
Beam vic_beam_at(const Vic *vic, Ticks cycle);
int vic_raster_at(const Vic *vic, Ticks cycle);
void vic_compare_raster(Vic *vic, int raster, Ticks cycle);
void vic_set_interrupts(Vic *vic, uint8_t latch, Ticks cycle);

/* fetch.c and sprite_dma.c: the cycles from `from` up to `to`, in which no register changes */
void vic_fetch_graphics(Vic *vic, int from, int to);
void vic_run_sprite_dma(Vic *vic, int from, int to);
void vic_write_y_expansion(Vic *vic, uint8_t value);

/* picture.c */
void vic_draw_to(Vic *vic, int pixel);
void vic_output_to(Vic *vic, int pixel);
void vic_finish_line(Vic *vic);

/* graphics.c and sprites.c: the pixels from `from` up to `to` */
void vic_draw_graphics(Vic *vic, int from, int to);
void vic_draw_sprites(Vic *vic, int from, int to);

/* report.c */
void vic_report_sprite_row(Vic *vic, int number);
void vic_report_line(Vic *vic);
