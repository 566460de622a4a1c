/* The Nintendo Entertainment System, NTSC and PAL. docs/nes.md says what is modelled. */
#pragma once

#include "emu/system.h"

extern const System nes_system;
