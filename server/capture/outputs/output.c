#include "server/capture/outputs/output.h"

#include <stdlib.h>

#include "emu/util.h"
#include "server/media/png.h"

bool output_send(const Output *output, Record record, Error *error) {
    const Take *take = output->take;
    record.take = take->index;
    record.output = output->asked - take->capture->request.outputs;
    return take->rehearsing || take->sink->deliver(take->sink, &record, error);
}

bool output_flush(Output *output, Error *error) {
    Record record = {RECORD_WRITE, .bytes = output->pending.bytes, .size = output->pending.size};
    output->pending.size = 0;
    return !record.size || output_send(output, record, error);
}

bool output_write_png(const Output *output, View *view, Error *error) {
    Picture picture = view_picture(view, (int)MAX(output->take->capture->request.scale, 1));
    size_t size;
    uint8_t *png = picture_to_png(&picture, &size);
    bool written = output_send(output, (Record){RECORD_WRITE, .bytes = png, .size = size}, error);
    free(png);
    return written;
}
