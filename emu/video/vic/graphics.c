/* The graphics sequencer: text and bitmaps in all eight modes, a character at a time. */
#include "emu/video/vic/internal.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { MULTICOLOUR_CHARACTER = 0x08, GRAPHICS_END = FIRST_GRAPHICS_PIXEL + 8 * VIC_COLUMNS };

/* A mode is the bits VIC_ECM, VIC_BMM and VIC_MCM together. ECM with either other shows black. */
ALWAYS_INLINE uint16_t visible_bits(int mode) {
    return mode & VIC_ECM && mode != VIC_ECM ? PIXEL_FOREGROUND : 0xFFFF;
}

ALWAYS_INLINE Octet where_set(Octet bits, Octet weights) {
    return (Octet)((bits & weights) == weights);
}

/* `backgrounds` holds the four background colours. */
ALWAYS_INLINE Octet background_of(VicCell cell, int mode, const Octet *backgrounds) {
    if (mode == VIC_ECM) return backgrounds[cell.code >> 6];
    if (mode == VIC_BMM) return octet_of(cell.code & 0x0F);
    return backgrounds[0] & visible_bits(mode);
}

ALWAYS_INLINE Octet pixels_of(VicCell cell, int mode, const Octet *backgrounds) {
    Octet bits = octet_of(cell.bits), background = background_of(cell, mode, backgrounds);
    bool bitmap = mode & VIC_BMM, multicolour = mode & VIC_MCM;
    uint8_t ink = bitmap ? (multicolour ? cell.colour : cell.code >> 4)
                         : (multicolour ? cell.colour & 7 : cell.colour);
    Octet foreground = octet_of(ink | PIXEL_FOREGROUND);
    if (!multicolour || !(bitmap || cell.colour & MULTICOLOUR_CHARACTER))
        return octet_choose(where_set(bits, (Octet){128, 64, 32, 16, 8, 4, 2, 1}), foreground,
                            background) &
               visible_bits(mode);

    Octet high = where_set(bits, (Octet){128, 128, 32, 32, 8, 8, 2, 2});
    Octet low = where_set(bits, (Octet){64, 64, 16, 16, 4, 4, 1, 1});
    Octet second = bitmap ? octet_of(cell.code >> 4) : backgrounds[1];
    Octet third = (bitmap ? octet_of(cell.code & 0x0F) : backgrounds[2]) | PIXEL_FOREGROUND;
    return octet_choose(high, octet_choose(low, foreground, third),
                        octet_choose(low, second, background)) &
           visible_bits(mode);
}

/* A character shows from when it is loaded until the next one is. The shifter may run empty first,
 * so each is followed by its background. Pixels near both ends of the span are overwritten too. */
ALWAYS_INLINE void draw_in_mode(Vic *vic, uint16_t *line, int from, int to, int mode) {
    Octet backgrounds[4];
    for (int i = 0; i < 4; i++)
        backgrounds[i] = octet_of(vic->registers[VIC_B0C + i]);

    fill_pixels(line, from, MIN(to, FIRST_GRAPHICS_PIXEL + 8),
                background_of(vic->last_cell, mode, backgrounds)[0]);
    int first = MAX(from - FIRST_GRAPHICS_PIXEL - 8, 0) / 8;
    int end = MIN((to - FIRST_GRAPHICS_PIXEL + 7) / 8, VIC_COLUMNS);
    for (int column = first; column < end; column++) {
        VicCell cell = vic->cells[column];
        Octet *place = (Octet *)&line[FIRST_GRAPHICS_PIXEL + 8 * column + cell.scroll];
        place[0] = pixels_of(cell, mode, backgrounds);
        place[1] = background_of(cell, mode, backgrounds);
    }
    fill_pixels(line, MAX(from, GRAPHICS_END + 8), to,
                background_of(vic->cells[VIC_COLUMNS - 1], mode, backgrounds)[0]);
}

void vic_draw_graphics(Vic *vic, int from, int to) {
    uint16_t *line = vic->line_pixels + VIC_LINE_MARGIN, finished[VIC_LINE_MARGIN];
    memcpy(finished, line + from - VIC_LINE_MARGIN, sizeof finished);
    int mode = (vic->registers[VIC_CONTROL_1] & (VIC_ECM | VIC_BMM)) |
               (vic->registers[VIC_CONTROL_2] & VIC_MCM);
    switch (mode) { /* each common mode gets a loop of its own */
    case 0: draw_in_mode(vic, line, from, to, 0); break;
    case VIC_MCM: draw_in_mode(vic, line, from, to, VIC_MCM); break;
    case VIC_BMM: draw_in_mode(vic, line, from, to, VIC_BMM); break;
    case VIC_BMM | VIC_MCM: draw_in_mode(vic, line, from, to, VIC_BMM | VIC_MCM); break;
    default: draw_in_mode(vic, line, from, to, mode);
    }
    memcpy(line + from - VIC_LINE_MARGIN, finished, sizeof finished);
}
