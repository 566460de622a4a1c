/* PPUSTATUS and the NMI. Programs poll the register thousands of times a frame, so it is worked
 * out from the times of its flags, and the chip catches up only when one might have changed. */
#include "emu/video/ppu/internal.h"

/* The CPU samples /NMI one dot after its access, and so two dots before its next. */
enum { NMI_SAMPLE_AFTER = 1, NMI_SAMPLE_BEFORE = 2 };

/* Dots from the pixel or the comparison that sets each flag until it is set. */
enum { SPRITE0_HIT_DELAY = 3, OVERFLOW_DELAY = 2 };

void ppu_schedule_vblank(Ppu *ppu) {
    ppu->vblank_start = ppu->line_start + PPU_DOTS_PER_LINE + DOT_FLAGS + 1;
    ppu->vblank_end =
        ppu->vblank_start + (ppu->prerender_line - PPU_HEIGHT - 1) * PPU_DOTS_PER_LINE;
    ppu->vblank_was_read = false;
    if (ppu->control & PPUCTRL_NMI) ppu->nmi_at = ppu->vblank_start;
}

static void withdraw_unsampled_nmi(Ppu *ppu, Ticks time) {
    if (ppu->nmi_at > time - NMI_SAMPLE_BEFORE) ppu->nmi_at = NEVER;
}

void ppu_set_nmi_enabled(Ppu *ppu, bool enabled) {
    Ticks sampled = ppu->now + NMI_SAMPLE_AFTER;
    if (!enabled)
        withdraw_unsampled_nmi(ppu, ppu->now);
    else if (!ppu->vblank_was_read && sampled < ppu->vblank_end)
        ppu->nmi_at = MIN(ppu->nmi_at, MAX(sampled, ppu->vblank_start));
}

void ppu_flag_overflow(Ppu *ppu, int dot) {
    if (ppu->overflow_at != NEVER) return;
    ppu->overflow_at = ppu->line_start + dot + OVERFLOW_DELAY;
    ppu->report.log->fields[PPU_LOG_OVERFLOW] = true;
    ppu->report.log->fields[PPU_LOG_OVERFLOW_LINE] = ppu->line;
}

void ppu_flag_sprite0_hit(Ppu *ppu, int dot) {
    ppu->sprite0_hit_at = ppu->line_start + dot + SPRITE0_HIT_DELAY;
    ppu->report.log->fields[PPU_LOG_SPRITE0_HIT_LINE] = ppu->line;
}

uint8_t ppu_status_at(const Ppu *ppu, Ticks time) {
    bool vblank = !ppu->vblank_was_read && ppu->vblank_start <= time && time < ppu->vblank_end;
    Ticks end = time + READ_DOTS;
    return vblank * PPUSTATUS_VBLANK | (ppu->sprite0_hit_at <= end) * PPUSTATUS_SPRITE0_HIT |
           (ppu->overflow_at <= end) * PPUSTATUS_OVERFLOW;
}

static Ticks start_of_line(const Ppu *ppu, int line) {
    return ppu->line_start + (line - ppu->line) * PPU_DOTS_PER_LINE;
}

static Ticks earliest_sprite_flag(Ppu *ppu) {
    if (!ppu_rendering_enabled(ppu)) return start_of_line(ppu, PPU_HEIGHT);
    if (ppu->now < ppu->unsettled_until || ppu->corrupt_row) return ppu->now;
    bool may_hit = ppu->sprite0_hit_at > ppu->now, may_overflow = ppu->overflow_at > ppu->now;
    if (may_hit && ppu->sprite0_hit_at != NEVER) return ppu->now;
    if (may_overflow && ppu->overflow_at != NEVER) return ppu->now;

    const PpuSpriteIndex *index = ppu_sprite_index(ppu);
    const PpuSpriteUnit *first = &ppu->units[0];
    if (ppu->dot < DOT_SPRITE_FETCH) {
        if (may_overflow && index->count[ppu->line] >= PPU_SPRITE_LIMIT) return ppu->now;
        if (may_hit && ppu->unit0_is_sprite0 && (first->low | first->high))
            return ppu->now + (ppu->units_start_late ? 0 : MIN(first->delay, PPU_WIDTH - ppu->dot));
    }
    int line = ppu->line + 1;
    while (line < PPU_HEIGHT && !(may_hit && index->wanted[line - 1] & 1) &&
           !(may_overflow && index->count[line] >= PPU_SPRITE_LIMIT))
        line++;
    return start_of_line(ppu, line);
}

/* The earliest that a read could start and find something other than one that starts at `time`. */
static Ticks earliest_change(Ppu *ppu, Ticks time) {
    if (ppu->line < PPU_HEIGHT) return earliest_sprite_flag(ppu) - READ_DOTS;
    if (time < ppu->vblank_start) return ppu->vblank_start - 1;
    if (time < ppu->vblank_end) return ppu->vblank_end - READ_DOTS;
    return ppu->line_start + PPU_DOTS_PER_LINE - 1 - READ_DOTS;
}

uint8_t ppu_read_status(Ppu *ppu, Ticks time) {
    if (time < ppu->status_steady_until) return ppu_status_at(ppu, time);
    ppu_run(ppu, time + READ_DOTS);
    uint8_t status = ppu_status_at(ppu, time);
    /* A read on the dot before vblank keeps the flag from being set at all. */
    if (time >= ppu->vblank_start - 1) {
        ppu->vblank_was_read = true;
        withdraw_unsampled_nmi(ppu, time);
    }
    ppu->status_steady_until = earliest_change(ppu, time);
    return status;
}
