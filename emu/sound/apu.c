#include "emu/sound/apu.h"

#include "emu/util.h"

enum { CHANNEL_CONTROL = 0, CHANNEL_LENGTH = 3, CHANNEL_REGISTERS = 4 };

/* The frame counter's sequence. It raises its IRQ on each of its last three cycles. */
enum { STEP_MIDDLE, STEP_IRQ, STEP_LAST_CLOCK, STEP_WRAP };

static Ticks time_of_step(const Apu *apu, int step) {
    static const int cycles[2][2][STEP_WRAP + 1] = {
        {{14913, 29828, 29829, 29830}, {14913, 37280, 37281, 37282}},
        {{16627, 33252, 33253, 33254}, {16627, 41564, 41565, 41566}},
    };
    return apu->sequence_start + cycles[apu->pal][apu->five_step][step];
}

void apu_power_on(Apu *apu, Region region) {
    *apu = (Apu){.pal = region == REGION_PAL, .last_half_frame = -NEVER};
    apu_dmc_power_on(&apu->dmc, apu->pal);
    apu->restart_at = apu->frame_irq_since = NEVER;
}

void apu_reset(Apu *apu, Ticks cycle) {
    apu_write(apu, cycle, APU_STATUS, 0);
    apu->frame_control &= ~APU_FRAME_NO_IRQ;
    apu->restart_at = apu_get_cycle_from(cycle + 1);
    apu->frame_flag_until = 0;
    apu->frame_irq_since = NEVER;
}

static void clock_half_frame(Apu *apu, Ticks cycle) {
    if (cycle - apu->last_half_frame <= 2) return; /* a restart coincides with the sequence's own */
    apu->last_half_frame = cycle;
    for (ApuChannel *channel = apu->channels; channel < apu->channels + APU_TONE_CHANNELS;
         channel++)
        if (channel->length && !channel->halted) channel->length--;
}

/* Inhibiting the IRQ does not keep the flag from showing for two cycles. */
static void raise_frame_irq(Apu *apu, Ticks cycle) {
    if (apu->frame_control & APU_FRAME_NO_IRQ) {
        apu->frame_flag_until = time_of_step(apu, STEP_WRAP);
    } else {
        apu->frame_flag_until = NEVER;
        apu->frame_irq_since = MIN(apu->frame_irq_since, cycle);
    }
}

static void take_step(Apu *apu, Ticks cycle) {
    if (apu->step != STEP_MIDDLE && !apu->five_step) raise_frame_irq(apu, cycle);
    if (apu->step == STEP_MIDDLE || apu->step == STEP_LAST_CLOCK) clock_half_frame(apu, cycle);
    if (apu->step++ == STEP_WRAP) {
        apu->step = STEP_MIDDLE;
        apu->sequence_start = cycle;
    }
}

static void restart_sequence(Apu *apu) {
    apu->sequence_start = apu->restart_at;
    apu->restart_at = NEVER;
    apu->step = STEP_MIDDLE;
    apu->five_step = apu->frame_control & APU_FRAME_FIVE_STEP;
    if (apu->five_step) clock_half_frame(apu, apu->sequence_start);
}

static void run_frame_counter(Apu *apu, Ticks cycle) {
    for (Ticks step_at; MIN(step_at = time_of_step(apu, apu->step), apu->restart_at) <= cycle;)
        if (step_at <= apu->restart_at)
            take_step(apu, step_at);
        else
            restart_sequence(apu);
}

void apu_run(Apu *apu, Ticks cycle) {
    run_frame_counter(apu, cycle);
    apu_dmc_run(&apu->dmc, cycle);
}

/* A write lands after a clock in the next cycle, and a length is lost if that clock counted. */
static void write_channel(Apu *apu, Ticks cycle, int index, int offset, uint8_t value) {
    static const uint8_t lengths[32] = {10, 254, 20,  2,  40, 4,  80, 6,  160, 8,  60,
                                        10, 14,  12,  26, 14, 12, 16, 24, 18,  48, 20,
                                        96, 22,  192, 24, 72, 26, 16, 28, 32,  30};
    ApuChannel *channel = &apu->channels[index];
    uint8_t length_before = channel->length;
    run_frame_counter(apu, cycle + 1);
    if (offset == CHANNEL_CONTROL) channel->halted = value & (index == APU_TRIANGLE ? 0x80 : 0x20);
    if (offset == CHANNEL_LENGTH && channel->enabled && channel->length == length_before)
        channel->length = lengths[value >> 3];
}

static void write_status(Apu *apu, Ticks cycle, uint8_t value) {
    for (int i = 0; i < APU_TONE_CHANNELS; i++) {
        apu->channels[i].enabled = value >> i & 1;
        if (!apu->channels[i].enabled) apu->channels[i].length = 0;
    }
    apu_dmc_enable(&apu->dmc, cycle, value & APU_STATUS_DMC);
}

static void write_frame_counter(Apu *apu, Ticks cycle, uint8_t value) {
    apu->frame_control = value;
    apu->restart_at = apu_get_cycle_from(cycle + 3);
    if (value & APU_FRAME_NO_IRQ) {
        apu->frame_flag_until = 0;
        apu->frame_irq_since = NEVER;
    }
}

void apu_write(Apu *apu, Ticks cycle, int offset, uint8_t value) {
    apu_run(apu, cycle);
    if (offset < APU_DMC)
        write_channel(apu, cycle, offset / CHANNEL_REGISTERS, offset % CHANNEL_REGISTERS, value);
    else if (offset < APU_DMC_END)
        apu_dmc_write(&apu->dmc, offset - APU_DMC, value);
    else if (offset == APU_STATUS)
        write_status(apu, cycle, value);
    else if (offset == APU_FRAME_COUNTER)
        write_frame_counter(apu, cycle, value);
}

uint8_t apu_peek_status(const Apu *apu, Ticks cycle) {
    uint8_t status = (apu->dmc.bytes_left > 0) * APU_STATUS_DMC |
                     (cycle < apu->frame_flag_until) * APU_STATUS_FRAME_IRQ |
                     (apu->dmc.irq_since != NEVER) * APU_STATUS_DMC_IRQ;
    for (int i = 0; i < APU_TONE_CHANNELS; i++)
        status |= (apu->channels[i].length > 0) << i;
    return status;
}

uint8_t apu_read_status(Apu *apu, Ticks cycle) {
    apu_run(apu, cycle);
    uint8_t status = apu_peek_status(apu, cycle);
    apu->frame_flag_until = MIN(apu->frame_flag_until, apu_get_cycle_from(cycle + 1));
    apu->frame_irq_since = NEVER;
    return status;
}

Ticks apu_irq_since(const Apu *apu) {
    return MIN(apu->frame_irq_since, apu->dmc.irq_since);
}

Ticks apu_earliest_irq(const Apu *apu) {
    if (apu->frame_control & APU_FRAME_NO_IRQ) return NEVER;
    return MIN(apu->five_step ? NEVER : time_of_step(apu, MAX(apu->step, STEP_IRQ)),
               apu->restart_at);
}
