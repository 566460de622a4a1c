/* The peer's video pipeline: libyuv, then libvpx with CloudRetro's default VP8 settings. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* At scale 1 this is CloudRetro's picture; 2 is what each pixel's own colour would cost it. */
void peer_encoder_start(int width, int height, int scale);

/* Takes XRGB8888 of that size, and returns the size of the packet. */
size_t peer_encode(const uint8_t *pixels, int pitch);
