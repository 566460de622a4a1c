/* The Atari 2600, or Video Computer System. */
#pragma once

#include "emu/system.h"

extern const System atari2600_system;
