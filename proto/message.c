#include "proto/message.h"

#include <string.h>

enum { KIND_FRAME = 1, FLAG_KEY = 1, SECTION_SPRITES = 2, ENTRY_DROPPED = 0x8000 };

/* Little-endian output that only counts when it has nowhere to write. */
typedef struct {
    uint8_t *out;
    size_t size;
} Writer;

static void put(Writer *writer, int width, uint32_t value) {
    for (int i = 0; writer->out && i < width; i++)
        writer->out[writer->size + i] = value >> 8 * i;
    writer->size += width;
}

/* Leaves room for a count that is known later, and returns the writer to fill it in with. */
static Writer reserve(Writer *writer, int width) {
    Writer place = *writer;
    writer->size += width;
    return place;
}

size_t message_write_picture(uint8_t *out, const MessagePicture *picture) {
    Writer writer = {.out = out};
    put(&writer, 1, KIND_FRAME);
    put(&writer, 1, picture->key ? FLAG_KEY : 0);
    put(&writer, 2, picture->epoch);
    put(&writer, 4, picture->frame);
    put(&writer, 4, picture->vp8_size);
    if (picture->vp8_size) memcpy(out + writer.size, picture->vp8, picture->vp8_size);
    return writer.size + picture->vp8_size;
}

static uint16_t entry_of(SpriteRow row) {
    return row.use | (row.dropped ? ENTRY_DROPPED : 0);
}

/* Whether the line that starts at rows[next] repeats the `count` rows just before it. */
static bool repeats_line_above(const SpriteLog *log, int next, int count) {
    if (sprite_log_line_end(log, next) - next != count) return false;
    const SpriteRow *row = &log->rows[next], *above = row - count;
    for (int i = 0; i < count; i++)
        if (row[i].line != above[i].line + 1 || entry_of(row[i]) != entry_of(above[i]))
            return false;
    return true;
}

static void put_bands(Writer *writer, const SpriteLog *log) {
    Writer count_place = reserve(writer, 2);
    int bands = 0;
    for (int first = 0; first < log->row_count; bands++) {
        int entries = sprite_log_line_end(log, first) - first, lines = 1;
        while (repeats_line_above(log, first + lines * entries, entries))
            lines++;
        put(writer, 2, log->rows[first].line);
        put(writer, 2, lines);
        put(writer, 1, entries);
        for (int i = 0; i < entries; i++)
            put(writer, 2, entry_of(log->rows[first + i]));
        first += lines * entries;
    }
    put(&count_place, 2, bands);
}

size_t message_write_sprites(uint8_t *out, const Frame *frame) {
    const SpriteLog *log = &frame->log;
    Writer writer = {0};
    writer.out = out;
    put(&writer, 1, SECTION_SPRITES);
    Writer size_place = reserve(&writer, 4);
    size_t start = writer.size;

    put(&writer, 1, frame->policy.mode);
    put(&writer, 1, frame->policy.step);
    put(&writer, 1, frame->policy.pinned);
    put(&writer, 1, frame->applied_by);
    put(&writer, 2, log->use_count);
    for (const SpriteUse *use = log->uses; use < log->uses + log->use_count; use++) {
        put(&writer, 2, use->slot);
        put(&writer, 2, use->object == SPRITE_NONE ? SPRITE_NONE : use->object & INT16_MAX);
        put(&writer, 2, use->x);
        put(&writer, 2, use->y);
        put(&writer, 1, use->width);
        put(&writer, 2, use->height);
    }
    put_bands(&writer, log);
    put(&size_place, 4, writer.size - start);
    return writer.size;
}
