#include "server/media/replay.h"

#include <stdlib.h>
#include <string.h>

#include "emu/util.h"

enum { MAX_LOOP_STEPS = 1024, MAX_LOOP_BYTES = 448 << 10 };

typedef uint64_t Hash;

typedef struct {
    Hash transition;
    uint32_t offset, size; /* of its packet, in Replay.bytes */
} Step;

struct Replay {
    BlockGrid *grid;
    Hash *blocks, *anchor_blocks;
    Hash picture; /* all the blocks' hashes, combined */

    /* From one picture to the next. Pictures alone recur by chance, as under `shuffle`. */
    Hash transition, anchor_transition;
    Hash recent[MAX_LOOP_STEPS];
    int oldest_recent;

    Plan plan; /* the latest */
    int step_count, next_step;
    uint32_t byte_count;
    Step steps[MAX_LOOP_STEPS];
    uint8_t bytes[MAX_LOOP_BYTES];
};

Replay *replay_new(BlockGrid *grid) {
    Replay *replay = allocate(sizeof *replay);
    replay->grid = grid;
    replay->blocks = allocate(sizeof(Hash) * grid_size(grid));
    replay->anchor_blocks = allocate(sizeof(Hash) * grid_size(grid));
    return replay;
}

void replay_free(Replay *replay) {
    free(replay->blocks);
    free(replay->anchor_blocks);
    free(replay);
}

/* Folding the whole product lets every bit of the word reach every bit of the hash. */
static Hash hash_word(Hash hash, uint64_t word) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    __uint128_t product = (__uint128_t)((hash + golden_ratio) ^ word) * golden_ratio;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static Hash hash_block(const BlockGrid *grid, Block block) {
    Hash hash = hash_word(0, grid_index(grid, block));
    for (int line = 0; line < BLOCK_SIDE; line++) {
        uint64_t halves[2];
        memcpy(halves, grid_line(grid, block, line), sizeof halves);
        hash = hash_word(hash_word(hash, halves[0]), halves[1]);
    }
    return hash;
}

static void hash_changes(Replay *replay) {
    const BlockGrid *grid = replay->grid;
    Hash before = replay->picture;
    for (int i = 0; i < grid->changed_count; i++) {
        Hash *hash = &replay->blocks[grid_index(grid, grid->changed[i])];
        replay->picture ^= *hash;
        *hash = hash_block(grid, grid->changed[i]);
        replay->picture ^= *hash;
    }
    replay->transition = hash_word(hash_word(0, before), replay->picture);
}

/* Adds the latest transition to the recent ones, and says whether it was among them. */
static bool transition_recurs(Replay *replay) {
    bool found = false;
    for (int i = 0; i < MAX_LOOP_STEPS && !found; i++)
        found = replay->recent[i] == replay->transition;
    replay->recent[replay->oldest_recent] = replay->transition;
    replay->oldest_recent = (replay->oldest_recent + 1) % MAX_LOOP_STEPS;
    return found;
}

static Plan choose_plan(const Replay *replay, bool recurs) {
    switch (replay->plan) {
    case PLAN_ANCHOR:
    case PLAN_RECORD:
        if (replay->transition == replay->anchor_transition) return PLAN_CLOSE;
        return recurs ? PLAN_RECORD : PLAN_ENCODE;
    case PLAN_CLOSE:
    case PLAN_REPLAY:
        return replay->transition == replay->steps[replay->next_step].transition ? PLAN_REPLAY
                                                                                 : PLAN_LEAVE;
    default: return recurs ? PLAN_ANCHOR : PLAN_ENCODE;
    }
}

static void set_anchor(Replay *replay) {
    memcpy(replay->anchor_blocks, replay->blocks, sizeof(Hash) * grid_size(replay->grid));
    replay->anchor_transition = replay->transition;
    replay->step_count = replay->next_step = 0;
    replay->byte_count = 0;
}

static void compare_with_anchor(Replay *replay) {
    BlockGrid *grid = replay->grid;
    grid->changed_count = 0;
    for (int i = 0; i < grid_size(grid); i++)
        if (replay->blocks[i] != replay->anchor_blocks[i])
            grid->changed[grid->changed_count++] = (Block){i % grid->columns, i / grid->columns};
}

void replay_note_key_frame(Replay *replay) {
    hash_changes(replay);
    replay->plan = PLAN_ENCODE;
}

Plan replay_plan(Replay *replay) {
    hash_changes(replay);
    Plan plan = replay->plan = choose_plan(replay, transition_recurs(replay));
    if (plan == PLAN_ANCHOR) set_anchor(replay);
    if (plan == PLAN_CLOSE || plan == PLAN_LEAVE) compare_with_anchor(replay);
    return plan;
}

Vp8Packet replay_next_packet(Replay *replay) {
    const Step *step = &replay->steps[replay->next_step];
    replay->next_step = (replay->next_step + 1) % replay->step_count;
    return (Vp8Packet){.bytes = replay->bytes + step->offset, .size = step->size};
}

void replay_note_packet(Replay *replay, const Vp8Packet *packet) {
    if (replay->plan != PLAN_RECORD && replay->plan != PLAN_CLOSE) return;
    if (replay->step_count == MAX_LOOP_STEPS ||
        replay->byte_count + packet->size > MAX_LOOP_BYTES) {
        replay->plan = PLAN_ENCODE;
        return;
    }
    replay->steps[replay->step_count++] =
        (Step){replay->transition, replay->byte_count, packet->size};
    memcpy(replay->bytes + replay->byte_count, packet->bytes, packet->size);
    replay->byte_count += packet->size;
}
