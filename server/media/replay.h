/* Finds loops in the pictures and keeps their packets, so that flicker is encoded only once.
 *
 * A loop starts at an anchor: a picture that decoders also put aside in a spare reference frame.
 * Its last packet copies that frame back, and none of its packets alters the entropy tables. So a
 * decoder ends each round in exactly the state that it began in, and the same packets are right
 * again. Pictures are recognised by 64-bit hashes. */
#pragma once

#include "server/media/blocks.h"
#include "server/media/vp8.h"

typedef struct Replay Replay;

/* What to do with a picture. */
typedef enum {
    PLAN_ENCODE, /* as usual, from the last picture */
    PLAN_ANCHOR, /* the same, and make it the anchor */
    PLAN_RECORD, /* from the last picture, leaving the entropy tables alone */
    PLAN_CLOSE,  /* likewise, but from the anchor, which it equals */
    PLAN_REPLAY, /* send a kept packet */
    PLAN_LEAVE,  /* encode from the anchor: libvpx never saw the pictures that were replayed */
} Plan;

/* The grid must outlive the Replay. */
Replay *replay_new(BlockGrid *grid);
void replay_free(Replay *replay);

/* Every change of the grid goes to one of these two. A key frame ends any loop. For a plan that
 * starts from the anchor, the grid's changed blocks become those that differ from the anchor. */
void replay_note_key_frame(Replay *replay);
Plan replay_plan(Replay *replay);

/* After PLAN_REPLAY. */
Vp8Packet replay_next_packet(Replay *replay);
/* After any other plan: the packet that was made for it. */
void replay_note_packet(Replay *replay, const Vp8Packet *packet);
