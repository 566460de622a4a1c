/* The Z80, compiled against the consoles' bus. */
#include "emu/machines/sega/console.h"

enum { Z80_M1_WAITS = 0, VDP_DRIVES_NMI = false };

typedef Sega Console;
#define console_reacts_to_read(sega, address) false
#define console_write_to_rom sega_write_to_rom
#define console_in sega_in
#define console_out sega_out
#define console_in_steady_until sega_in_steady_until

#include "emu/machines/tms_board/cpu.h"

void sega_run(Sega *sega, Ticks deadline) {
    tms_board_run(sega, deadline);
}
