/* What the operator chooses, and every limit of the daemon (docs/server.md gives the reasons). */
#pragma once

#include <stdbool.h>

typedef enum { GUESTS_NONE, GUESTS_DEMOS, GUESTS_UPLOADS } Guests;

enum {
    MAX_ALLOWED_HOSTS = 16,
    MAX_WORKERS = 256,
    MAX_INSTANCES_CEILING = 4096,
    MAX_CONNECTIONS = 2048,
    MAX_UPLOADS_AT_ONCE = 64,
    MAX_REQUEST_SIZE = 256 << 10, /* of JSON: room to poke the whole address space */
    MAX_HEADERS_SIZE = 16 << 10,
    MAX_REQUEST_SECONDS = 120,   /* to receive one HTTP body, or to send one */
    MAX_WAITING_CALLS = 4096,    /* on one instance */
    MAX_WAITING_READS = 256,     /* the same without its key: viewers cannot crowd the owner out */
    MAX_UNSENT_TEXT = 32 << 20,  /* replies that a socket has not read; then it is closed */
    MAX_UNSENT_VIDEO = 16 << 20, /* then the viewer skips ahead */
    MAX_VIDEO_WAIT_MS = 1000,    /* likewise */
    MAX_UNACKNOWLEDGED = 60,     /* messages */
    MAX_CAPTURES = 64,           /* arriving, waiting and running */
    MAX_CAPTURES_GUESTS = 48,
    MAX_CAPTURES_RUNNING = 4,
    MAX_CAPTURES_RUNNING_GUESTS = 2,
    MAX_CAPTURE_FRAMES = 1000 * 1000, /* skipped and recorded, under all its policies */
    MAX_CAPTURE_FRAMES_GUESTS = 60 * 1000,
    MAX_CAPTURE_REQUEST_SIZE = 17 << 20, /* a ROM, a script and the options */
    MAX_STORED_MIB = 2048,
    MAX_STORED_MIB_GUESTS = 256,
    MAX_IDLE_MINUTES = 12 * 60, /* with no viewer and no call; then the instance is closed */
    MAX_IDLE_MINUTES_GUESTS = 5,
};

typedef struct {
    const char *listen;
    const char *data;
    const char *firmware;
    Guests guests;
    char node; /* the first letter of every id */
    int workers;
    int max_instances; /* guests may have half of them */
    bool show_token;
    const char *allowed_hosts[MAX_ALLOWED_HOSTS + 1]; /* ends with NULL */
} Config;
