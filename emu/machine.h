/* One running machine of any system: the frame loop that streaming, capture and the tests share.
 * It is deterministic, allocates only in machine_new, and is used by one thread at a time. */
#pragma once

#include "emu/settings.h"
#include "emu/system.h"

typedef struct Machine Machine;

/* At power-on: frame 0, with a blank picture. The program must outlive the machine. */
Machine *machine_new(const Program *program, const Settings *settings);
void machine_free(Machine *machine);

/* Back to frame 0 with the same settings. */
void machine_power_cycle(Machine *machine);
/* The console's own reset button: RAM stays, and frame numbers go on. */
void machine_press_reset(Machine *machine);

/* Shows in the next frame if the chip applies it, and within two if a demo does. */
void machine_configure(Machine *machine, const Settings *settings);
Settings machine_settings(const Machine *machine);
/* A button or key that is pressed and released between two frames is still held for one. */
void machine_set_controls(Machine *machine, const Controls *controls);
Controls machine_controls(const Machine *machine);
void machine_hold_buttons(Machine *machine, int player, uint32_t buttons);

const Frame *machine_run_frame(Machine *machine);
/* The last finished frame. */
const Frame *machine_frame(const Machine *machine);

/* `address + size` must be within ADDRESS_SPACE_SIZE. A poke writes all of its bytes or, if any
 * is not RAM, none. */
void machine_peek(const Machine *machine, uint16_t address, uint8_t *bytes, size_t size);
bool machine_poke(Machine *machine, uint16_t address, const uint8_t *bytes, size_t size,
                  Error *error);
bool machine_check_span(long address, long size, Error *error);

bool machine_jammed(const Machine *machine, uint16_t *address);
/* What the program has reached for that we do not emulate, or NULL. */
const char *machine_needs(const Machine *machine);

/* A snapshot holds no pointers and fits any machine of the same program. It leaves out the
 * picture, which is whole again after the next frame. */
size_t machine_snapshot_size(const Machine *machine);
void machine_save(const Machine *machine, void *snapshot);
void machine_restore(Machine *machine, const void *snapshot);
