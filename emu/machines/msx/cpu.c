/* The Z80, compiled against the MSX's bus. */
#include "emu/machines/msx/computer.h"

enum { Z80_M1_WAITS = 1, VDP_DRIVES_NMI = false };

typedef Msx Console;
#define console_reacts_to_read(msx, address) false
#define console_write_to_rom msx_write_to_rom
#define console_in msx_in
#define console_out msx_out
#define console_in_steady_until msx_in_steady_until

#include "emu/machines/tms_board/cpu.h"

void msx_run(Msx *msx, Ticks deadline) {
    tms_board_run(msx, deadline);
}
