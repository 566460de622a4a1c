/* `flickerd capture`: reads the user's files, then runs the capture here or on a server. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "emu/inputs/script.h"
#include "emu/util.h"
#include "server/capture/capture.h"
#include "server/capture/remote/client.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/store/firmware_dir.h"

/* With no path the file stays empty. It reads one byte past the limit, for the loader to refuse. */
static bool read_file(const char *path, size_t limit, ProgramFile *file, struct stat *identity,
                      Error *error) {
    if (!path) return true;
    bool piped = !strcmp(path, "-");
    FILE *stream = piped ? stdin : fopen(path, "rb");
    uint8_t *bytes = allocate(limit + 1);
    *file = (ProgramFile){.name = piped ? "" : path, .bytes = bytes};
    if (stream) file->size = fread(bytes, 1, limit + 1, stream);
    bool read = (stream && !ferror(stream) && !fstat(fileno(stream), identity)) ||
                FAIL(error, ERROR_INVALID, "cannot read %.300s: %s", path, strerror(errno));
    if (stream && !piped) fclose(stream);
    return read;
}

static bool check_sources(const CaptureRequest *request, Error *error) {
    if (request->file && request->input && !strcmp(request->file, "-") &&
        !strcmp(request->input, "-"))
        return FAIL(error, ERROR_INVALID, "FILE and --input cannot both be standard input");
    return !request->server || !request->firmware ||
           FAIL(error, ERROR_INVALID, "a server uses its own firmware: give it --firmware instead");
}

static bool run_here(Capture *capture, const ProgramFile *file, const ProgramFile *script,
                     Sink *sink, Error *error) {
    EmbeddedFile *firmware = firmware_dir_read(capture->request.firmware, error);
    capture->request.load.firmware = firmware;
    bool done = firmware && capture_prepare(capture, file, script, error) &&
                capture_run(capture, sink, error);
    capture_release(capture);
    firmware_dir_free(firmware);
    return done;
}

int capture_main(int argc, char **argv) {
    Capture capture = {0};
    CaptureRequest *request = &capture.request;
    FileSink files = {0};
    ProgramFile file = {0}, script = {0};
    Error error;
    bool done =
        request_parse(request, argc, argv, &error) && check_sources(request, &error) &&
        read_file(request->file, PROGRAM_MAX_SIZE, &file, &files.staging.rom, &error) &&
        read_file(request->input, SCRIPT_MAX_SIZE, &script, &files.staging.script, &error) &&
        file_sink_open(&files, request, &error) &&
        (request->server ? capture_on_server(&files, &file, &script, &error)
                         : run_here(&capture, &file, &script, &files.sink, &error));
    file_sink_close(&files);
    free((void *)file.bytes);
    free((void *)script.bytes);
    return done ? (int)files.verdict : report_error(&error);
}
