/* The names of output files, with their places for a policy and a frame number. */
#pragma once

#include <stdint.h>

#include "emu/buffer.h"
#include "server/capture/request.h"

#define POLICY_PLACE "{policy}"

bool name_is_numbered(const char *pattern);

/* For the caller to free. */
char *name_of_output(const CaptureRequest *request, int take, int output, uint32_t frame);
