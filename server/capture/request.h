/* What the user asked `flickerd capture` for. Its strings lead into argv. */
#pragma once

#include "server/capture/output.h"

enum {
    CAPTURE_MAX_FRAMES = 1000 * 1000 * 1000, /* skipped, and again recorded */
    CAPTURE_MAX_OUTPUTS = 64,
    CAPTURE_MAX_PARAMETERS = 64,
};

typedef struct {
    const char *file, *demo; /* exactly one is set */
    const char *firmware;
    LoadOptions load;
    long skip, frames;
    const char *policy;
    const char *parameters[CAPTURE_MAX_PARAMETERS]; /* each NAME=VALUE */
    int parameter_count;
    Output outputs[CAPTURE_MAX_OUTPUTS]; /* with kind and argument set */
    int output_count;
} CaptureRequest;

bool request_parse(CaptureRequest *request, int argc, char **argv, Error *error);

/* The program's defaults, changed by --policy and --param. */
bool request_settings(const CaptureRequest *request, const Program *program, Settings *settings,
                      Error *error);
