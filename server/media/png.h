/* Lossless still pictures. */
#pragma once

#include <stddef.h>

#include "emu/frame.h"

/* The bytes of a PNG file at the machine's native size, for the caller to free. The same picture
 * always gives the same bytes. */
uint8_t *picture_to_png(const Display *display, const Pixel *pixels, size_t *size);
