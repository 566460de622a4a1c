/* The MOS 6526 complex interface adapter: two ports, two timers, a clock and a shift register.
 *
 * Sources: the 6526 data sheet; Wolfgang Lorenz, "A Software Model of the CIA6526", for the delays.
 * Not modelled: anything driving the CNT, SP and FLAG pins; the 6526A's earlier interrupt. */
#pragma once

#include "emu/io/cia_clock.h"
#include "emu/io/interrupt_line.h"

enum {
    CIA_PRA,
    CIA_PRB,
    CIA_DDRA,
    CIA_DDRB,
    CIA_TA_LO,
    CIA_TA_HI,
    CIA_TB_LO,
    CIA_TB_HI,
    CIA_TOD_10THS,
    CIA_TOD_SEC,
    CIA_TOD_MIN,
    CIA_TOD_HR,
    CIA_SDR,
    CIA_ICR,
    CIA_CRA,
    CIA_CRB,
    CIA_REGISTERS,
};

enum { CIA_TA = 0x01, CIA_TB = 0x02, CIA_ALRM = 0x04, CIA_SP = 0x08, CIA_IR = 0x80 }; /* CIA_ICR */

enum { /* CIA_CRA and CIA_CRB */
       CIA_START = 0x01,
       CIA_PBON = 0x02,
       CIA_TOGGLE = 0x04,
       CIA_ONE_SHOT = 0x08,
       CIA_LOAD = 0x10,
       CIA_COUNT_CNT = 0x20,
       CIA_CRA_SP_OUT = 0x40,
       CIA_CRA_50_HZ = 0x80,
       CIA_CRB_COUNT_TA = 0x40,
       CIA_CRB_ALARM = 0x80,
};

typedef struct {
    uint16_t counter, latch;
    uint8_t control;
    /* Signals on their way through the timer: bit n was raised n cycles ago. */
    uint8_t count, load;
    bool was_one_shot;
    bool toggle, pulse; /* its two outputs */
} CiaTimer;

typedef struct {
    Ticks cycle; /* how many have been run */
    uint8_t data[2], direction[2];
    CiaTimer timers[2];

    uint8_t flags, mask;
    bool interrupting_next;
    Ticks acknowledged_at;
    InterruptLine irq;

    uint8_t serial_data, serial_edges_left;
    bool serial_waiting;

    CiaClock clock;
    int mains_period;
    Ticks next_mains_pulse;
} Cia;

/* `mains_period` is the cycles from one pulse on the TOD pin to the next. */
void cia_power_on(Cia *cia, int mains_period);

/* Runs the cycles before `until`. */
void cia_run(Cia *cia, Ticks until);

/* A port reads as what the chip drives; whoever wires it up pulls further bits low. */
uint8_t cia_read(Cia *cia, int address, Ticks cycle);
void cia_write(Cia *cia, int address, uint8_t value, Ticks cycle);

/* The levels that the chip puts on port 0 (A) or 1 (B). Inputs are pulled up. */
uint8_t cia_port(const Cia *cia, int port);

/* A forecast, good until a register is touched: IRQ, if it is high, stays so before this cycle. */
Ticks cia_next_interrupt(const Cia *cia);
