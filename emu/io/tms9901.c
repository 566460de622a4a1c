#include "emu/io/tms9901.h"

/* P7 to P15 share their pins with INT15 down to INT7. */
enum { FIRST_SHARED_PORT = 7, SHARED_PIN_SUM = 22 };

static void set_bit(uint16_t *word, int bit, bool level) {
    *word = (*word & ~(1 << bit)) | level << bit;
}

static uint16_t count_at(const Tms9901 *chip, Ticks now) {
    if (!chip->interval) return 0;
    return chip->interval - (now - chip->loaded_at) / TMS9901_CYCLES_PER_COUNT % chip->interval;
}

static Ticks next_expiry(const Tms9901 *chip, Ticks now) {
    Ticks into_count = (now - chip->loaded_at) % TMS9901_CYCLES_PER_COUNT;
    return now - into_count + count_at(chip, now) * TMS9901_CYCLES_PER_COUNT;
}

Ticks tms9901_interrupt_at(const Tms9901 *chip, uint16_t pins) {
    /* A running timer takes the place of INT3. */
    uint16_t timer = chip->interval ? 1 << TMS9901_TIMER_LEVEL : 0;
    if (chip->enabled & ~pins & ~timer) return 0;
    return chip->enabled & timer ? chip->expires_at : NEVER;
}

static bool read_port(const Tms9901 *chip, int port, uint16_t pins) {
    if (chip->driven >> port & 1) return chip->levels >> port & 1;
    return port < FIRST_SHARED_PORT || pins >> (SHARED_PIN_SUM - port) & 1;
}

bool tms9901_read(const Tms9901 *chip, int bit, uint16_t pins, Ticks now) {
    bit &= TMS9901_BITS - 1;
    if (bit == TMS9901_CONTROL) return chip->clock_mode;
    if (bit >= TMS9901_P0) return read_port(chip, bit - TMS9901_P0, pins);
    if (!chip->clock_mode) {
        int port = SHARED_PIN_SUM - bit;
        return port < 16 ? read_port(chip, port, pins) : pins >> bit & 1;
    }
    if (bit == TMS9901_RESET_OR_REQUEST) return now >= tms9901_interrupt_at(chip, pins);
    return chip->count_read >> (bit - 1) & 1;
}

static void write_interval(Tms9901 *chip, int bit, bool level, Ticks now) {
    bool expired = chip->interval && now >= chip->expires_at;
    set_bit(&chip->interval, bit, level);
    chip->loaded_at = now;
    if (!expired) chip->expires_at = next_expiry(chip, now);
}

void tms9901_write(Tms9901 *chip, int bit, bool level, Ticks now) {
    bit &= TMS9901_BITS - 1;
    if (bit == TMS9901_CONTROL) {
        if (!chip->clock_mode) chip->count_read = count_at(chip, now);
        chip->clock_mode = level;
    } else if (bit >= TMS9901_P0) {
        set_bit(&chip->driven, bit - TMS9901_P0, true);
        set_bit(&chip->levels, bit - TMS9901_P0, level);
    } else if (!chip->clock_mode) {
        set_bit(&chip->enabled, bit, level);
        if (bit == TMS9901_TIMER_LEVEL) chip->expires_at = next_expiry(chip, now);
    } else if (bit != TMS9901_RESET_OR_REQUEST) {
        write_interval(chip, bit - 1, level, now);
    } else if (!level) {
        chip->driven = 0;
    }
}
