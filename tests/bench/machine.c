/* Times our emulator alone: bench-machine ROM WARM_UP < SCRIPT. Prints JSON. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "emu/machine.h"
#include "tests/bench/trial.h"

static Machine *machine;

static void run_frame(uint8_t buttons, bool timed) {
    (void)timed;
    machine_hold_buttons(machine, 0, buttons);
    machine_run_frame(machine);
}

int main(int argc, char **argv) {
    if (argc != 3) errx(EXIT_FAILURE, "usage: bench-machine ROM WARM_UP < SCRIPT");
    ProgramFile file = {.name = argv[1]};
    file.bytes = trial_read_file(argv[1], &file.size);
    Error error;
    Program *program = program_load(&file, &(LoadOptions){0}, &error);
    if (!program) errx(EXIT_FAILURE, "%s", error.message);
    Settings settings = settings_default(program);
    machine = machine_new(program, &settings);
    printf("{\"microseconds\": %.1f}\n", trial_play(run_frame, strtol(argv[2], NULL, 10), 0));
    return EXIT_SUCCESS;
}
