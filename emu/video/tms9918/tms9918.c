/* The ports and the passing of time. */
#include "emu/video/tms9918/internal.h"

void tms9918_power_on(Tms9918 *vdp, Region region) {
    vdp->line_count = region == REGION_PAL ? TMS9918_PAL_LINES : TMS9918_NTSC_LINES;
    vdp->line = TMS9918_HEIGHT;
    vdp->collision_at = NEVER;
    tms9918_next_line(vdp);
}

void tms9918_reset(Tms9918 *vdp) {
    vdp->registers[TMS9918_MODE_0] = vdp->registers[TMS9918_MODE_1] = 0;
    vdp->status = 0;
    vdp->awaits_second_byte = false;
}

Ticks tms9918_begin_frame(Tms9918 *vdp, Pixel *pixels, SpriteLog *log, const Override *override) {
    vdp->pixels = pixels;
    sprite_lines_begin_frame(&vdp->sprites, log, override);
    log->fields[TMS9918_LOG_OVERFLOW] = log->fields[TMS9918_LOG_COLLISION] = false;
    return tms9918_time_of_line(vdp, TMS9918_HEIGHT);
}

static void begin_line(Tms9918 *vdp) {
    tms9918_settle_collision(vdp, vdp->line_at);
    if (vdp->line < TMS9918_HEIGHT) {
        Pixel *row = vdp->pixels + vdp->line * TMS9918_WIDTH;
        tms9918_draw_background(vdp, row);
        tms9918_draw_sprites(vdp, row, 0);
    } else if (vdp->line == TMS9918_HEIGHT) {
        vdp->status |= TMS9918_STATUS_FRAME;
    }
    tms9918_next_line(vdp);
}

void tms9918_run(Tms9918 *vdp, Ticks now) {
    while (now >= vdp->line_at)
        begin_line(vdp);
}

uint8_t tms9918_read_status(Tms9918 *vdp) {
    uint8_t status = vdp->status;
    vdp->status &= TMS9918_STATUS_SPRITE_NUMBER;
    vdp->awaits_second_byte = false;
    return status;
}

uint8_t tms9918_read(Tms9918 *vdp, Tms9918Port port, Ticks now) {
    if (port == TMS9918_DATA_PORT) return tms9918_read_data(vdp);
    tms9918_run(vdp, now);
    tms9918_settle_collision(vdp, now);
    return tms9918_read_status(vdp);
}

bool tms9918_write_address(Tms9918 *vdp, uint8_t value) {
    vdp->awaits_second_byte = !vdp->awaits_second_byte;
    if (vdp->awaits_second_byte) {
        vdp->address = (vdp->address & 0xFF00) | value;
        return false;
    }
    vdp->address = (value << 8 | (vdp->address & 0xFF)) & TMS9918_VRAM_MASK;
    if ((value & TMS9918_COMMAND_MASK) == TMS9918_COMMAND_READ) tms9918_read_data(vdp);
    return true;
}

void tms9918_write(Tms9918 *vdp, Tms9918Port port, uint8_t value, Ticks now) {
    if (now >= vdp->line_at) tms9918_run(vdp, now);
    if (port == TMS9918_DATA_PORT)
        tms9918_write_data(vdp, value);
    else if (tms9918_write_address(vdp, value) && value & TMS9918_COMMAND_REGISTER)
        vdp->registers[value % TMS9918_REGISTER_COUNT] = vdp->address & 0xFF;
}
