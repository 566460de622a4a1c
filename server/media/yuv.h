/* The picture as VP8 sees it: I420 at twice the native size, BT.601 limited range. Each native
 * pixel has four luma samples and chroma of its own. */
#pragma once

#include <vpx/vpx_image.h>

#include "server/media/blocks.h"

enum { MACROBLOCK_SIDE = 2 * BLOCK_SIDE };

typedef struct {
    uint16_t luma_pair;   /* Y in both bytes, for the two samples that a pixel has on each line */
    uint16_t chroma_pair; /* U in the low byte, V in the high one */
} YuvColour;

typedef struct {
    uint8_t y[MACROBLOCK_SIDE][MACROBLOCK_SIDE];
    uint8_t u[BLOCK_SIDE][BLOCK_SIDE], v[BLOCK_SIDE][BLOCK_SIDE];
} Macroblock;

YuvColour yuv_from_rgb(uint32_t rgb);

/* Converts the grid's changed blocks, and leaves the rest of the image alone. */
void yuv_paint_changes(vpx_image_t *image, const BlockGrid *grid, const YuvColour *palette);

void yuv_read_block(const vpx_image_t *image, Block block, Macroblock *samples);
void yuv_write_block(vpx_image_t *image, Block block, const Macroblock *samples);
