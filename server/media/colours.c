#include "server/media/colours.h"

#include <string.h>

enum { EXACT_COLOURS = PICTURE_MAX_COLOURS / 2 };

void colours_init(Colours *colours, const Display *display) {
    colours->count = display->palette_size;
    memcpy(colours->palette, display->palette, colours->count * sizeof *colours->palette);
}

static void add_rounded_colours(Colours *colours) {
    const uint32_t middle_of_step = 0x040404;
    for (uint32_t i = 0; colours->count < PICTURE_MAX_COLOURS; i++)
        colours->palette[colours->count++] =
            (i >> 10) << 19 | (i >> 5 & 31) << 11 | (i & 31) << 3 | middle_of_step;
}

Pixel colours_index(Colours *colours, uint32_t rgb) {
    const uint32_t golden_ratio = 0x9E3779B1;
    uint16_t place = rgb * golden_ratio >> 16;
    for (; colours->places[place]; place++)
        if (colours->palette[colours->places[place] - 1] == rgb) return colours->places[place] - 1;

    if (colours->count < EXACT_COLOURS) {
        colours->palette[colours->count] = rgb;
        colours->places[place] = ++colours->count;
        return colours->count - 1;
    }
    add_rounded_colours(colours);
    return EXACT_COLOURS + ((rgb >> 19) << 10 | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31));
}
