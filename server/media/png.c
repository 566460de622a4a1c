#include "server/media/png.h"

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

#include "emu/util.h"

enum { CHANNELS = 3, PNG_PALETTE_MAX = 256 };

static void put_colour(uint8_t *to, uint32_t colour) {
    to[0] = colour >> 16;
    to[1] = colour >> 8;
    to[2] = colour;
}

/* Numbers the colours in order of appearance. False if a PNG palette cannot hold them all. */
static bool index_colours(const Display *display, const Pixel *pixels, png_image *image,
                          uint8_t *indices, uint8_t *colours) {
    uint16_t place[PALETTE_MAX] = {0}; /* the index plus one */
    int count = 0;
    for (int i = 0, area = display->width * display->height; i < area; i++) {
        Pixel pixel = pixels[i];
        if (!place[pixel]) {
            if (count == PNG_PALETTE_MAX) return false;
            put_colour(colours + CHANNELS * count, display->palette[pixel]);
            place[pixel] = ++count;
        }
        indices[i] = place[pixel] - 1;
    }
    image->format = PNG_FORMAT_RGB_COLORMAP;
    image->colormap_entries = count;
    return true;
}

uint8_t *picture_to_png(const Display *display, const Pixel *pixels, size_t *size) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = display->width,
        .height = display->height,
        .format = PNG_FORMAT_RGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    uint8_t *samples = allocate(PNG_IMAGE_SIZE(image)), colours[CHANNELS * PNG_PALETTE_MAX];
    if (!index_colours(display, pixels, &image, samples, colours))
        for (int i = 0; i < display->width * display->height; i++)
            put_colour(samples + CHANNELS * i, display->palette[pixels[i]]);

    *size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *png = allocate(*size);
    /* The buffer fits the worst case, so only running out of memory can fail here. */
    if (!png_image_write_to_memory(&image, png, size, false, samples, 0, colours)) abort();
    free(samples);
    return png;
}
