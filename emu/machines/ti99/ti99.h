/* The Texas Instruments TI-99/4A. */
#pragma once

#include "emu/system.h"

extern const System ti99_system;
