/* The half of an instance that lives on the worker pool: it owns the machine and the encoder, keeps
 * time, and carries out commands between frames. All that it has to say goes out as reports. */
#pragma once

#include <stdatomic.h>

#include "emu/inputs/event_log.h"
#include "emu/report/history.h"
#include "proto/describe.h"
#include "server/instances/packet.h"
#include "server/instances/pool.h"

typedef struct Runner Runner;

/* What a command may look at and change. */
typedef struct {
    const char *id;
    const Program *program;
    Machine *machine; /* change it through recorder.h, so that `inputs` stays true */
    EventLog *inputs;
    History *history;
    InstanceStatus status; /* set `paused`, `epoch` and `settings`; the runner keeps the rest */
    int steps_left;        /* frames to run before the command is answered */
} Stage;

typedef struct {
    bool (*apply)(Stage *stage, const cJSON *params, Error *error); /* may be NULL */
    cJSON *(*answer)(const Stage *stage, const cJSON *params);
} Action;

typedef struct Command {
    const Action *action;
    const cJSON *params;
    /* Called on the network thread, with `result` to take over or, where that is NULL, `error`. */
    void (*done)(struct Command *command);
    cJSON *result;
    Error error;
    atomic_bool abandoned; /* its caller has gone, so a closed instance need not carry it out */
    STAILQ_ENTRY(Command) link;
} Command;

typedef struct Report {
    enum { REPORT_FRAME, REPORT_STATUS, REPORT_ANSWER, REPORT_FAULT, REPORT_FINISHED } kind;
    union {
        Packet *packet;
        InstanceStatus status;
        Command *command;
        Error *fault; /* the stream cannot go on; to be freed */
    };
    void *owner;
    STAILQ_ENTRY(Report) link;
} Report;

typedef struct {
    Pool *pool;
    const char *id;
    const Program *program;
    Settings settings;
    bool paused;
    void (*post)(Report *report); /* called on a worker; the receiver frees the report */
    void *owner;
} RunnerSetup;

/* All of these are for the network thread. */
Runner *runner_start(const RunnerSetup *setup);
void runner_submit(Runner *runner, Command *command);
InstanceStatus runner_status(Runner *runner);

/* With none, it holds no encoder and reports no frames. */
void runner_set_viewers(Runner *runner, int count);
void runner_request_key_frame(Runner *runner);

/* It answers the commands that it has, or with `cancel` refuses them, and reports that it has
 * finished. Only then may it be freed. */
void runner_finish(Runner *runner, bool cancel);
void runner_free(Runner *runner);
