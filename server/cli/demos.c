#include <stdio.h>
#include <stdlib.h>

#include "emu/demos/demo.h"
#include "emu/system.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"

static void print_demo(const Program *program) {
    const DemoManifest *demo = program->demo;
    printf("%s  %s  %s\n", program->name, program->system->id, demo->title);
    for (int i = 0; i < demo->parameter_count; i++) {
        const DemoParameter *parameter = &demo->parameters[i];
        printf("    %s=%d  (%d to %d)  %s\n", parameter->name, demo->defaults.parameters[i],
               parameter->min, parameter->max, parameter->description);
    }
}

int demos_main(int argc, char **argv) {
    const Syntax syntax = {
        .usage = "Usage: flickerd demos\n"
                 "Lists each demo's id, system and title, with its parameters indented below.",
        .options = (const Option[]){{0}},
    };
    Error error;
    if (!options_parse(&syntax, argc, argv, NULL, &error)) return report_error(&error);

    char id[PROGRAM_NAME_SIZE];
    for (int i = 0; demo_id_at(i, id); i++) {
        Program *program = demo_load(id, &(LoadOptions){0}, &error);
        if (!program) return report_error(&error);
        print_demo(program);
        program_free(program);
    }
    return EXIT_SUCCESS;
}
