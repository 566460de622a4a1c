/* Remembers packets, so that flicker which repeats need not be encoded again.
 *
 * A packet that predicts from the last frame alone, and leaves the entropy tables as they were,
 * changes nothing in a decoder but its picture. So whenever the decoder shows the same samples as
 * before and the source changes in the same way, the same packet is right again. Both are
 * recognised by 64-bit hashes. */
#pragma once

#include "server/media/vp8.h"
#include "server/media/yuv.h"

typedef struct Replay Replay;

/* Each call below is about the grid's latest change. The grid must outlive the Replay. */
Replay *replay_new(const BlockGrid *grid);
void replay_free(Replay *replay);

/* Gives the packet for the change, if there is one. It then counts as sent. */
bool replay_find(Replay *replay, Vp8Packet *packet);

/* Whether packets were replayed since libvpx's last, which leaves its reference frame behind. */
bool replay_is_ahead(const Replay *replay);
/* Applies those packets to a copy of that frame. */
void replay_catch_up(Replay *replay, vpx_image_t *reference);

/* After replay_find had no packet: whether the same change came recently, and so is worth keeping.
 * Most changes in a game never come again. */
bool replay_change_repeats(Replay *replay);

/* Every packet from libvpx must be followed by one of these. Only a change that repeats can be
 * kept, and only if its packet leaves the entropy tables alone. */
void replay_keep(Replay *replay, const Vp8Packet *packet, const vpx_image_t *decoded);
void replay_forget(Replay *replay);
