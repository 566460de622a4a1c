/* The listening socket. It is ours, not libwebsockets', because that would take "127.0.0.1" to mean
 * every interface while IPv6 is on. */
#pragma once

#include <netinet/in.h>

#include "emu/error.h"

typedef struct {
    int socket;
    char url[sizeof "http://[]:65535" + INET6_ADDRSTRLEN]; /* reaches it from this machine */
} Listener;

/* `address` is HOST:PORT; port 0 takes any free one. */
bool listener_open(Listener *listener, const char *address, Error *error);
