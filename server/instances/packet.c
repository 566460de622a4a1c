#include "server/instances/packet.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

#include "emu/util.h"

static Packet *packet_new(size_t size) {
    Packet *packet = allocate(sizeof *packet + LWS_PRE + size);
    *packet = (Packet){.references = 1, .bytes = (uint8_t *)(packet + 1) + LWS_PRE, .size = size};
    return packet;
}

Packet *packet_from_json(cJSON *json) {
    char *text = json_take_text(json);
    Packet *packet = packet_new(strlen(text));
    memcpy(packet->bytes, text, packet->size);
    free(text);
    return packet;
}

Packet *packet_from_frame(const MessagePicture *picture, const Frame *frame) {
    Packet *packet =
        packet_new(MESSAGE_HEADER_SIZE + picture->vp8_size + message_write_sprites(NULL, frame));
    packet->is_video = true;
    packet->key = picture->key;
    packet->picture_size = message_write_picture(packet->bytes, picture);
    message_write_sprites(packet->bytes + packet->picture_size, frame);
    return packet;
}

Packet *packet_retain(Packet *packet) {
    packet->references++;
    return packet;
}

void packet_release(Packet *packet) {
    if (packet && !--packet->references) free(packet);
}
