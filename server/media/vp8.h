/* Encodes a machine's pictures as ordinary VP8 at twice their size, so that 4:2:0 keeps each
 * pixel's own colour. */
#pragma once

#include <stddef.h>

#include "emu/error.h"
#include "emu/frame.h"

typedef struct Vp8Encoder Vp8Encoder;

typedef struct {
    const uint8_t *bytes; /* valid until the encoder's next call */
    size_t size;          /* 0 when the picture is unchanged */
    bool key;
} Vp8Packet;

Vp8Encoder *vp8_encoder_new(const Display *display, Error *error);
void vp8_encoder_free(Vp8Encoder *encoder);

/* The first packet is a key frame; later ones are when `key` asks. */
bool vp8_encode(Vp8Encoder *encoder, const Pixel *pixels, bool key, Vp8Packet *packet,
                Error *error);

/* A packet that shows the last picture again, for a file, where every frame needs one. */
bool vp8_repeat(Vp8Encoder *encoder, Vp8Packet *packet, Error *error);

/* Takes the colours that it does not have yet, for pictures with more than the display's. */
void vp8_extend_palette(Vp8Encoder *encoder, const uint32_t *palette, int size);
