#include "server/capture/capture.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emu/util.h"
#include "server/capture/request.h"
#include "server/cli/options.h"
#include "server/store/firmware_dir.h"

typedef struct {
    CaptureRequest request;
    Staging staging;
    EmbeddedFile *firmware;
    Program *program;
    Machine *machine;
    long frames_with_drops;
    uint32_t jam_frame; /* 0 while the CPU runs */
    uint16_t jam_address;
} Capture;

static volatile sig_atomic_t stop_signal;

static void note_signal(int number) {
    stop_signal = number;
}

/* Every way of being stopped becomes an error, which removes the unfinished files. */
static void catch_signals(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (signal(stops[i], SIG_IGN) != SIG_IGN) /* as under nohup */
            sigaction(stops[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool load_file(Capture *capture, Error *error) {
    const char *path = capture->request.file;
    bool piped = !strcmp(path, "-");
    FILE *stream = piped ? stdin : fopen(path, "rb");
    /* One byte more than the limit, so that the loader sees a file that passes it. */
    uint8_t *bytes = allocate(PROGRAM_MAX_SIZE + 1);
    ProgramFile file = {.name = piped ? "" : path, .bytes = bytes};
    if (stream) file.size = fread(bytes, 1, PROGRAM_MAX_SIZE + 1, stream);
    if (!stream || ferror(stream) || fstat(fileno(stream), &capture->staging.input))
        error_set(error, ERROR_INVALID, "cannot read %.300s: %s", path, strerror(errno));
    else
        capture->program = program_load(&file, &capture->request.load, error);
    if (stream && !piped) fclose(stream);
    free(bytes);
    return capture->program;
}

static bool start_machine(Capture *capture, Error *error) {
    CaptureRequest *request = &capture->request;
    request->load.firmware = capture->firmware = firmware_dir_read(request->firmware, error);
    if (!capture->firmware) return false;
    if (request->demo ? !(capture->program = demo_load(request->demo, &request->load, error))
                      : !load_file(capture, error))
        return false;
    for (int i = 0; i < capture->program->note_count; i++)
        fprintf(stderr, "note: %s\n", capture->program->notes[i]);

    Settings settings;
    if (!request_settings(request, capture->program, &settings, error)) return false;
    capture->machine = machine_new(capture->program, &settings);
    return true;
}

static bool drops_a_sprite(const SpriteLog *log) {
    for (int i = 0; i < log->row_count; i++)
        if (log->rows[i].dropped) return true;
    return false;
}

static bool run_outputs(Capture *capture, Error *error) {
    CaptureRequest *request = &capture->request;
    Output *outputs = request->outputs, *end = outputs + request->output_count;
    catch_signals();
    for (Output *output = outputs; output < end; output++) {
        output->program = capture->program;
        output->staging = &capture->staging;
        output->state = allocate(output->kind->state_size);
        if (!output->kind->open(output, error)) return false;
    }

    for (long i = 0; i < request->skip + request->frames; i++) {
        if (stop_signal) return FAIL(error, ERROR_INTERNAL, "interrupted after frame %ld", i);
        const Frame *frame = machine_run_frame(capture->machine);
        if (!capture->jam_frame && machine_jammed(capture->machine, &capture->jam_address))
            capture->jam_frame = frame->number;
        if (i < request->skip) continue;

        capture->frames_with_drops += drops_a_sprite(&frame->log);
        for (Output *output = outputs; output < end; output++)
            if (output->kind->record && !output->kind->record(output, frame, error)) return false;
    }

    for (Output *output = outputs; output < end; output++)
        if (output->kind->finish && !output->kind->finish(output, capture->machine, error))
            return false;
    return staging_commit_all(&capture->staging, error);
}

static bool summarise(const Capture *capture, Error *error) {
    const Program *program = capture->program;
    const Frame *last = machine_frame(capture->machine);
    fprintf(stderr,
            "%s (%s, mapper %s, %s): ran to frame %" PRIu32
            " under %s, applied by the %s; sprites dropped in %ld of %ld recorded frames\n",
            *program->name ? program->name : "standard input", program->system->id, program->mapper,
            region_names[program->region], last->number, policy_mode_names[last->policy.mode],
            applied_by_names[last->applied_by], capture->frames_with_drops,
            capture->request.frames);
    const char *needs = machine_needs(capture->machine);
    if (needs) fprintf(stderr, "note: %s\n", needs);
    return !capture->jam_frame ||
           FAIL(error, ERROR_INVALID, "the program jammed the CPU at $%04X in frame %" PRIu32,
                capture->jam_address, capture->jam_frame);
}

int capture_main(int argc, char **argv) {
    Capture capture = {0};
    Error error;
    bool done = request_parse(&capture.request, argc, argv, &error) &&
                start_machine(&capture, &error) && run_outputs(&capture, &error) &&
                summarise(&capture, &error);
    int status = done ? EXIT_SUCCESS : report_error(&error);

    staging_discard(&capture.staging);
    for (int i = 0; i < capture.request.output_count; i++)
        free(capture.request.outputs[i].state);
    machine_free(capture.machine);
    program_free(capture.program);
    firmware_dir_free(capture.firmware);

    /* Dying of the signal tells a shell to stop its loop as well. */
    if (stop_signal) {
        signal(stop_signal, SIG_DFL);
        raise(stop_signal);
    }
    return status;
}
