/* POST /capture: the queue of captures, and the way of their results to whoever asked. */
#pragma once

#include "server/network/connection.h"

bool captures_admit(Connection *connection, Error *error);
void captures_post(Connection *connection, const char *path);

/* Runs the loop until the threads of the captures, whose callers have gone, have ended. */
void captures_wait(Network *network);
