/* The built-in demos. Each is an ordinary ROM that carries a manifest: its title, its parameters,
 * and the two blocks of RAM through which it and the host talk (docs/demos.md). */
#pragma once

#include <stdint.h>

#include "emu/formats/program.h"
#include "emu/sprites/override.h"

enum { DEMO_MAX_PARAMETERS = 8 };

/* All that a user can change on a running machine. */
typedef struct {
    Policy policy;
    uint8_t parameters[DEMO_MAX_PARAMETERS]; /* a demo's, in its manifest's order */
    ObjectTable objects;                     /* an upload's, if its author has described one */
} Settings;

typedef struct {
    const char *name, *description;
    uint8_t min, max;
} DemoParameter;

/* The strings lead into Program.bytes. */
struct DemoManifest {
    const char *title, *summary;
    int parameter_count;
    DemoParameter parameters[DEMO_MAX_PARAMETERS];
    Settings defaults;
    size_t defaults_offset; /* where Program.bytes keeps them, laid out like the settings block */

    /* Host to program, before every frame: mode, step, pinned, then the parameters. */
    uint16_t settings_address;
    /* Program to host, read before every frame: see declaration.h. */
    uint16_t declaration_address;
};

/* The id of the nth demo, written to `id`; false past the last. */
bool demo_id_at(int index, char id[PROGRAM_NAME_SIZE]);

Program *demo_load(const char *id, const LoadOptions *options, Error *error);
