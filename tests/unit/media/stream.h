/* Our encoder joined to libvpx's decoder. Every picture sent must come out within the tolerance. */
#pragma once

#include <vpx/vpx_decoder.h>

#include "server/media/vp8.h"

typedef struct {
    const Display *display;
    Vp8Encoder *encoder;
    vpx_codec_ctx_t decoder;
    const vpx_image_t *decoded;
    int frame_count;
} Stream;

void stream_open(Stream *stream, const Display *display);
void stream_close(Stream *stream);

/* Starts a new decoder, as a viewer who joins does. */
void stream_rejoin(Stream *stream);

Vp8Packet stream_send(Stream *stream, const Pixel *pixels, bool key);

/* Of every sample of the decoded picture. */
uint64_t stream_checksum(const Stream *stream);
