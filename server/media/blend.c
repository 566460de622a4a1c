#include "server/media/blend.h"

#include <stdlib.h>
#include <string.h>

#include "emu/util.h"

enum { CHANNELS = 3, RUN = 8 /* pixels compared at once; every width is a multiple */ };

struct Blend {
    const Display *display;
    Colours *colours;
    int frames, area, oldest;
    bool started;
    Pixel *window; /* `frames` pictures, in a ring */
    uint16_t (*sums)[CHANNELS];
    Pixel *mean;
};

Blend *blend_new(const Display *display, Colours *colours, int frames) {
    Blend *blend = allocate(sizeof *blend);
    *blend = (Blend){display, colours, frames, .area = display->width * display->height};
    blend->window = allocate(sizeof(Pixel) * blend->area * frames);
    blend->sums = allocate(sizeof *blend->sums * blend->area);
    blend->mean = allocate(sizeof(Pixel) * blend->area);
    return blend;
}

void blend_free(Blend *blend) {
    if (!blend) return;
    free(blend->window);
    free(blend->sums);
    free(blend->mean);
    free(blend);
}

static int level(const Blend *blend, Pixel pixel, int channel) {
    return blend->display->palette[pixel] >> 8 * channel & 255;
}

static void fill_window(Blend *blend, const Pixel *pixels) {
    for (int i = 0; i < blend->frames; i++)
        memcpy(blend->window + i * blend->area, pixels, sizeof(Pixel) * blend->area);
    for (int at = 0; at < blend->area; at++) {
        for (int channel = 0; channel < CHANNELS; channel++)
            blend->sums[at][channel] = blend->frames * level(blend, pixels[at], channel);
        blend->mean[at] = colours_index(blend->colours, blend->display->palette[pixels[at]]);
    }
    blend->started = true;
}

static void replace_pixel(Blend *blend, int at, Pixel old, Pixel new) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        uint16_t *sum = &blend->sums[at][channel];
        *sum += level(blend, new, channel) - level(blend, old, channel);
        rgb |= (*sum + blend->frames / 2) / blend->frames << 8 * channel;
    }
    blend->mean[at] = colours_index(blend->colours, rgb);
}

const Pixel *blend_add(Blend *blend, const Pixel *pixels) {
    if (!blend->started) fill_window(blend, pixels);
    Pixel *oldest = blend->window + blend->oldest * blend->area;
    for (int run = 0; run < blend->area; run += RUN) {
        if (!memcmp(oldest + run, pixels + run, sizeof(Pixel) * RUN)) continue;
        for (int at = run; at < run + RUN; at++) {
            if (oldest[at] != pixels[at]) replace_pixel(blend, at, oldest[at], pixels[at]);
            oldest[at] = pixels[at];
        }
    }
    blend->oldest = (blend->oldest + 1) % blend->frames;
    return blend->mean;
}
