/* The Commodore 64. */
#pragma once

#include "emu/system.h"

extern const System c64_system;
