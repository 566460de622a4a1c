/* --peek: bytes of the CPU's address space after the last frame, as one line of hex. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emu/util.h"
#include "server/capture/output.h"

typedef struct {
    long address, size;
} Span;

static bool open_peek(Output *output, Error *error) {
    Span *span = output->state;
    char address[32];
    const char *text = output->argument, *colon = strchr(text, ':');
    if (!colon || colon - text >= (long)sizeof address)
        return FAIL(error, ERROR_INVALID, "--peek takes ADDR:LEN, such as 0x6000:4, not \"%.40s\"",
                    text);
    snprintf(address, sizeof address, "%.*s", (int)(colon - text), text);
    if (!parse_integer("--peek's address", address, 0, ADDRESS_SPACE_SIZE - 1, &span->address,
                       error) ||
        !parse_integer("--peek's length", colon + 1, 1, ADDRESS_SPACE_SIZE, &span->size, error) ||
        !machine_check_span(span->address, span->size, error))
        return false;
    output->file = staging_open(output->staging, "-", CONTENT_TEXT, error);
    return output->file;
}

static bool print_bytes(Output *output, const Machine *machine, Error *error) {
    const Span *span = output->state;
    uint8_t *bytes = allocate(span->size);
    char *hex = allocate(2 * span->size + 1);
    machine_peek(machine, span->address, bytes, span->size);
    sodium_bin2hex(hex, 2 * span->size + 1, bytes, span->size);
    bool written = staged_write_line(output->file, hex, error);
    free(hex);
    free(bytes);
    return written;
}

const OutputKind output_peek = {
    .state_size = sizeof(Span), .open = open_peek, .finish = print_bytes};
