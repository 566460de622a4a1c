/* The ColecoVision console (docs/coleco.md). */
#pragma once

#include "emu/system.h"

extern const System coleco_system;
