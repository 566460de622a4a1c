/* --lines: each frame's dump, as JSON Lines. */
#include <stdlib.h>

#include "proto/dump.h"
#include "server/capture/output.h"

static bool open_lines(Output *output, Error *error) {
    output->file = staging_open(output->staging, output->argument, CONTENT_TEXT, error);
    return output->file;
}

static bool write_dump(Output *output, const Frame *frame, Error *error) {
    char *text = json_take_text(dump_frame(output->program, frame));
    bool written = staged_write_line(output->file, text, error);
    free(text);
    return written;
}

const OutputKind output_lines = {.open = open_lines, .record = write_dump};
