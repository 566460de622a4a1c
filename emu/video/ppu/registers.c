/* The eight registers, as the CPU sees them. */
#include "emu/video/ppu/internal.h"

/* Dots between a write and its effect on rendering. None passes the CPU's next access. */
enum { CONTROL_DELAY = 1, RENDERING_DELAY = 2, ADDRESS_DELAY = 3 };

enum { REFILL_DOTS = 5 };

enum { ATTRIBUTE_BITS = 0xE3, STATUS_BITS = 0xE0, COLOUR_BITS = 0x3F, ALL_BITS = 0xFF };

/* The bits that a register does not drive keep what was last on the bus. */
static uint8_t drive(Ppu *ppu, uint8_t bits, uint8_t value) {
    ppu->latch_refreshed |= bits;
    return ppu->latch = replace_bits(ppu->latch, bits, value);
}

static void step_address(Ppu *ppu) {
    if (ppu_is_rendering(ppu))
        ppu_step_both_ways(ppu);
    else
        ppu->v = (ppu->v + (ppu->control & PPUCTRL_STEP_DOWN ? 32 : 1)) & 0x7FFF;
    ppu_a12_follow_address(ppu);
}

/* A read in the CPU's very next cycle finds the last still under way, and is lost in it. */
static uint8_t read_data(Ppu *ppu) {
    if (ppu->now < ppu->refilling_until) return ppu->latch;
    ppu->refilling_until = ppu->now + REFILL_DOTS;
    uint8_t value = ppu_points_at_palettes(ppu)
                        ? drive(ppu, COLOUR_BITS, ppu_colour_at(ppu, ppu->v))
                        : drive(ppu, ALL_BITS, ppu->read_buffer);
    ppu->read_buffer = ppu_watched_read(ppu, ppu->v & 0x3FFF);
    step_address(ppu);
    return value;
}

static uint8_t oam_data(const Ppu *ppu) {
    return ppu_is_rendering(ppu) ? ppu_oam_bus(ppu) : ppu->oam[ppu->oam_address];
}

uint8_t ppu_read(Ppu *ppu, Ticks time, PpuRegister name) {
    switch (name) {
    case PPUSTATUS:
        ppu->second_write = false;
        return drive(ppu, STATUS_BITS, ppu_read_status(ppu, time));
    case OAMDATA: ppu_run(ppu, time + READ_DOTS); return drive(ppu, ALL_BITS, oam_data(ppu));
    case PPUDATA: ppu_run(ppu, time); return read_data(ppu);
    default: return ppu->latch;
    }
}

uint8_t ppu_peek(const Ppu *ppu, PpuRegister name) {
    switch (name) {
    case PPUSTATUS: return replace_bits(ppu->latch, STATUS_BITS, ppu_status_at(ppu, ppu->now));
    case OAMDATA: return oam_data(ppu);
    case PPUDATA:
        return ppu_points_at_palettes(ppu) ? ppu_colour_at(ppu, ppu->v) : ppu->read_buffer;
    default: return ppu->latch;
    }
}

/* The line being evaluated, and then the one being drawn, may differ from what OAM predicts. */
static void unsettle_sprites(Ppu *ppu) {
    ppu->unsettled_until = ppu->line_start + 3 * PPU_DOTS_PER_LINE;
    ppu->status_steady_until = 0;
}

static void write_control(Ppu *ppu, uint8_t value) {
    uint8_t changed = ppu->control ^ value;
    ppu->control ^= changed & PPUCTRL_NMI;
    if (changed & PPUCTRL_NMI) ppu_set_nmi_enabled(ppu, value & PPUCTRL_NMI);
    ppu_run(ppu, ppu->now + CONTROL_DELAY);
    ppu->control = value;
    ppu->t = replace_bits(ppu->t, V_NAMETABLE_X | V_NAMETABLE_Y, value << 10);
    if (changed & PPUCTRL_TALL_SPRITES) {
        ppu->index.current = false;
        unsettle_sprites(ppu);
    }
}

