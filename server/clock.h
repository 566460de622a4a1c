#pragma once

#include <stdint.h>
#include <time.h>

/* On the monotonic clock. */
typedef int64_t Nanoseconds;

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

static inline Nanoseconds clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}
