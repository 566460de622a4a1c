#include "emu/io/tape.h"

static Ticks duration(PulseRun run) {
    return (Ticks)run.length * run.count;
}

static void start_next_run(const Tape *tape, TapePosition *position, Ticks elapsed) {
    position->level ^= tape->runs[position->run++].count % 2;
    position->elapsed = elapsed;
}

bool tape_level(const Tape *tape, const TapePosition *position) {
    if (tape_has_ended(tape, position)) return position->level;
    return position->level ^ position->elapsed / tape->runs[position->run].length % 2;
}

void tape_advance(const Tape *tape, TapePosition *position, Ticks cycles) {
    position->elapsed += cycles;
    while (!tape_has_ended(tape, position)) {
        Ticks beyond = position->elapsed - duration(tape->runs[position->run]);
        if (beyond < 0) break;
        start_next_run(tape, position, beyond);
    }
}

uint32_t tape_take_pulse(const Tape *tape, TapePosition *position) {
    if (tape_has_ended(tape, position)) return 0;
    uint32_t length = tape->runs[position->run].length;
    tape_advance(tape, position, length - position->elapsed % length);
    return length;
}

bool tape_pass_tone(const Tape *tape, TapePosition *position, uint32_t shortest, uint32_t longest,
                    int count) {
    for (Ticks heard = 0; !tape_has_ended(tape, position); start_next_run(tape, position, 0)) {
        PulseRun run = tape->runs[position->run];
        bool in_tune = run.length >= shortest && run.length <= longest;
        if (!in_tune && heard >= count) return true;
        heard = in_tune ? heard + run.count - position->elapsed / run.length : 0;
    }
    return false;
}
