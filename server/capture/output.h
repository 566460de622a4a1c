/* What a capture can write. One frame loop feeds a list of outputs; a new kind is one file that
 * defines an OutputKind, and one option in request.c. */
#pragma once

#include "emu/machine.h"
#include "server/capture/staging.h"

typedef struct Output Output;

typedef struct {
    size_t state_size;
    /* Before any frame runs, so that a mistake is refused at once. */
    bool (*open)(Output *output, Error *error);
    /* Given each recorded frame. May be NULL. */
    bool (*record)(Output *output, const Frame *frame, Error *error);
    /* After the last frame. May be NULL. The loop commits any file that is still open. */
    bool (*finish)(Output *output, const Machine *machine, Error *error);
} OutputKind;

struct Output {
    const OutputKind *kind;
    const char *argument; /* its option's value */
    const Program *program;
    Staging *staging;
    StagedFile *file;
    void *state; /* state_size bytes of the kind's own, zeroed */
};

extern const OutputKind output_lines, output_peek, output_png;
