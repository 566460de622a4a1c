/* Each method is carried out in one of two places. Its parameters and the caller's rights have been
 * checked by then. */
#pragma once

#include "server/api/api.h"

typedef struct {
    Client *client;
    Instance *instance; /* the one that the call names, if any */
    const cJSON *params;
} Context;

/* At once, on the network thread. Returns the result, or NULL with `error`. */
typedef cJSON *ServerHandler(const Context *context, Error *error);
extern ServerHandler *const server_handlers[METHOD_COUNT];

/* On a worker, between two of the instance's frames. */
extern const Action instance_actions[METHOD_COUNT];
