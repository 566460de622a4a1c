#include "server/capture/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/options.h"

enum { DEFAULT_FRAMES = 60 };

/* Keeping only the last of two would quietly capture something else than was asked for. */
static bool set_once(const char **field, const char *what, const char *value, Error *error) {
    if (*field) return FAIL(error, ERROR_INVALID, "%s is given twice; a capture takes one", what);
    *field = value;
    return true;
}

#define TAKE_TEXT(function, field, what)                                                           \
    static bool function(void *request, const char *value, Error *error) {                         \
        return set_once(&((CaptureRequest *)request)->field, what, value, error);                  \
    }

TAKE_TEXT(take_file, file, "FILE")
TAKE_TEXT(take_demo, demo, "--demo")
TAKE_TEXT(take_system, load.system, "--system")
TAKE_TEXT(take_region, load.region, "--region")
TAKE_TEXT(take_mapper, load.mapper, "--mapper")
TAKE_TEXT(take_entry, load.entry, "--entry")
TAKE_TEXT(take_firmware, firmware, "--firmware")
TAKE_TEXT(take_policy, policy, "--policy")

static bool take_skip(void *request, const char *value, Error *error) {
    return parse_integer("--skip", value, 0, CAPTURE_MAX_FRAMES, &((CaptureRequest *)request)->skip,
                         error);
}

static bool take_frames(void *request, const char *value, Error *error) {
    return parse_integer("--frames", value, 0, CAPTURE_MAX_FRAMES,
                         &((CaptureRequest *)request)->frames, error);
}

static bool take_parameter(void *settings, const char *value, Error *error) {
    CaptureRequest *request = settings;
    if (request->parameter_count == CAPTURE_MAX_PARAMETERS)
        return FAIL(error, ERROR_LIMIT, "--param can be given at most %d times",
                    CAPTURE_MAX_PARAMETERS);
    request->parameters[request->parameter_count++] = value;
    return true;
}

static bool add_output(CaptureRequest *request, const OutputKind *kind, const char *value,
                       Error *error) {
    if (request->output_count == CAPTURE_MAX_OUTPUTS)
        return FAIL(error, ERROR_LIMIT, "a capture has at most %d outputs", CAPTURE_MAX_OUTPUTS);
    request->outputs[request->output_count++] = (Output){.kind = kind, .argument = value};
    return true;
}

static bool take_png(void *request, const char *value, Error *error) {
    return add_output(request, &output_png, value, error);
}

static bool take_lines(void *request, const char *value, Error *error) {
    return add_output(request, &output_lines, value, error);
}

static bool take_peek(void *request, const char *value, Error *error) {
    return add_output(request, &output_peek, value, error);
}

static const Syntax syntax = {
    .usage =
        "Usage: flickerd capture (FILE | --demo ID) [OPTION]...\n"
        "Runs a ROM, a zipped ROM or a demo as fast as it can, and writes what it shows.\n"
        "A file named - is standard input or output. Exit status: 0 done, 2 an error or a jam.",
    .take_operand = take_file,
    .options =
        (const Option[]){
            {"demo", "ID", "run a built-in demo (see flickerd demos)", take_demo},
            {"system", "ID", "the machine, instead of recognising it from the file", take_system},
            {"region", "ntsc|pal", "the region, instead of the file's", take_region},
            {"mapper", "M", "the mapper, instead of the file's", take_mapper},
            {"entry", "NAME", "which ROM of a zip that holds several", take_entry},
            {"firmware", "DIR", "original firmware, in place of the free kind", take_firmware},
            {"skip", "N", "frames to run before recording (default 0)", take_skip},
            {"frames", "N", "frames to record (default 60)", take_frames},
            {"policy", "SPEC", "the rotation policy, such as rotate,step=4,pinned=1", take_policy},
            {"param", "NAME=VALUE", "set a demo's parameter; repeatable", take_parameter},
            {"png", "FILE", "the last frame, or all of them if FILE holds %d or %04d", take_png},
            {"lines", "FILE", "each frame's per-line sprite state, as JSON Lines", take_lines},
            {"peek", "ADDR:LEN", "print memory as hex after the last frame; repeatable", take_peek},
            {0},
        },
};

bool request_parse(CaptureRequest *request, int argc, char **argv, Error *error) {
    *request = (CaptureRequest){.frames = DEFAULT_FRAMES};
    if (!options_parse(&syntax, argc, argv, request, error)) return false;
    if (!request->file != !request->demo) return true;
    return FAIL(error, ERROR_INVALID, "capture takes either a FILE or --demo ID%s",
                request->file ? ", not both" : "; see flickerd capture --help");
}

static bool set_parameter(Settings *settings, const Program *program, const char *assignment,
                          Error *error) {
    const char *equals = strchr(assignment, '=');
    char name[64], *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end)
        return FAIL(error, ERROR_INVALID,
                    "--param takes NAME=NUMBER, such as objects=12, not \"%.40s\"", assignment);
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    return settings_set_parameter(settings, program, name, value, error);
}

bool request_settings(const CaptureRequest *request, const Program *program, Settings *settings,
                      Error *error) {
    *settings = settings_default(program);
    for (int i = 0; i < request->parameter_count; i++)
        if (!set_parameter(settings, program, request->parameters[i], error)) return false;
    Policy policy;
    return !request->policy || (policy_parse(request->policy, &policy, error) &&
                                settings_set_policy(settings, program, policy, error));
}
