/* Remembers packets, so that flicker which repeats need not be encoded again.
 *
 * Our inter frames predict from the last frame alone and leave the entropy tables as they were, so
 * all that a decoder carries from one to the next is its picture. Whenever the decoder shows the
 * same samples as before and the source changes in the same way, the same packet is right again.
 * Both are recognised by 64-bit hashes. */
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

/* Notes the packet that libvpx made after replay_find had none, and the picture it decodes to. */
void replay_record(Replay *replay, const Vp8Packet *packet, const vpx_image_t *decoded);

/* For a key frame, which replaces the entropy tables that the remembered packets rely on. */
void replay_forget(Replay *replay);
