#include "emu/formats/zx/tzx.h"

#include "emu/formats/zx/library.h"
#include "emu/util.h"

enum { HEADER_SIZE = 10 };
enum { TONE = 0x12, GENERALISED = 0x19, JUMP = 0x23, HARDWARE = 0x33 };

typedef enum { UNKNOWN, DESCRIBES, PLAYS, PLAYS_UNLESS_EMPTY, UNSUPPORTED } Role;

/* After its id a block has `fixed` bytes, which end with a count of the items that follow. */
typedef struct {
    Role role;
    uint8_t fixed, count_size, item_size;
} Shape;

static const Shape shapes[256] = {
    [0x10] = {PLAYS, 4, 2, 1},               /* standard data */
    [0x11] = {PLAYS, 18, 3, 1},              /* turbo data */
    [TONE] = {PLAYS_UNLESS_EMPTY, 4, 2, 0},  /* whose count is of pulses */
    [0x13] = {PLAYS_UNLESS_EMPTY, 1, 1, 2},  /* pulses */
    [0x14] = {PLAYS_UNLESS_EMPTY, 10, 3, 1}, /* pure data */
    [0x15] = {PLAYS_UNLESS_EMPTY, 8, 3, 1},  /* direct recording */
    [0x18] = {UNSUPPORTED, 4, 4, 1},         /* CSW recording */
    [GENERALISED] = {PLAYS, 4, 4, 1},
    [0x20] = {PLAYS, 2, 0, 0},     /* pause */
    [0x21] = {DESCRIBES, 1, 1, 1}, /* group */
    [0x22] = {DESCRIBES, 0, 0, 0}, /* its end */
    [JUMP] = {DESCRIBES, 2, 0, 0},
    [0x24] = {PLAYS, 2, 0, 0},       /* loop */
    [0x25] = {PLAYS, 0, 0, 0},       /* its end */
    [0x26] = {UNSUPPORTED, 2, 2, 2}, /* call */
    [0x28] = {DESCRIBES, 2, 2, 1},   /* menu */
    [0x2A] = {DESCRIBES, 4, 4, 1},   /* stop, as the tape does anyway when no loader listens */
    [0x2B] = {PLAYS, 5, 0, 0},       /* level */
    [0x30] = {DESCRIBES, 1, 1, 1},   /* text */
    [0x31] = {DESCRIBES, 2, 1, 1},   /* message */
    [0x32] = {DESCRIBES, 2, 2, 1},   /* archive information */
    [HARDWARE] = {DESCRIBES, 1, 1, 3},
    [0x34] = {DESCRIBES, 8, 0, 0},   /* emulator settings */
    [0x35] = {DESCRIBES, 20, 4, 1},  /* custom information */
    [0x40] = {DESCRIBES, 4, 3, 1},   /* snapshot */
    [0x4B] = {UNSUPPORTED, 4, 4, 1}, /* an MSX's data */
    [0x5A] = {DESCRIBES, 9, 0, 0},   /* the header of a file that was joined on */
};

/* The format promises that any block added later starts with its length. */
static const Shape later_block = {DESCRIBES, 4, 4, 1};

typedef struct {
    uint8_t id;
    Role role;
    const uint8_t *body;
    size_t size, count; /* of the body, and of its items */
} Block;

static bool find_block(const ProgramFile *file, size_t at, Block *block) {
    if (at >= file->size) return false;
    uint8_t id = file->bytes[at];
    Shape shape = shapes[id].role == UNKNOWN ? later_block : shapes[id];
    const uint8_t *body = file->bytes + at + 1;
    size_t left = file->size - at - 1;
    if (left < shape.fixed) return false;
    size_t count = little_endian(body + shape.fixed - shape.count_size, shape.count_size);
    *block = (Block){id, shape.role, body, shape.fixed + count * shape.item_size, count};
    return block->size <= left;
}

/* One of a generalised block's two streams: the pilot, then the data. */
typedef struct {
    size_t length, pulses, symbols, table_size;
} Stream;

static Stream stream_at(const uint8_t *bytes) {
    Stream stream = {little_endian(bytes, 4), bytes[4], bytes[5] ? bytes[5] : 256, 0};
    if (stream.length) stream.table_size = stream.symbols * (1 + 2 * stream.pulses);
    return stream;
}

/* Whether every symbol that the streams can name is defined, and the sizes add up. */
static bool generalised_is_sound(const Block *block) {
    enum { PILOT = 6, DATA = 12, TABLES = 18, PILOT_ENTRY_SIZE = 3 };
    if (block->size < TABLES) return false;
    Stream pilot = stream_at(block->body + PILOT), data = stream_at(block->body + DATA);
    if ((pilot.length && !pilot.pulses) || !data.length || !data.pulses) return false;
    if (data.symbols < 2 || __builtin_popcountl(data.symbols) != 1) return false;

    size_t data_size = (data.length * __builtin_ctzl(data.symbols) + 7) / 8;
    if (block->size !=
        TABLES + pilot.table_size + pilot.length * PILOT_ENTRY_SIZE + data.table_size + data_size)
        return false;
    const uint8_t *entry = block->body + TABLES + pilot.table_size;
    for (size_t i = 0; i < pilot.length; i++, entry += PILOT_ENTRY_SIZE)
        if (entry[0] >= pilot.symbols || !little_endian(entry + 1, 2)) return false;
    return true;
}

/* Whether a sampled or data block uses from one to eight bits of its last byte. */
static bool last_byte_is_sound(const Block *block) {
    int at = block->id == 0x11 ? 12 : block->id == 0x14 || block->id == 0x15 ? 4 : -1;
    return at < 0 || !block->count || (block->body[at] >= 1 && block->body[at] <= 8);
}

static bool rules_out_48k(const Block *block) {
    static const uint8_t computer_48k_fails[] = {0, 1, 3};
    for (size_t i = 0; i < block->count; i++)
        if (!memcmp(block->body + 1 + 3 * i, computer_48k_fails, 3)) return true;
    return false;
}

static bool check_block(const Block *block, int number, Error *error) {
    if (!zx_check_block_count(number, error)) return false;
    if (block->id == HARDWARE && rules_out_48k(block))
        return FAIL(error, ERROR_INVALID,
                    "the tape says that it needs a 128K Spectrum" ZX_ONLY_48K);
    if (block->role == UNSUPPORTED || !last_byte_is_sound(block) ||
        (block->id == GENERALISED && !generalised_is_sound(block)))
        return FAIL(error, ERROR_INVALID,
                    "block %d of the tape (TZX id $%02X) is damaged, or of a kind that cannot be "
                    "played",
                    number, block->id);
    return true;
}

bool tzx_keep_signal(const ProgramFile *file, uint8_t *kept, size_t *kept_size, size_t *used,
                     Error *error) {
    *used = *kept_size = MIN(file->size, HEADER_SIZE);
    memcpy(kept, file->bytes, *used);
    Block block;
    for (int number = 1, resume_at = 0; find_block(file, *used, &block); number++) {
        *used += 1 + block.size;
        if (number < resume_at) continue;
        if (!check_block(&block, number, error)) return false;
        /* A jump backwards, which would repeat for ever, comes to nothing. */
        if (block.id == JUMP) resume_at = number + (int16_t)little_endian(block.body, 2);
        if (block.role == PLAYS || (block.role == PLAYS_UNLESS_EMPTY && block.count)) {
            memcpy(kept + *kept_size, block.body - 1, 1 + block.size);
            *kept_size += 1 + block.size;
        }
    }
    return true;
}
