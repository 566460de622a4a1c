/* --png: the last frame, or every recorded one when the name holds a place for its number. */
#include "server/capture/outputs/output.h"

static bool write_numbered(Output *output, const Frame *frame, Error *error) {
    return !output->asked->numbered ||
           (output_send(output, (Record){RECORD_OPEN, .number = frame->number}, error) &&
            output_write_png(output, output->take->view, error) &&
            output_send(output, (Record){.kind = RECORD_COMMIT}, error));
}

static bool write_last(Output *output, Error *error) {
    return output->asked->numbered || output_write_png(output, output->take->view, error);
}

const OutputKind output_png = {"png", .binary = true, .shows_view = true, .record = write_numbered,
                               .finish = write_last};
