/* The nes-rotation demo on a running machine, as a demo or as an upload of its ROM. */
#pragma once

#include "emu/machine.h"
#include "tests/unit/unit_test.h"

enum { ROOM = 8, MAX_OBJECTS = 32, FIRST_SPRITE_FRAME = 3 };

/* Bit n stands for object n. */
typedef uint64_t Objects;

typedef struct {
    Program *program;
    Settings settings;
    Machine *machine;
} Rig;

/* Each is at power-on. `policy` is written as on the command line. */
Rig rig_demo(const char *region, int objects, const char *policy);
/* The ROM that `demo` exports, loaded like any other file. */
Rig rig_upload(const Rig *demo, const char *policy);
void rig_free(Rig *rig);

void rig_set_policy(Rig *rig, const char *policy);
void rig_set_objects(Rig *rig, int objects);

/* Runs the frames that come before the first sprites. */
void rig_skip_start(Rig *rig);

Policy policy_from(const char *text);

/* Checks too that each object is wholly drawn or wholly dropped. */
Objects drawn_objects(const Frame *frame);
Objects first_objects(int count);
bool same_picture(const Rig *a, const Rig *b);
