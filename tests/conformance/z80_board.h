/* A Z80 by itself, on 64 KiB of RAM, that can record what it does on the bus. */
#pragma once

#include "emu/cpu/z80.h"
#include "emu/system.h"
#include "emu/ticks.h"

enum { BOARD_MAX_EVENTS = 1024 };

/* BUS_ADDRESS starts each memory cycle and each T-state of internal work. */
typedef enum { BUS_ADDRESS, BUS_READ, BUS_WRITE, BUS_IN, BUS_OUT } BusEventKind;

typedef struct {
    Ticks cycle; /* the start of the machine cycle */
    BusEventKind kind;
    uint16_t address;
    uint8_t value;
} BusEvent;

typedef struct {
    Z80 cpu;
    Ticks cycle;
    int port_value; /* what every port reads; if negative, the upper half of its address */
    bool recording;
    int event_count;
    BusEvent events[BOARD_MAX_EVENTS];
    uint8_t memory[ADDRESS_SPACE_SIZE];
} Z80Board;

/* Runs whole instructions until `end`, or until a HALT. */
void z80_board_run(Z80Board *board, Ticks end);
