#include "emu/io/riot.h"

enum { SELECTS_DIRECTION = 0x01, SELECTS_PORT_B = 0x02, SELECTS_TIMER = 0x04 };
enum { SELECTS_FLAGS = 0x01, SELECTS_RISE = 0x01, SELECTS_INTERVAL = 0x10 };
enum { PA7 = 0x80 };

/* A real timer starts anywhere. Some programs seed their random numbers from it, and fail on 0. */
enum { POWER_ON_COUNT = 0xA7 };

void riot_power_on(Riot *riot) {
    *riot = (Riot){.ports = {{.pins = 0xFF}, {.pins = 0xFF}}};
    riot_write(riot, T1024T, POWER_ON_COUNT, 0);
}

/* Port A reads its pins, which either side can pull low. */
static uint8_t port_a(const Riot *riot) {
    const RiotPort *port = &riot->ports[RIOT_PORT_A];
    return (port->output | ~port->direction) & port->pins;
}

/* Port B's outputs read back what was written. */
static uint8_t port_b(const Riot *riot) {
    const RiotPort *port = &riot->ports[RIOT_PORT_B];
    return (port->output & port->direction) | (port->pins & ~port->direction);
}

static void change_port(Riot *riot, uint8_t *part, uint8_t value) {
    bool was_high = port_a(riot) & PA7;
    *part = value;
    bool is_high = port_a(riot) & PA7;
    riot->pa7_flag |= is_high != was_high && is_high == riot->pa7_on_rise;
}

void riot_set_pins(Riot *riot, int port, uint8_t pins) {
    change_port(riot, &riot->ports[port].pins, pins);
}

/* Past zero, the timer counts every cycle, so that a program can tell how late it is. */
static uint8_t timer_count(const Riot *riot, Ticks cycle) {
    Ticks left = riot->timer_expires - cycle - 1;
    return left < 0 ? left : left >> riot->interval_shift;
}

uint8_t riot_peek(const Riot *riot, uint16_t address, Ticks cycle) {
    if (address & SELECTS_TIMER) {
        if (!(address & SELECTS_FLAGS)) return timer_count(riot, cycle);
        return (cycle >= riot->timer_expires) * TIMINT_TIMER | riot->pa7_flag * TIMINT_PA7;
    }
    bool is_b = address & SELECTS_PORT_B;
    if (address & SELECTS_DIRECTION) return riot->ports[is_b].direction;
    return is_b ? port_b(riot) : port_a(riot);
}

/* Clearing the flag puts the timer back on its prescaler, which has kept its phase. */
static void resume_interval(Riot *riot, uint8_t count, Ticks cycle) {
    Ticks intervals_past = (cycle - riot->timer_expires) >> riot->interval_shift;
    riot->timer_expires += (intervals_past + 1 + count) << riot->interval_shift;
}

uint8_t riot_read(Riot *riot, uint16_t address, Ticks cycle) {
    uint8_t value = riot_peek(riot, address, cycle);
    if (!(address & SELECTS_TIMER)) return value;
    if (address & SELECTS_FLAGS)
        riot->pa7_flag = false;
    else if (cycle > riot->timer_expires)
        resume_interval(riot, value, cycle);
    return value;
}

void riot_write(Riot *riot, uint16_t address, uint8_t value, Ticks cycle) {
    static const uint8_t interval_shifts[] = {0, 3, 6, 10};
    if (!(address & SELECTS_TIMER)) {
        RiotPort *port = &riot->ports[!!(address & SELECTS_PORT_B)];
        change_port(riot, address & SELECTS_DIRECTION ? &port->direction : &port->output, value);
    } else if (address & SELECTS_INTERVAL) {
        riot->interval_shift = interval_shifts[address % 4];
        riot->timer_expires = cycle + 1 + (value << riot->interval_shift);
    } else {
        riot->pa7_on_rise = address & SELECTS_RISE;
    }
}
