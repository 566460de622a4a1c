#include "emu/io/cia.h"

#include "emu/util.h"

enum { TIMER_A, TIMER_B };

/* Stages of CiaTimer.count and CiaTimer.load. */
enum { COUNT_ASKED = 0x03, COUNT_CASCADED = 0x02, COUNT_NEXT = 0x04, COUNT_NOW = 0x08 };
enum { COUNT_STEADILY = 0x0F, LOAD_ASKED = 0x01, LOAD_NOW = 0x02, LOAD_DONE = 0x04 };

enum { EDGES_PER_BYTE = 16 };

void cia_power_on(Cia *cia, int mains_period) {
    *cia = (Cia){
        .timers = {{.counter = 0xFFFF, .latch = 0xFFFF}, {.counter = 0xFFFF, .latch = 0xFFFF}},
        .irq = INTERRUPT_LINE_IDLE,
        .clock = cia_clock_powered_on(),
        .mains_period = mains_period,
        .next_mains_pulse = mains_period,
    };
}

static bool counts_cycles(const Cia *cia, int which) {
    uint8_t inputs = which == TIMER_A ? CIA_COUNT_CNT : CIA_COUNT_CNT | CIA_CRB_COUNT_TA;
    return (cia->timers[which].control & (CIA_START | inputs)) == CIA_START;
}

/* Returns whether it underflows. That is seen one count ahead, and the reload swallows that count,
 * so a timer that counts cycles never reads 0. */
static bool step_timer(Cia *cia, int which) {
    CiaTimer *timer = &cia->timers[which];
    if (timer->count & COUNT_NOW) timer->counter--;
    bool underflows = timer->pulse = !timer->counter && timer->count & COUNT_NEXT;
    if (underflows) {
        timer->toggle = !timer->toggle;
        timer->load |= LOAD_NOW;
        if (timer->control & CIA_ONE_SHOT || timer->was_one_shot) {
            timer->control &= ~CIA_START;
            timer->count = 0;
        }
    }
    if (timer->load & LOAD_NOW) {
        timer->counter = timer->latch;
        timer->count &= ~COUNT_NEXT;
    }
    timer->count = (timer->count << 1 | counts_cycles(cia, which)) & COUNT_STEADILY;
    timer->load = timer->load << 1 & (LOAD_NOW | LOAD_DONE);
    timer->was_one_shot = timer->control & CIA_ONE_SHOT;
    return underflows;
}

static void shift_serial(Cia *cia) {
    if (cia->serial_edges_left && !--cia->serial_edges_left) cia->flags |= CIA_SP;
    if (!cia->serial_edges_left && cia->serial_waiting) {
        cia->serial_edges_left = EDGES_PER_BYTE - 1;
        cia->serial_waiting = false;
    }
}

static bool has_new_interrupt(const Cia *cia) {
    return cia->flags & cia->mask && !interrupt_line_is_low(&cia->irq);
}

static bool is_about_to_interrupt(const Cia *cia) {
    return cia->interrupting_next || has_new_interrupt(cia);
}

static void step(Cia *cia) {
    if (cia->interrupting_next) interrupt_line_drive(&cia->irq, true, cia->cycle);
    if (step_timer(cia, TIMER_A)) {
        cia->flags |= CIA_TA;
        CiaTimer *b = &cia->timers[TIMER_B];
        if (b->control & CIA_START && b->control & CIA_CRB_COUNT_TA) b->count |= COUNT_CASCADED;
        if (cia->timers[TIMER_A].control & CIA_CRA_SP_OUT) shift_serial(cia);
    }
    bool b_underflows = step_timer(cia, TIMER_B);
    if (b_underflows) cia->flags |= CIA_TB;
    if (cia->cycle == cia->next_mains_pulse) {
        cia->next_mains_pulse += cia->mains_period;
        if (cia_clock_pulse(&cia->clock, cia->timers[TIMER_A].control & CIA_CRA_50_HZ))
            cia->flags |= CIA_ALRM;
    }
    cia->interrupting_next = has_new_interrupt(cia);
    /* A fault of the 6526: just after a read, timer B interrupts but its flag is lost. */
    if (b_underflows && cia->acknowledged_at == cia->cycle - 1) cia->flags &= ~CIA_TB;
    cia->cycle++;
}

/* For how many cycles the timer will do no more than count down, or stand. */
static Ticks quiet_cycles(const Cia *cia, int which) {
    const CiaTimer *timer = &cia->timers[which];
    bool counting = counts_cycles(cia, which);
    if (timer->load || timer->count != (counting ? COUNT_STEADILY : 0) ||
        timer->was_one_shot != !!(timer->control & CIA_ONE_SHOT))
        return 0;
    return counting ? MAX(timer->counter - 1, 0) : NEVER;
}

