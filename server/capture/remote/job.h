/* One capture in the daemon. It runs on a thread of its own, which has a core only when no live
 * instance wants it, and writes to a pipe. So a slow reader holds it back, and it shares no lock
 * that the network thread could wait on. */
#pragma once

#include <stdatomic.h>

#include "server/capture/capture.h"
#include "server/capture/remote/form.h"

typedef struct {
    Capture capture;
    CaptureForm form;
    bool records; /* the pipe carries whole records, and not only the outputs' bytes */
    atomic_bool cancelled;

    /* The thread's until it sets `finished`, just before it closes the pipe. */
    int pipe;
    atomic_bool finished;
    bool failed;
    Error error;
    Verdict verdict;
    Buffer messages; /* without `records` */
} CaptureJob;

/* Returns the end of the pipe to read, which does not block; or -1. The job may be freed once that
 * has reached its end. */
int job_start(CaptureJob *job, Error *error);

void job_release(CaptureJob *job);
