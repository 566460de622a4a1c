/* The SG-1000, and the Master System that grew out of it. See docs/sg1000.md and docs/sms.md. */
#pragma once

#include "emu/system.h"

extern const System sg1000_system, sms_system;