void cia_run(Cia *cia, Ticks until) {
    while (cia->cycle < until) {
        Ticks a = quiet_cycles(cia, TIMER_A), b = quiet_cycles(cia, TIMER_B);
        Ticks quiet = MIN(MIN(a, b), MIN(until, cia->next_mains_pulse) - cia->cycle);
        if (!quiet || is_about_to_interrupt(cia)) {
            step(cia);
            continue;
        }
        for (int which = TIMER_A; which <= TIMER_B; which++)
            if (cia->timers[which].count) cia->timers[which].counter -= quiet;
        cia->cycle += quiet;
    }
}

Ticks cia_next_interrupt(const Cia *cia) {
    if (is_about_to_interrupt(cia)) return cia->cycle;
    bool cascades = cia->mask & CIA_TB && cia->timers[TIMER_B].control & CIA_CRB_COUNT_TA;
    Ticks a = cia->mask & (CIA_TA | CIA_SP) || cascades ? quiet_cycles(cia, TIMER_A) : NEVER;
    Ticks b = cia->mask & CIA_TB ? quiet_cycles(cia, TIMER_B) : NEVER;
    return MIN(cia->cycle + MIN(a, b), cia->mask & CIA_ALRM ? cia->next_mains_pulse : NEVER);
}

uint8_t cia_port(const Cia *cia, int port) {
    uint8_t levels = cia->data[port] | ~cia->direction[port];
    for (int which = TIMER_A; port == 1 && which <= TIMER_B; which++) {
        const CiaTimer *timer = &cia->timers[which];
        uint8_t pin = 0x40 << which;
        bool high = timer->control & CIA_TOGGLE ? timer->toggle : timer->pulse;
        if (timer->control & CIA_PBON) levels = (levels & ~pin) | high * pin;
    }
    return levels;
}

static uint8_t acknowledge(Cia *cia, Ticks cycle) {
    uint8_t value = cia->flags | interrupt_line_is_low(&cia->irq) * CIA_IR;
    cia->flags = 0;
    cia->acknowledged_at = cycle;
    cia->interrupting_next = false;
    interrupt_line_drive(&cia->irq, false, cycle + 1);
    return value;
}

uint8_t cia_read(Cia *cia, int address, Ticks cycle) {
    cia_run(cia, cycle + 1);
    switch (address %= CIA_REGISTERS) {
    case CIA_PRA:
    case CIA_PRB: return cia_port(cia, address - CIA_PRA);
    case CIA_DDRA:
    case CIA_DDRB: return cia->direction[address - CIA_DDRA];
    case CIA_TA_LO ... CIA_TB_HI:
        return cia->timers[(address - CIA_TA_LO) / 2].counter >> address % 2 * 8;
    case CIA_TOD_10THS ... CIA_TOD_HR: return cia_clock_read(&cia->clock, address - CIA_TOD_10THS);
    case CIA_SDR: return cia->serial_data;
    case CIA_ICR: return acknowledge(cia, cycle);
    default: return cia->timers[address - CIA_CRA].control;
    }
}

static void write_latch(CiaTimer *timer, bool high, uint8_t value) {
    timer->latch = high ? (timer->latch & 0x00FF) | value << 8 : (timer->latch & 0xFF00) | value;
    if (timer->load & LOAD_DONE) timer->counter = timer->latch;
    if (high && !(timer->control & CIA_START)) timer->load |= LOAD_ASKED;
}

static void write_control(Cia *cia, int which, uint8_t value) {
    CiaTimer *timer = &cia->timers[which];
    if (value & ~timer->control & CIA_START) timer->toggle = true;
    if (which == TIMER_A && (value ^ timer->control) & CIA_CRA_SP_OUT)
        cia->serial_edges_left = cia->serial_waiting = 0;
    if (value & CIA_LOAD) timer->load |= LOAD_ASKED;
    timer->control = value & ~CIA_LOAD;
    timer->count = (timer->count & ~COUNT_ASKED) | counts_cycles(cia, which) * COUNT_ASKED;
}

void cia_write(Cia *cia, int address, uint8_t value, Ticks cycle) {
    cia_run(cia, cycle + 1);
    switch (address %= CIA_REGISTERS) {
    case CIA_PRA:
    case CIA_PRB: cia->data[address - CIA_PRA] = value; break;
    case CIA_DDRA:
    case CIA_DDRB: cia->direction[address - CIA_DDRA] = value; break;
    case CIA_TA_LO ... CIA_TB_HI:
        write_latch(&cia->timers[(address - CIA_TA_LO) / 2], address % 2, value);
        break;
    case CIA_TOD_10THS ... CIA_TOD_HR:
        if (cia_clock_write(&cia->clock, address - CIA_TOD_10THS, value,
                            cia->timers[TIMER_B].control & CIA_CRB_ALARM))
            cia->flags |= CIA_ALRM;
        break;
    case CIA_SDR:
        cia->serial_data = value;
        cia->serial_waiting = true;
        break;
    case CIA_ICR:
        cia->mask = (value & CIA_IR ? cia->mask | value : cia->mask & ~value) & 0x1F;
        break;
    default: write_control(cia, address - CIA_CRA, value);
    }
}
