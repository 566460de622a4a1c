/* One WebSocket message, built once and shared by every socket that is to send it.
 * A worker may make one; from then on only the network thread counts its references. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "proto/json.h"
#include "proto/message.h"

typedef struct {
    int references;
    uint8_t *bytes; /* with room in front for libwebsockets to frame it */
    size_t size;

    bool is_video;
    bool key;
    bool repeat;         /* a frame that went out before, again as a key frame for joiners */
    uint64_t sequence;   /* counts the instance's frames, across epochs */
    size_t picture_size; /* the size without the sprite section, which comes last */
} Packet;

/* Takes over `json`. */
Packet *packet_from_json(cJSON *json);
Packet *packet_from_frame(const MessagePicture *picture, const Frame *frame);

Packet *packet_retain(Packet *packet);
void packet_release(Packet *packet);
