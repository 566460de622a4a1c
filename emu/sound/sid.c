#include "emu/sound/sid.h"

#include <stdbool.h>

enum { PHASE_MASK = 0xFFFFFF, PHASE_TOP = 0x800000, NOISE_CLOCK = 0x080000, NOISE_MASK = 0x7FFFFF };
enum { RATE_COUNTER_RANGE = 0x8000, BUS_FADES_AFTER = 0x2000 };

/* Cycles for each step of the envelope: the data sheet's attack times over 256 steps. */
static const uint16_t rate_periods[16] = {9,   32,  63,   95,   149,  220,   267,   313,
                                          392, 977, 1954, 3126, 3907, 11720, 19532, 31251};

void sid_power_on(Sid *sid) {
    *sid = (Sid){0};
    for (int voice = 0; voice < SID_VOICES; voice++)
        sid->voices[voice].noise = NOISE_MASK;
}

static void run_oscillator(SidVoice *voice, const uint8_t *registers, Ticks cycles) {
    if (registers[SID_CONTROL] & SID_TEST) {
        voice->phase = 0;
        return;
    }
    uint64_t end = voice->phase + cycles * (registers[SID_FREQ_LO] | registers[SID_FREQ_HI] << 8);
    /* The noise register shifts whenever one bit of the phase rises. Its nearer tap is 18 places
     * in, so that many new bits can be made at once. */
    uint64_t shifts =
        (end + NOISE_CLOCK) / (2 * NOISE_CLOCK) - (voice->phase + NOISE_CLOCK) / (2 * NOISE_CLOCK);
    while (shifts) {
        int count = shifts < 18 ? shifts : 18;
        uint32_t fed = (voice->noise ^ voice->noise << 5) & NOISE_MASK;
        voice->noise = (voice->noise << count | fed >> (23 - count)) & NOISE_MASK;
        shifts -= count;
    }
    voice->phase = end & PHASE_MASK;
}

/* Decay and release take more and more periods for a step, to imitate an exponential. */
static int slowing_at(uint8_t level) {
    return level > 93 ? 1 : level > 54 ? 2 : level > 26 ? 4 : level > 14 ? 8 : level > 6 ? 16 : 30;
}

static void run_envelope(SidVoice *voice, const uint8_t *registers, Ticks cycles) {
    bool gated = registers[SID_CONTROL] & SID_GATE;
    int sustain = gated ? (registers[SID_SUSTAIN_RELEASE] >> 4) * 0x11 : 0;
    for (;;) {
        uint8_t rates = registers[gated ? SID_ATTACK_DECAY : SID_SUSTAIN_RELEASE];
        int period = rate_periods[voice->attacking ? rates >> 4 : rates & 0x0F];
        /* The counter is compared for equality, so after a change of rate it may go right round. */
        int wait = (period - voice->rate_counter - 1 + RATE_COUNTER_RANGE) % RATE_COUNTER_RANGE + 1;
        if (cycles < wait) break;
        cycles -= wait;
        voice->rate_counter = 0;
        if (voice->attacking) {
            voice->attacking = voice->level != 0xFF && ++voice->level != 0xFF;
            voice->slowing = 0;
        } else if (voice->level == sustain || !voice->level) {
            cycles %= period;
        } else if (++voice->slowing >= slowing_at(voice->level)) {
            voice->slowing = 0;
            voice->level--;
        }
    }
    voice->rate_counter = (voice->rate_counter + cycles) % RATE_COUNTER_RANGE;
}

static void run_voice(Sid *sid, int number, Ticks until) {
    SidVoice *voice = &sid->voices[number];
    const uint8_t *registers = &sid->registers[number * SID_VOICE_REGISTERS];
    if (until <= voice->cycle) return;
    run_oscillator(voice, registers, until - voice->cycle);
    run_envelope(voice, registers, until - voice->cycle);
    voice->cycle = until;
}

void sid_run(Sid *sid, Ticks until) {
    for (int number = 0; number < SID_VOICES; number++)
        run_voice(sid, number, until);
}

static unsigned noise_output(uint32_t noise) {
    static const uint8_t taps[8] = {20, 18, 14, 11, 9, 5, 2, 0};
    unsigned output = 0;
    for (int i = 0; i < 8; i++)
        output = output << 1 | (noise >> taps[i] & 1);
    return output << 4;
}

/* Twelve bits. Waveforms that are selected together are ANDed. */
static unsigned waveform(const Sid *sid, int number) {
    const SidVoice *voice = &sid->voices[number];
    const uint8_t *registers = &sid->registers[number * SID_VOICE_REGISTERS];
    uint8_t control = registers[SID_CONTROL];
    unsigned output = control >= SID_TRIANGLE ? 0xFFF : 0, ramp = voice->phase >> 12;
    if (control & SID_TRIANGLE) {
        uint32_t ring = sid->voices[(number + SID_VOICES - 1) % SID_VOICES].phase;
        bool falling = (voice->phase ^ (control & SID_RING_MOD ? ~ring : 0)) & PHASE_TOP;
        output &= (falling ? ~voice->phase : voice->phase) >> 11;
    }
    if (control & SID_SAWTOOTH) output &= ramp;
    unsigned width = registers[SID_PW_LO] | (registers[SID_PW_HI] & 0x0F) << 8;
    if (control & SID_PULSE && !(control & SID_TEST) && ramp < width) output = 0;
    if (control & SID_NOISE) output &= noise_output(voice->noise);
    return output;
}

uint8_t sid_read(Sid *sid, int address, Ticks cycle) {
    sid_run(sid, cycle + 1);
    switch (address % SID_ADDRESSES) {
    case SID_POTX:
    case SID_POTY: return 0xFF;
    case SID_OSC3: return waveform(sid, 2) >> 4;
    case SID_ENV3: return sid->voices[2].level;
    default: return cycle - sid->written_at < BUS_FADES_AFTER ? sid->last_written : 0;
    }
}

void sid_write(Sid *sid, int address, uint8_t value, Ticks cycle) {
    address %= SID_ADDRESSES;
    int number = address / SID_VOICE_REGISTERS;
    if (number < SID_VOICES) {
        run_voice(sid, number, cycle + 1);
        if (address % SID_VOICE_REGISTERS == SID_CONTROL &&
            (value ^ sid->registers[address]) & SID_GATE)
            sid->voices[number].attacking = value & SID_GATE;
    }
    sid->registers[address] = sid->last_written = value;
    sid->written_at = cycle;
}
