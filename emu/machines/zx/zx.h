/* The 48K ZX Spectrum. */
#pragma once

#include "emu/system.h"

extern const System zx_system;
