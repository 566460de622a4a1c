/* Address line 12, by whose rises the MMC3 counts lines. */
#include "emu/video/ppu/internal.h"

/* The MMC3 wants three CPU cycles of low. The longest gap within the background's fetches, from
 * one line to the next, is nine dots. */
enum { SHORTEST_REPORTED_LOW = 10 };

enum { LINE_FETCHES = 32, PREFETCHES = 2 };

static void rise(Ppu *ppu, Ticks time) {
    if (time - ppu->a12_low_since >= SHORTEST_REPORTED_LOW)
        ppu->memory.a12_rose(ppu->memory.watcher, time);
    ppu->a12_low_since = NEVER;
}

/* While the chip is not rendering, the bus carries `v`. */
void ppu_a12_follow_address(Ppu *ppu) {
    if (!ppu->memory.a12_rose || ppu_is_rendering(ppu)) return;
    Ticks time = ppu->line_start + ppu->dot;
    if (ppu->v & PPU_A12)
        rise(ppu, time);
    else
        ppu->a12_low_since = MIN(ppu->a12_low_since, time);
}

/* `count` fetches in a row from the upper table: only the first in the span can be reported. */
static void follow_run(Ppu *ppu, int from, int to, int start, int count) {
    int first_rise = start + FETCH_PATTERN_DOT;
    int first = fetches_before(from, first_rise, count),
        end = fetches_before(to, first_rise, count);
    if (first == end) return;
    rise(ppu, ppu->line_start + first_rise + first * DOTS_PER_FETCH + 1);
    ppu->a12_low_since = ppu->line_start + start + end * DOTS_PER_FETCH + 1;
}

void ppu_a12_follow_fetches(Ppu *ppu, int from, int to) {
    if (ppu->a12_low_since == NEVER) ppu->a12_low_since = ppu->line_start + from;
    bool upper_background = ppu->control & PPUCTRL_BACKGROUND_TABLE;
    if (upper_background) follow_run(ppu, from, to, DOT_PICTURE, LINE_FETCHES);
    if (ppu->control & PPUCTRL_TALL_SPRITES) {
        for (int i = 0; i < PPU_SPRITE_LIMIT; i++)
            if (ppu->evaluation.found[i * OAM_ENTRY_SIZE + OAM_TILE] & 1)
                follow_run(ppu, from, to, DOT_SPRITE_FETCH + i * DOTS_PER_FETCH, 1);
    } else if (ppu->control & PPUCTRL_SPRITE_TABLE) {
        follow_run(ppu, from, to, DOT_SPRITE_FETCH, PPU_SPRITE_LIMIT);
    }
    if (upper_background) follow_run(ppu, from, to, DOT_PREFETCH, PREFETCHES);
}

Ticks ppu_earliest_a12_rise(const Ppu *ppu, int count) {
    if (!ppu_rendering_enabled(ppu)) return NEVER;
    if (!ppu_is_rendering(ppu))
        return ppu->line_start + (ppu->prerender_line - ppu->line) * PPU_DOTS_PER_LINE + 1;

    /* Tall sprites can change tables at every fetch. Otherwise a line has one rise, besides the
     * one that may come with its first fetch after a pause. */
    int most_per_line = ppu->control & PPUCTRL_TALL_SPRITES ? PPU_SPRITE_LIMIT / 2 + 1 : 1;
    int whole_lines = (count - 2) / most_per_line;
    if (whole_lines > 0) return ppu->line_start + whole_lines * PPU_DOTS_PER_LINE;

    int fetch = fetches_before(ppu->dot, DOT_PICTURE + FETCH_PATTERN_DOT, PPU_DOTS_PER_LINE);
    bool upper_background = ppu->control & PPUCTRL_BACKGROUND_TABLE;
    bool background_may_rise = upper_background && (ppu->a12_low_since == NEVER ||
                                                    ppu->now - ppu->a12_low_since >=
                                                        SHORTEST_REPORTED_LOW - DOTS_PER_FETCH);
    if (!background_may_rise) fetch = MAX(fetch, LINE_FETCHES);
    return ppu->line_start + DOT_PICTURE + fetch * DOTS_PER_FETCH + FETCH_PATTERN_DOT;
}
