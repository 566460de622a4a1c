/* The mean of the last few pictures. */
#pragma once

#include "server/media/colours.h"

enum { BLEND_MAX_FRAMES = 64 };

typedef struct Blend Blend;

/* The display and the colours must outlive it. */
Blend *blend_new(const Display *display, Colours *colours, int frames);
void blend_free(Blend *blend);

/* Returns the new mean, in indices of the colours. The first picture also stands for those before
 * it. */
const Pixel *blend_add(Blend *blend, const Pixel *pixels);
