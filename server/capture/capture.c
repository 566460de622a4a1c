#include "server/capture/capture.h"

#include "emu/inputs/script.h"
#include "emu/util.h"
#include "server/capture/summary.h"

bool capture_prepare(Capture *capture, const ProgramFile *file, const ProgramFile *script,
                     Error *error) {
    const CaptureRequest *request = &capture->request;
    capture->program = request->demo ? demo_load(request->demo, &request->load, error)
                                     : program_load(file, &request->load, error);
    if (!capture->program) return false;
    for (int take = 0; take < request->take_count; take++)
        if (!request_settings(request, take, capture->program, &(Settings){0}, error)) return false;
    capture->inputs = event_log_new();
    return script_read((const char *)script->bytes, script->size, capture->program, capture->inputs,
                       error);
}

void capture_release(Capture *capture) {
    event_log_free(capture->inputs);
    program_free(capture->program);
}

static bool say(Sink *sink, Buffer *text, Error *error) {
    bool said = true;
    for (size_t at = 0, size; said && at < text->size; at += size + 1) {
        size = strcspn(text->bytes + at, "\n");
        said = sink->deliver(
            sink, &(Record){RECORD_MESSAGE, .bytes = text->bytes + at, .size = size}, error);
    }
    buffer_clear(text);
    return said;
}

bool capture_run(const Capture *capture, Sink *sink, Error *error) {
    Buffer summary = {0}, findings = {0};
    summary_notes(capture, &summary);
    bool going = say(sink, &summary, error);

    Verdict worst = VERDICT_PASSED;
    for (int index = 0; going && index < capture->request.take_count; index++) {
        Take take = {capture, sink, .index = index};
        going = take_run(&take, error);
        if (going) {
            summary_add_take(&take, &summary);
            Verdict verdict = summary_judge(&take, &findings);
            worst = MAX(worst, verdict);
        }
        take_release(&take);
    }

    going = going && say(sink, &summary, error) && say(sink, &findings, error) &&
            sink->deliver(sink, &(Record){RECORD_DONE, .number = worst}, error);
    buffer_clear(&summary);
    buffer_clear(&findings);
    return going;
}
