/* Bytes that are gathered in pieces. A buffer starts zeroed; after any append, a NUL follows its
 * bytes. */
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

/* Makes room for `size` more bytes and the NUL. */
void buffer_grow(Buffer *buffer, size_t size);
void buffer_clear(Buffer *buffer);

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (!buffer->bytes || buffer->size + size >= buffer->capacity) buffer_grow(buffer, size);
    char *end = buffer->bytes + buffer->size;
    buffer->size += size;
    if (size) memcpy(end, bytes, size);
    end[size] = '\0';
}

static inline void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
