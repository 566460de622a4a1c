#pragma once

#include "server/api/api.h"

/* Keeps a file, provided that it loads, and says what it is. */
cJSON *upload_rom(const Client *client, const ProgramFile *file, const LoadOptions *options,
                  Error *error);
