/* --lines: each frame's dump, as JSON Lines. */
#include "proto/dump.h"
#include "server/capture/outputs/output.h"

static bool write_dump(Output *output, const Frame *frame, Error *error) {
    dump_frame(&output->pending, output->take->capture->program, frame);
    buffer_append_text(&output->pending, "\n");
    return output_flush(output, error);
}

const OutputKind output_lines = {"lines", .record = write_dump};
