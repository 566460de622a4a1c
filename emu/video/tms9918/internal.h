/* What the chip's files share with each other, and with Sega's chip, which grew out of this one. */
#pragma once

#include "emu/video/tms9918/tms9918.h"

enum { TMS9918_COMMAND_MASK = 0xC0, TMS9918_VRAM_MASK = TMS9918_VRAM_SIZE - 1 };

/* Each draws `vdp->line` into a row of the picture. `top` is the row that line 0 has. */
void tms9918_draw_background(const Tms9918 *vdp, Pixel *row);
void tms9918_draw_sprites(Tms9918 *vdp, Pixel *row, int top);

/* Both are called as `vdp->line` begins. */
void tms9918_note_overflow(Tms9918 *vdp);
void tms9918_note_collision(Tms9918 *vdp, int dots_later);

static inline void tms9918_settle_collision(Tms9918 *vdp, Ticks now) {
    if (now < vdp->collision_at) return;
    vdp->status |= TMS9918_STATUS_COLLISION;
    vdp->collision_at = NEVER;
}

static inline void tms9918_next_line(Tms9918 *vdp) {
    vdp->line_at += TMS9918_DOTS_PER_LINE;
    if (++vdp->line >= vdp->line_count) vdp->line = 0;
}

/* When `line` next begins. */
static inline Ticks tms9918_time_of_line(const Tms9918 *vdp, int line) {
    int lines_to_go = line - vdp->line + (line < vdp->line ? vdp->line_count : 0);
    return vdp->line_at + (Ticks)lines_to_go * TMS9918_DOTS_PER_LINE;
}

/* Every access to the data port passes through the read-ahead buffer, even a write. */
static inline void tms9918_step_address(Tms9918 *vdp, uint8_t data) {
    vdp->read_ahead = data;
    vdp->address = (vdp->address + 1) & TMS9918_VRAM_MASK;
    vdp->awaits_second_byte = false;
}

static inline uint8_t tms9918_read_data(Tms9918 *vdp) {
    uint8_t value = vdp->read_ahead;
    tms9918_step_address(vdp, vdp->vram[vdp->address & TMS9918_VRAM_MASK]);
    return value;
}

static inline void tms9918_write_data(Tms9918 *vdp, uint8_t value) {
    vdp->vram[vdp->address & TMS9918_VRAM_MASK] = value;
    tms9918_step_address(vdp, value);
}

uint8_t tms9918_read_status(Tms9918 *vdp);

/* Returns whether this byte completed a command. A register's value is then the address's low
 * byte. */
bool tms9918_write_address(Tms9918 *vdp, uint8_t value);
