#include "tests/bench/trial.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "emu/formats/program.h"
#include "emu/util.h"

enum { MAX_FRAMES = 1 << 16, NANOSECONDS_PER_SECOND = 1000000000 };

uint8_t *trial_read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) err(EXIT_FAILURE, "%s", path);
    uint8_t *bytes = allocate(PROGRAM_MAX_SIZE);
    *size = fread(bytes, 1, PROGRAM_MAX_SIZE, file);
    if (ferror(file) || fclose(file)) err(EXIT_FAILURE, "%s", path);
    return bytes;
}

static int64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

static void sleep_until(int64_t due) {
    struct timespec time = {due / NANOSECONDS_PER_SECOND, due % NANOSECONDS_PER_SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

double trial_play(RunFrame *run_frame, long warm_up, double frame_rate) {
    static uint8_t script[MAX_FRAMES];
    long timed_count = (long)fread(script, 1, sizeof script, stdin) - warm_up;
    if (warm_up < 0 || timed_count <= 0) errx(EXIT_FAILURE, "the script ends in the warm-up");
    for (long frame = 0; frame < warm_up; frame++)
        run_frame(script[frame], false);

    int64_t began = nanoseconds(CLOCK_MONOTONIC);
    int64_t cpu_before = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    for (long frame = 0; frame < timed_count; frame++) {
        if (frame_rate > 0)
            sleep_until(began + (int64_t)((double)frame * NANOSECONDS_PER_SECOND / frame_rate));
        run_frame(script[warm_up + frame], true);
    }
    double spent = (double)(nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_before);
    return spent / 1000 / (double)timed_count;
}
