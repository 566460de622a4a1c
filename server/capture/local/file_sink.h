/* The command line's sink: files, and messages and a progress bar on standard error. It checks
 * every record, as they may come from a server. */
#pragma once

#include "server/capture/local/staging.h"
#include "server/capture/request.h"
#include "server/capture/sink.h"
#include "server/clock.h"

/* Starts zeroed. */
typedef struct {
    Sink sink; /* first, so that a Sink is its FileSink */
    const CaptureRequest *request;
    Staging staging;
    StagedFile *files[CAPTURE_MAX_POLICIES][CAPTURE_MAX_OUTPUTS];
    bool on_terminal, bar_shown;
    Nanoseconds bar_due;
    bool done;
    Verdict verdict;
} FileSink;

/* Refuses names that policies would share, and marks the request's streamed outputs. From here on,
 * a signal to stop becomes a refusal. */
bool file_sink_open(FileSink *files, CaptureRequest *request, Error *error);

/* Removes the unfinished files. If a signal came, the process then dies of it. */
void file_sink_close(FileSink *files);

bool check_not_interrupted(Error *error);
