/* The binary message that carries one frame to its viewers (docs/protocol.md). */
#pragma once

#include <stddef.h>

#include "emu/frame.h"

enum { MESSAGE_HEADER_SIZE = 12 };

typedef struct {
    bool key;
    uint16_t epoch;
    uint32_t frame;
    const uint8_t *vp8;
    size_t vp8_size;
} MessagePicture;

/* Writes the header and the VP8 frame: MESSAGE_HEADER_SIZE + vp8_size bytes, which it returns. */
size_t message_write_picture(uint8_t *out, const MessagePicture *picture);

/* Writes the sprite section and returns its size. With `out` NULL it only measures. */
size_t message_write_sprites(uint8_t *out, const Frame *frame);
