/* A connection after its upgrade. The event handlers return what libwebsockets expects. */
#pragma once

#include "server/network/connection.h"

int websocket_open(struct lws *wsi);
int websocket_receive(struct lws *wsi, const void *bytes, size_t size);
int websocket_send(struct lws *wsi);
