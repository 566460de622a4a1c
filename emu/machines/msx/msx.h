/* The MSX1 home computer (docs/msx.md). */
#pragma once

#include "emu/system.h"

extern const System msx_system;
