/* Writes. Each first runs whatever still has to be drawn with the old value. */
#include "emu/util.h"
#include "emu/video/tia/internal.h"

/* Clocks between the end of a write and its effect. All are shorter than the CPU's next cycle. */
static const uint8_t delays[TIA_WRITE_ADDRESSES] = {
    [VBLANK] = 1, [REFP0] = 1, [REFP1] = 1, [GRP0] = 1, [GRP1] = 1,  [ENAM0] = 1,
    [ENAM1] = 1,  [ENABL] = 1, [PF0] = 2,   [PF1] = 2,  [PF2] = 2,   [HMP0] = 2,
    [HMP1] = 2,   [HMM0] = 2,  [HMM1] = 2,  [HMBL] = 2, [HMCLR] = 2,
};

enum { RSYNC_DELAY = 3 };

static void show(Tia *tia, int slot, uint8_t graphics, int clock) {
    if (graphics == tia->objects[slot].graphics) return;
    tia_run_object(tia, slot, clock);
    tia->objects[slot].graphics = graphics;
}

static void update_player(Tia *tia, int player, int clock) {
    const uint8_t *registers = tia->registers + player;
    uint8_t bits = registers[VDELP0] & VDEL_ON ? tia->old_graphics[player] : registers[GRP0];
    show(tia, TIA_P0 + player, registers[REFP0] & REFP_ON ? bits : reverse_bits(bits), clock);
}

static void update_missile(Tia *tia, int player, int clock) {
    const uint8_t *registers = tia->registers + player;
    bool enabled = registers[ENAM0] & ENABLE_ON && !(registers[RESMP0] & RESMP_ON);
    show(tia, TIA_M0 + player, enabled ? 0xFF : 0, clock);
}

static void update_ball(Tia *tia, int clock) {
    uint8_t enabl = tia->registers[VDELBL] & VDEL_ON ? tia->old_enabl : tia->registers[ENABL];
    show(tia, TIA_BL, enabl & ENABLE_ON ? 0xFF : 0, clock);
}

/* Writing one player's graphics is what moves the other's, and the ball, through their delay. */
static void pass_delayed_graphics(Tia *tia, int written, int clock) {
    int other = !written;
    tia->old_graphics[other] = tia->registers[GRP0 + other];
    if (tia->registers[VDELP0 + other] & VDEL_ON) update_player(tia, other, clock);
    if (written == TIA_P0) return;
    tia->old_enabl = tia->registers[ENABL];
    update_ball(tia, clock);
}

/* What has to see the register's old value. */
static void before_change(Tia *tia, uint8_t address, uint8_t value, int clock, Ticks now) {
    switch (address) {
    case VSYNC: tia_set_vsync(tia, value, now); break;
    case VBLANK:
        tia_control_inputs(tia, value, now);
        tia_paint(tia, clock);
        break;
    case COLUP0 ... CTRLPF: tia_paint(tia, clock); break;
    case HMP0 ... HMBL: tia_run_motion(tia, clock); break;
    case RESMP0 ... RESMP1:
        if (tia->registers[address] & RESMP_ON) tia_centre_missile(tia, address - RESMP0, clock);
        break;
    }
}

static void after_change(Tia *tia, uint8_t address, uint8_t value, int clock) {
    switch (address) {
    case NUSIZ0 ... NUSIZ1: tia_set_nusiz(tia, address - NUSIZ0, value, clock); break;
    case CTRLPF:
        tia_run_object(tia, TIA_BL, clock);
        tia->objects[TIA_BL].size = value >> WIDTH_SHIFT & 3;
        tia_update_playfield(tia, clock);
        break;
    case PF0 ... PF2: tia_update_playfield(tia, clock); break;
    case REFP0 ... REFP1: update_player(tia, address - REFP0, clock); break;
    case GRP0 ... GRP1: update_player(tia, address - GRP0, clock); break;
    case VDELP0 ... VDELP1: update_player(tia, address - VDELP0, clock); break;
    case ENAM0 ... ENAM1: update_missile(tia, address - ENAM0, clock); break;
    case RESMP0 ... RESMP1: update_missile(tia, address - RESMP0, clock); break;
    case ENABL:
    case VDELBL: update_ball(tia, clock); break;
    }
}

/* What any write does, whatever its value. */
static void strobe(Tia *tia, uint8_t address, int clock) {
    switch (address) {
    case RSYNC: tia_end_line(tia, MIN(clock + RSYNC_DELAY, TIA_LINE_CLOCKS)); break;
    case RESP0 ... RESBL: tia_reset_object(tia, address - RESP0, clock); break;
    case GRP0 ... GRP1: pass_delayed_graphics(tia, address - GRP0, clock); break;
    case HMOVE: tia_strobe_hmove(tia, clock); break;
    case HMCLR:
        tia_run_motion(tia, clock);
        memset(&tia->registers[HMP0], 0, TIA_OBJECT_COUNT);
        break;
    case CXCLR:
        tia_paint(tia, clock);
        tia->collisions = 0;
        break;
    }
}

void tia_write(Tia *tia, uint8_t address, uint8_t value, Ticks now) {
    address %= TIA_WRITE_ADDRESSES;
    int clock = tia_reach(tia, now + delays[address]);
    tia_report_write(tia, address, value, clock);
    if (value != tia->registers[address]) {
        before_change(tia, address, value, clock, now);
        tia->registers[address] = value;
        after_change(tia, address, value, clock);
    }
    strobe(tia, address, clock);
}
