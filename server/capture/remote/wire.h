/* Records as they travel from a server to `--server`: a header, then the bytes. */
#pragma once

#include <endian.h>

#include "server/capture/sink.h"

#define WIRE_MEDIA_TYPE "application/vnd.flickerd.capture"

/* What stands in for an output's name, since a server is told none. "-" is as it is. */
#define WIRE_FILE "file"
#define WIRE_PIPE "pipe"
#define WIRE_SERIES "%d"

enum { WIRE_MAX_RECORD = 64 << 20 };

typedef struct {
    uint8_t kind, take, output, zero;
    uint32_t number, size; /* little-endian */
} WireHeader;

static inline WireHeader wire_header(const Record *record) {
    return (WireHeader){
        record->kind,         record->take, record->output, 0, htole32(record->number),
        htole32(record->size)};
}

static inline Record wire_record(WireHeader header, const void *bytes) {
    return (Record){header.kind, header.take,         header.output, le32toh(header.number),
                    bytes,       le32toh(header.size)};
}
