/* Puts a line together: graphics, then sprites, then the border over both. */
#include "emu/video/vic/internal.h"

void vic_draw_to(Vic *vic, int pixel) {
    int from = vic->drawn_to;
    if (pixel <= from) return;
    vic->drawn_to = pixel;
    bool has_sprites = vic->display | vic->armed | vic->shifting;
    bool is_covered = vic->vertical_border && vic->vertical_border_next && !vic->open_to;
    if (has_sprites || !is_covered) vic_draw_graphics(vic, from, pixel);
    if (has_sprites) vic_draw_sprites(vic, from, pixel);
}

void vic_output_to(Vic *vic, int pixel) {
    vic_draw_to(vic, pixel);
    int from = MAX(vic->output_to - FIRST_PICTURE_PIXEL, 0);
    int to = MIN(pixel - FIRST_PICTURE_PIXEL, VIC_WIDTH);
    int row = vic_picture_row(vic, vic->line);
    vic->output_to = pixel;
    if (from >= to || row < 0 || !vic->links.pixels) return;

    Pixel *restrict pixels = vic->links.pixels + row * VIC_WIDTH;
    const uint16_t *restrict drawn = vic->line_pixels + VIC_LINE_MARGIN + FIRST_PICTURE_PIXEL;
    int open_from = MIN(MAX(vic->open_from - FIRST_PICTURE_PIXEL, from), to);
    int open_to = MIN(MAX(vic->open_to - FIRST_PICTURE_PIXEL, open_from), to);
    fill_pixels(pixels, from, open_from, vic->registers[VIC_EC]);
    for (int x = open_from; x < open_to; x++)
        pixels[x] = drawn[x] & PIXEL_COLOUR;
    fill_pixels(pixels, open_to, to, vic->registers[VIC_EC]);
}

void vic_finish_line(Vic *vic) {
    vic_output_to(vic, line_width(vic));
    vic_report_line(vic);
    vic->last_cell = vic->cells[VIC_COLUMNS - 1];
    vic->drawn_to = vic->output_to = vic->open_from = 0;
    vic->open_to = vic->main_border ? 0 : line_width(vic);
}
