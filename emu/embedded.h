/* Files that the build compiles into the binary (tools/embed), so that it runs from anywhere. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} EmbeddedFile;
