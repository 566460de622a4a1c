/* The ZX Spectrum's keyboard, with some of the Spectrum+'s keys that close two contacts, and the
 * Kempston joystick interface.
 *
 * Sources: the ZX Spectrum BASIC manual, "IN and OUT".
 * Not modelled: the phantom key that three real ones can make. */
#pragma once

#include "emu/controls.h"

enum { ZX_KEYBOARD_ROWS = 8, ZX_KEYBOARD_COLUMNS = 5, KEMPSTON_BUTTON_BITS = 0x1F };

extern const char *const zx_keys[];
extern const char *const kempston_buttons[]; /* in the order of the port's bits */

typedef struct {
    uint8_t rows[ZX_KEYBOARD_ROWS]; /* a bit for each closed contact */
} ZxKeyboard;

ZxKeyboard zx_keyboard_holding(const KeySet *keys);

/* Each low bit of `selector` picks a row. A key that is down in any of them reads as a low bit. */
uint8_t zx_keyboard_read(const ZxKeyboard *keyboard, uint8_t selector);
