/* Lossless still pictures. */
#pragma once

#include <stddef.h>

#include "server/media/picture.h"

/* The bytes of a PNG file, for the caller to free. The same picture always gives the same bytes. */
uint8_t *picture_to_png(const Picture *picture, size_t *size);
