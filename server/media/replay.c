#include "server/media/replay.h"

#include <stdlib.h>
#include <string.h>

#include "emu/util.h"

enum {
    MAX_STEPS = 256, /* so the longest loop is this many changes */
    MAX_PATCHES = 896,
    MAX_PACKET_BYTES = 128 << 10,
    MAX_STEP_PATCHES = MAX_PATCHES / 2, /* a loop has two steps or more */
};

typedef uint64_t Hash;

/* What a packet leaves in one block of the decoder's picture. */
typedef struct {
    Hash hash;
    Block block;
    Macroblock samples;
} Patch;

typedef struct {
    Hash shown, change;
    const Patch *patches;
    int patch_count;
    Vp8Packet packet;
} Step;

typedef struct {
    Hash hash;             /* of the decoder's samples; 0 if no kept packet has touched them */
    const Patch *replayed; /* those samples, if libvpx does not have them */
} BlockState;

struct Replay {
    const BlockGrid *grid;
    BlockState *blocks;
    Hash shown;  /* the decoder's whole picture: all the blocks' hashes, combined */
    Hash change; /* the grid's latest, unless that is too large to keep */
    bool ahead;
    Hash recent_changes[MAX_STEPS];
    int oldest_change;

    int step_count, patch_count;
    size_t byte_count;
    Step steps[MAX_STEPS];
    Patch patches[MAX_PATCHES];
    uint8_t bytes[MAX_PACKET_BYTES];
};

Replay *replay_new(const BlockGrid *grid) {
    Replay *replay = allocate(sizeof *replay);
    replay->grid = grid;
    replay->blocks = allocate(sizeof(BlockState) * grid_size(grid));
    return replay;
}

void replay_free(Replay *replay) {
    free(replay->blocks);
    free(replay);
}

/* Folding the whole product lets every bit of the word reach every bit of the hash. */
static Hash hash_word(Hash hash, uint64_t word) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    __uint128_t product = (__uint128_t)((hash + golden_ratio) ^ word) * golden_ratio;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static Hash hash_words(Hash hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)bytes + at, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

static Hash hash_place(const BlockGrid *grid, Block block) {
    return hash_word(0, grid_index(grid, block));
}

static Hash hash_change(const BlockGrid *grid) {
    Hash change = 0;
    for (int i = 0; i < grid->changed_count; i++) {
        Block block = grid->changed[i];
        Hash hash = hash_place(grid, block);
        for (int line = 0; line < BLOCK_SIDE; line++)
            hash = hash_words(hash, grid_line(grid, block, line), sizeof(Pixel) * BLOCK_SIDE);
        change ^= hash;
    }
    return change;
}

static void set_block(Replay *replay, Block block, BlockState state) {
    BlockState *current = &replay->blocks[grid_index(replay->grid, block)];
    replay->shown ^= current->hash ^ state.hash;
    *current = state;
}

static bool change_is_small(const Replay *replay) {
    return replay->grid->changed_count <= MAX_STEP_PATCHES;
}

bool replay_find(Replay *replay, Vp8Packet *packet) {
    if (!change_is_small(replay)) return false;
    replay->change = hash_change(replay->grid);
    for (const Step *step = replay->steps; step < replay->steps + replay->step_count; step++) {
        if (step->shown != replay->shown || step->change != replay->change) continue;
        for (const Patch *patch = step->patches; patch < step->patches + step->patch_count; patch++)
            set_block(replay, patch->block, (BlockState){patch->hash, patch});
        replay->ahead = true;
        *packet = step->packet;
        return true;
    }
    return false;
}

bool replay_is_ahead(const Replay *replay) {
    return replay->ahead;
}

void replay_catch_up(Replay *replay, vpx_image_t *reference) {
    for (int i = 0; i < grid_size(replay->grid); i++) {
        const Patch *patch = replay->blocks[i].replayed;
        if (patch) yuv_write_block(reference, patch->block, &patch->samples);
        replay->blocks[i].replayed = NULL;
    }
    replay->ahead = false;
}

bool replay_change_repeats(Replay *replay) {
    if (!change_is_small(replay)) return false;
    bool seen = false;
    for (int i = 0; i < MAX_STEPS; i++)
        seen |= replay->recent_changes[i] == replay->change;
    replay->recent_changes[replay->oldest_change] = replay->change;
    replay->oldest_change = (replay->oldest_change + 1) % MAX_STEPS;
    return seen;
}

void replay_forget(Replay *replay) {
    if (replay->step_count == 0) return;
    memset(replay->blocks, 0, sizeof(BlockState) * grid_size(replay->grid));
    replay->shown = 0;
    replay->ahead = false;
    replay->step_count = replay->patch_count = 0;
    replay->byte_count = 0;
}

void replay_keep(Replay *replay, const Vp8Packet *packet, const vpx_image_t *decoded) {
    const BlockGrid *grid = replay->grid;
    if (replay->step_count == MAX_STEPS ||
        replay->patch_count + grid->changed_count > MAX_PATCHES ||
        replay->byte_count + packet->size > MAX_PACKET_BYTES) {
        replay_forget(replay);
        return;
    }
    uint8_t *bytes = memcpy(replay->bytes + replay->byte_count, packet->bytes, packet->size);
    replay->byte_count += packet->size;
    replay->steps[replay->step_count++] = (Step){
        .shown = replay->shown,
        .change = replay->change,
        .patches = replay->patches + replay->patch_count,
        .patch_count = grid->changed_count,
        .packet = {.bytes = bytes, .size = packet->size},
    };
    for (int i = 0; i < grid->changed_count; i++) {
        Patch *patch = &replay->patches[replay->patch_count++];
        patch->block = grid->changed[i];
        yuv_read_block(decoded, patch->block, &patch->samples);
        patch->hash =
            hash_words(hash_place(grid, patch->block), &patch->samples, sizeof patch->samples);
        set_block(replay, patch->block, (BlockState){.hash = patch->hash});
    }
}
