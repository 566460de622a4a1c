/* The picture as VP8 sees it: I420 at twice the native size, BT.601 limited range. Each native
 * pixel has four luma samples and chroma of its own. */
#pragma once

#include <vpx/vpx_image.h>

#include "server/media/blocks.h"

typedef struct {
    uint16_t luma_pair;   /* Y in both bytes, for the two samples that a pixel has on each line */
    uint16_t chroma_pair; /* U in the low byte, V in the high one */
} YuvColour;

YuvColour yuv_from_rgb(uint32_t rgb);

/* Converts the grid's changed blocks, and leaves the rest of the image alone. */
void yuv_paint_changes(vpx_image_t *image, const BlockGrid *grid, const YuvColour *palette);