static void write_mask(Ppu *ppu, uint8_t value) {
    /* Hiding a layer acts on the output at once; starting or stopping the fetches takes longer. */
    bool enables = value & (PPUMASK_BACKGROUND | PPUMASK_SPRITES);
    if (enables != ppu_rendering_enabled(ppu)) ppu_run(ppu, ppu->now + RENDERING_DELAY);
    bool was_rendering = ppu_is_rendering(ppu), was_enabled = ppu_rendering_enabled(ppu);
    if ((ppu->mask ^ value) & (PPUMASK_GREYSCALE | PPUMASK_EMPHASIS)) ppu->inks_current = false;
    ppu->mask = value;
    if (was_enabled != ppu_rendering_enabled(ppu)) unsettle_sprites(ppu);
    if (was_rendering == ppu_is_rendering(ppu)) return;
    if (was_rendering) {
        ppu_pause_background(ppu);
        ppu_interrupt_evaluation(ppu);
        ppu_a12_follow_address(ppu);
    } else {
        ppu_resume_background(ppu);
    }
}

static void store_oam(Ppu *ppu, uint8_t address, uint8_t value) {
    ppu->oam[address] = address % OAM_ENTRY_SIZE == OAM_ATTRIBUTES ? value & ATTRIBUTE_BITS : value;
}

static void write_oam(Ppu *ppu, uint8_t value) {
    if (ppu_is_rendering(ppu)) {
        ppu->oam_address = (ppu->oam_address + OAM_ENTRY_SIZE) & -OAM_ENTRY_SIZE;
    } else {
        store_oam(ppu, ppu->oam_address++, value);
    }
    ppu->index.current = false;
    unsettle_sprites(ppu);
}

bool ppu_write_all_oam(Ppu *ppu, Ticks start, Ticks end, const uint8_t *bytes) {
    ppu_run(ppu, start);
    if (ppu->line < PPU_HEIGHT || end >= ppu->vblank_end - DOT_FLAGS - 1) return false;
    uint8_t address = ppu->oam_address;
    for (size_t i = 0; i < sizeof ppu->oam - 1; i++)
        store_oam(ppu, address++, bytes[i]);
    ppu->oam_address = address;
    ppu_write(ppu, end, OAMDATA, bytes[sizeof ppu->oam - 1]);
    return true;
}

static void write_scroll(Ppu *ppu, uint8_t value) {
    if (ppu->second_write) {
        ppu->t = replace_bits(ppu->t, V_COARSE_Y | V_FINE_Y, value >> 3 << 5 | value << 12);
    } else {
        ppu->t = replace_bits(ppu->t, V_COARSE_X, value >> 3);
        ppu->fine_x = value & 7;
    }
    ppu->second_write = !ppu->second_write;
}

static void write_address(Ppu *ppu, uint8_t value) {
    if (ppu->second_write) {
        ppu->t = replace_bits(ppu->t, 0x00FF, value);
        ppu_run(ppu, ppu->now + ADDRESS_DELAY);
        ppu->v = ppu->t;
        ppu_a12_follow_address(ppu);
    } else {
        ppu->t = replace_bits(ppu->t, 0xFF00, (value & 0x3F) << 8);
    }
    ppu->second_write = !ppu->second_write;
}

static void write_data(Ppu *ppu, uint8_t value) {
    if (ppu_points_at_palettes(ppu)) {
        uint8_t *entry = &ppu->palettes[ppu_palette_index(ppu->v)];
        if (*entry != (value & COLOUR_BITS)) ppu->inks_current = false;
        *entry = value & COLOUR_BITS;
    } else if (!ppu_is_rendering(ppu)) {
        uint8_t *page = ppu->memory.write[ppu->v / PPU_PAGE_SIZE % PPU_PAGE_COUNT];
        if (page) page[ppu->v % PPU_PAGE_SIZE] = value;
    }
    step_address(ppu);
}

void ppu_write(Ppu *ppu, Ticks time, PpuRegister name, uint8_t value) {
    ppu_run(ppu, time);
    drive(ppu, ALL_BITS, value);
    switch (name) {
    case PPUCTRL: write_control(ppu, value); break;
    case PPUMASK: write_mask(ppu, value); break;
    case PPUSTATUS: break;
    case OAMADDR:
        ppu->oam_address = value;
        unsettle_sprites(ppu);
        break;
    case OAMDATA: write_oam(ppu, value); break;
    case PPUSCROLL: write_scroll(ppu, value); break;
    case PPUADDR: write_address(ppu, value); break;
    case PPUDATA: write_data(ppu, value); break;
    }
}
