/* A frame as it is to be shown, which can be larger than the machine's and have more colours. */
#pragma once

#include "emu/frame.h"

enum { PICTURE_MAX_COLOURS = 1 << 16 };

typedef struct {
    int width, height;
    const Pixel *pixels;
    const uint32_t *palette; /* 0xRRGGBB */
    int palette_size;
} Picture;

static inline Picture picture_of(const Display *display, const Pixel *pixels) {
    return (Picture){display->width, display->height, pixels, display->palette,
                     display->palette_size};
}
