/* ZEXDOC and ZEXALL: CP/M programs that print a line for each group of instructions. */
#include <stdlib.h>
#include <string.h>

#include "emu/util.h"
#include "tests/conformance/judge.h"
#include "tests/conformance/z80_board.h"

enum { EXIT = 0, SYSTEM_CALL = 5, TOP_OF_MEMORY = 6, PROGRAM_START = 0x100 };
enum { PRINT_STRING = 9, HALT = 0x76 };

static bool string_has(const Z80Board *board, const char *word) {
    const uint8_t *start = board->memory + board->cpu.de;
    const uint8_t *end = memchr(start, '$', ADDRESS_SPACE_SIZE - board->cpu.de);
    return end && memmem(start, end - start, word, strlen(word));
}

void judge_z80_cpm(const Trial *trial) {
    const Ticks max_cycles = 60LL * 1000 * 1000 * 1000;
    Z80Board *board = allocate(sizeof *board);
    Z80 *cpu = &board->cpu;
    memcpy(board->memory + PROGRAM_START, trial->file.bytes,
           MIN(trial->file.size, ADDRESS_SPACE_SIZE - PROGRAM_START));
    board->memory[EXIT] = board->memory[SYSTEM_CALL] = HALT;
    /* The address of the top of memory, $C9C9, doubles as the RET after the HALT. */
    board->memory[TOP_OF_MEMORY] = board->memory[TOP_OF_MEMORY + 1] = 0xC9;
    *cpu = z80_powered_on();
    cpu->pc = PROGRAM_START;

    int passed = 0, failed = 0;
    for (;; cpu->halted = false) {
        z80_board_run(board, max_cycles);
        if (!cpu->halted || cpu->pc != SYSTEM_CALL + 1) break;
        if ((uint8_t)cpu->bc != PRINT_STRING) continue;
        passed += string_has(board, "OK");
        failed += string_has(board, "ERROR");
    }
    conclude(trial, cpu->pc == EXIT + 1 && !failed && passed == row_number(trial->row, "groups", 0),
             "%d groups OK and %d in error, after %lld T-states", passed, failed,
             (long long)board->cycle);
    free(board);
}
