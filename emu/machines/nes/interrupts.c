/* The CPU's two interrupt lines. It samples them as a cycle ends, one dot after its access. */
#include "emu/machines/nes/console.h"
#include "emu/util.h"

static Ticks dot_of_sample(const Nes *nes, Ticks cycle) {
    return nes_dot_of_cycle(nes, cycle) + 1;
}

static Ticks cycle_that_samples(const Nes *nes, Ticks dot) {
    return dot == NEVER ? NEVER : nes_cycle_of_dot(nes, dot - 1);
}

bool nes_nmi_pending(Nes *nes, Ticks cycle) {
    Ticks dot = dot_of_sample(nes, cycle);
    if (dot >= nes->frame_end) ppu_run(&nes->ppu, dot); /* DMA can carry the CPU into vblank */
    return nes->ppu.nmi_at <= dot;
}

Ticks nes_irq_since(const Nes *nes) {
    return MIN(apu_irq_since(&nes->apu), cycle_that_samples(nes, nes->cartridge_state.irq_since));
}

bool nes_irq_low(Nes *nes, Ticks cycle) {
    Ticks last_dot = dot_of_sample(nes, nes->cycle - 1);
    if (cartridge_earliest_irq(&nes->cartridge) <= last_dot) ppu_run(&nes->ppu, last_dot);
    apu_run(&nes->apu, nes->cycle - 1);
    return nes_irq_since(nes) <= cycle ||
           (nes->released_irq.since <= cycle && cycle < nes->released_irq.until);
}

Ticks nes_earliest_interrupt(const Nes *nes) {
    Ticks nmi = cycle_that_samples(nes, nes->ppu.nmi_at);
    if (nes->cpu.irq_masked) return nmi;
    Ticks mapper_irq = cycle_that_samples(nes, cartridge_earliest_irq(&nes->cartridge));
    Ticks irq = MIN(nes_irq_since(nes), apu_earliest_irq(&nes->apu));
    return MIN(nmi, MIN(irq, mapper_irq));
}
