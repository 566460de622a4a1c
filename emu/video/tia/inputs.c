/* Reads: the collision latches, the paddles' capacitors and the triggers. */
#include "emu/video/tia/internal.h"

void tia_set_trigger(Tia *tia, int player, bool held) {
    TiaInputs *inputs = &tia->inputs;
    inputs->trigger_held[player] = held;
    inputs->trigger_latched[player] |= held && tia->registers[VBLANK] & VBLANK_LATCH_TRIGGERS;
}

void tia_control_inputs(Tia *tia, uint8_t vblank, Ticks now) {
    TiaInputs *inputs = &tia->inputs;
    if (tia->registers[VBLANK] & VBLANK_DUMP_PADDLES) inputs->dump_ended = now;
    for (int player = 0; player < TIA_PLAYER_COUNT; player++)
        inputs->trigger_latched[player] =
            vblank & VBLANK_LATCH_TRIGGERS &&
            (inputs->trigger_latched[player] || inputs->trigger_held[player]);
}

static uint8_t read_latches(const Tia *tia, uint8_t address, Ticks now) {
    const TiaInputs *inputs = &tia->inputs;
    switch (address) {
    case CXM0P ... CXPPMM: return tia->collisions >> 2 * address << 6;
    case INPT0 ... INPT3:
        if (tia->registers[VBLANK] & VBLANK_DUMP_PADDLES) return 0;
        return now - inputs->dump_ended >= inputs->charge_clocks[address - INPT0] ? TIA_D7 : 0;
    case INPT4 ... INPT5: {
        int player = address - INPT4;
        return inputs->trigger_held[player] || inputs->trigger_latched[player] ? 0 : TIA_D7;
    }
    default: return 0;
    }
}

uint8_t tia_read(Tia *tia, uint8_t address, Ticks now) {
    address %= TIA_READ_ADDRESSES;
    if (address <= CXPPMM) tia_paint(tia, tia_reach(tia, now));
    return read_latches(tia, address, now);
}

/* A frame ends with everything painted, so the latches are up to date between frames. */
uint8_t tia_peek(const Tia *tia, uint8_t address, Ticks now) {
    return read_latches(tia, address % TIA_READ_ADDRESSES, now);
}
