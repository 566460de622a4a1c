/* A capture: runs one program under each policy as fast as it can, and gives what it shows to a
 * sink (docs/capture.md). It touches no file, and is the same on a command line and in the daemon.
 */
#pragma once

#include "emu/inputs/event_log.h"
#include "server/capture/request.h"
#include "server/capture/sink.h"

typedef struct {
    CaptureRequest request;
    Program *program;
    EventLog *inputs;
} Capture;

/* Loads what the request is about, and refuses all that can be refused before a frame runs. `file`
 * is ignored for a demo. The bytes are not needed afterwards. */
bool capture_prepare(Capture *capture, const ProgramFile *file, const ProgramFile *script,
                     Error *error);

/* Unless it fails, its last record is RECORD_DONE. */
bool capture_run(const Capture *capture, Sink *sink, Error *error);

void capture_release(Capture *capture);
