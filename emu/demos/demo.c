#include "emu/demos/demo.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "emu/embedded.h"
#include "emu/system.h"
#include "emu/util.h"

/* Each is named ID.SYSTEM. */
extern const EmbeddedFile demo_roms[];

static const char manifest_magic[] = "flickerd demo\1";

/* Past the end it yields zeros and empty strings, so that one check at the end is enough. */
typedef struct {
    const uint8_t *next, *end;
    bool overran;
} Reader;

static uint8_t read_byte(Reader *reader) {
    reader->overran |= reader->next == reader->end;
    return reader->overran ? 0 : *reader->next++;
}

static uint16_t read_address(Reader *reader) {
    uint8_t low = read_byte(reader);
    return low | read_byte(reader) << 8;
}

static const char *read_string(Reader *reader) {
    const char *string = (const char *)reader->next;
    while (read_byte(reader)) {
    }
    return reader->overran ? "" : string;
}

static bool read_manifest(const Program *program, DemoManifest *demo) {
    const uint8_t *magic =
        memmem(program->bytes, program->size, manifest_magic, strlen(manifest_magic));
    if (!magic) return false;
    Reader reader = {.next = magic + strlen(manifest_magic), .end = program->bytes + program->size};
    demo->settings_address = read_address(&reader);
    demo->declaration_address = read_address(&reader);
    demo->title = read_string(&reader);
    demo->summary = read_string(&reader);

    for (const char *name; *(name = read_string(&reader));) {
        if (demo->parameter_count == DEMO_MAX_PARAMETERS) return false;
        DemoParameter *parameter = &demo->parameters[demo->parameter_count++];
        parameter->name = name;
        parameter->description = read_string(&reader);
        parameter->min = read_byte(&reader);
        parameter->max = read_byte(&reader);
    }

    demo->defaults_offset = reader.next - program->bytes;
    demo->defaults.policy.mode = read_byte(&reader);
    demo->defaults.policy.step = read_byte(&reader);
    demo->defaults.policy.pinned = read_byte(&reader);
    for (int i = 0; i < demo->parameter_count; i++)
        demo->defaults.parameters[i] = read_byte(&reader);
    return !reader.overran;
}

bool demo_id_at(int index, char id[PROGRAM_NAME_SIZE]) {
    for (int i = 0; i <= index; i++)
        if (!demo_roms[i].name) return false;
    const char *name = demo_roms[index].name;
    snprintf(id, PROGRAM_NAME_SIZE, "%.*s", (int)strcspn(name, "."), name);
    return true;
}

/* Writes the demo's id, as we spell it, to `id`. */
static const EmbeddedFile *find_rom(const char *typed, char id[PROGRAM_NAME_SIZE], Error *error) {
    char ids[400] = "";
    for (int i = 0; demo_id_at(i, id); i++) {
        if (!strcasecmp(id, typed)) return &demo_roms[i];
        name_list_append(ids, sizeof ids, id);
    }
    return FAIL_NULL(error, ERROR_NOT_FOUND, "unknown demo \"%.40s\"; choose from %s", typed, ids);
}

Program *demo_load(const char *id, const LoadOptions *options, Error *error) {
    char name[PROGRAM_NAME_SIZE];
    const EmbeddedFile *rom = find_rom(id, name, error);
    if (!rom) return NULL;

    const char *system = strchr(rom->name, '.') + 1;
    LoadOptions chosen = options ? *options : (LoadOptions){0};
    if (chosen.system && strcasecmp(chosen.system, system) != 0)
        return FAIL_NULL(error, ERROR_INVALID, "the demo %s runs only on the system \"%s\"", name,
                         system);
    if (chosen.mapper || chosen.entry)
        return FAIL_NULL(error, ERROR_INVALID, "\"%s\" applies to files, not to demos",
                         chosen.mapper ? "mapper" : "entry");
    chosen.system = system;

    ProgramFile file = {.name = name, .bytes = rom->bytes, .size = rom->size};
    Program *program = program_load(&file, &chosen, error);
    if (!program) return NULL;
    program->demo = allocate(sizeof *program->demo);
    if (read_manifest(program, program->demo)) return program;
    program_free(program);
    return FAIL_NULL(error, ERROR_INTERNAL, "the demo %s has no valid manifest", name);
}
