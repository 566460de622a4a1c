#include "server/network/websocket.h"

#include "proto/rpc.h"

static void send_reply(Client *client, cJSON *reply) {
    if (reply) outbox_add_json(&client->viewer->outbox, reply);
}

int websocket_open(struct lws *wsi) {
    Connection *connection = connection_of(wsi);
    connection->client.viewer = &connection->viewer;
    connection->client.reply = send_reply;
    connection_clear_deadline(connection);
    return 0;
}

static int close_as_too_large(struct lws *wsi) {
    char reason[64];
    int size =
        lws_snprintf(reason, sizeof reason, "a message is limited to %d bytes", MAX_REQUEST_SIZE);
    lws_close_reason(wsi, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, (uint8_t *)reason, size);
    return -1;
}

int websocket_receive(struct lws *wsi, const void *bytes, size_t size) {
    Connection *connection = connection_of(wsi);
    Buffer *inbox = &connection->inbox;
    if (inbox->size + size + lws_remaining_packet_payload(wsi) > MAX_REQUEST_SIZE)
        return close_as_too_large(wsi);
    buffer_append(inbox, bytes, size);
    if (!lws_is_final_fragment(wsi)) return 0;

    client_handle_message(&connection->client, inbox->bytes, inbox->size);
    buffer_clear(inbox);
    viewer_refresh(&connection->viewer);
    return 0;
}

int websocket_send(struct lws *wsi) {
    Connection *connection = connection_of(wsi);
    Viewer *viewer = &connection->viewer;
    Packet *packet = viewer_next_packet(viewer);
    if (!packet) return 0;

    size_t size = packet->is_video && !viewer->sprites ? packet->picture_size : packet->size;
    int written =
        lws_write(wsi, packet->bytes, size, packet->is_video ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    if (packet->is_video) {
        connection->network->video_messages_sent++;
        connection->network->video_bytes_sent += size;
    }
    packet_release(packet);
    if (viewer_has_more(viewer)) lws_callback_on_writable(wsi);
    return written < 0 ? -1 : 0;
}
