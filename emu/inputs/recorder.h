/* Acts on a machine and logs what it did. Each is the machine_ function of the same name. */
#pragma once

#include "emu/inputs/event_log.h"

/* Starts the log afresh, from the settings and controls that the machine powers on with. */
void record_power_cycle(EventLog *log, Machine *machine, const Program *program);

void record_press_reset(EventLog *log, Machine *machine);
void record_configure(EventLog *log, Machine *machine, const Settings *settings);
void record_set_controls(EventLog *log, Machine *machine, const Controls *controls);
bool record_poke(EventLog *log, Machine *machine, uint16_t address, const uint8_t *bytes,
                 size_t size, Error *error);
