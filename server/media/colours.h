/* A palette that starts as a machine's and grows. An index never changes its colour, so that the
 * encoder can go on comparing pictures by their indices. */
#pragma once

#include "server/media/picture.h"

typedef struct {
    uint32_t palette[PICTURE_MAX_COLOURS];
    int count;
    uint16_t places[PICTURE_MAX_COLOURS]; /* a hash table of indices plus one */
} Colours;

/* `colours` arrives zeroed. */
void colours_init(Colours *colours, const Display *display);

/* Exact for the first 32,768 colours; later ones are rounded to five bits a channel. */
Pixel colours_index(Colours *colours, uint32_t rgb);
