/* --png: the last frame, or every recorded one when the name holds a place for its number. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/capture/output.h"
#include "server/media/png.h"

/* Longer than any path, so that a name cut short here is still refused. */
enum { NAME_SIZE = 2 * PATH_MAX, NUMBER_ROOM = 128 };

/* The length of the %d, %4d or %04d that `text` starts with, or 0. A two-digit width needs its
 * zero, which keeps the "%20d" of "my%20demo.png" as it is. */
static size_t numbering_length(const char *text) {
    if (*text != '%') return 0;
    size_t digits = strspn(text + 1, "0123456789");
    return text[1 + digits] == 'd' && digits <= (text[1] == '0' ? 3 : 1) ? digits + 2 : 0;
}

/* Returns whether the pattern had a place for the number. */
static bool fill_in_name(const char *pattern, uint32_t number, char name[NAME_SIZE]) {
    bool numbered = false;
    char *end = name;
    while (*pattern && end < name + NAME_SIZE - NUMBER_ROOM) {
        size_t length = numbering_length(pattern);
        if (length) {
            int width = (int)strtol(pattern + 1, NULL, 10);
            end += snprintf(end, NUMBER_ROOM, "%0*" PRIu32, width, number);
            pattern += length;
            numbered = true;
        } else {
            *end++ = *pattern;
            pattern += strncmp(pattern, "%%", 2) ? 1 : 2;
        }
    }
    *end = '\0';
    return numbered;
}

static bool write_picture(const Output *output, StagedFile *file, const Frame *frame,
                          Error *error) {
    size_t size;
    uint8_t *png = picture_to_png(&output->program->display, frame->pixels, &size);
    bool written = staged_write(file, png, size, error);
    free(png);
    return written;
}

/* A numbered series has no one file. */
static bool open_png(Output *output, Error *error) {
    char name[NAME_SIZE];
    if (fill_in_name(output->argument, 0, name)) return true;
    output->file = staging_open(output->staging, name, CONTENT_BINARY, error);
    return output->file;
}

static bool write_numbered(Output *output, const Frame *frame, Error *error) {
    if (output->file) return true;
    char name[NAME_SIZE];
    fill_in_name(output->argument, frame->number, name);
    StagedFile *file = staging_open(output->staging, name, CONTENT_BINARY, error);
    return file && write_picture(output, file, frame, error) &&
           staging_commit(output->staging, file, error);
}

static bool write_last(Output *output, const Machine *machine, Error *error) {
    return !output->file || write_picture(output, output->file, machine_frame(machine), error);
}

const OutputKind output_png = {.open = open_png, .record = write_numbered, .finish = write_last};
