/* How often the tracker, given a demo's ROM as a plain upload, names the objects as the demo
 * declares them. It prints the table in docs/report.md. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emu/util.h"
#include "tests/unit/demos/rig.h"

enum { FRAMES = 1800, MAX_TRACKED = 4096 };

/* Object-frames, by declared and by tracked object. */
typedef struct {
    int total;
    int shared[MAX_OBJECTS][MAX_TRACKED];
} Tally;

/* The two machines run in step, so a slot holds the same sprite in both. */
static void tally_frame(Tally *tally, const SpriteLog *declared, const SpriteLog *tracked) {
    for (const SpriteUse *truth = declared->uses; truth < declared->uses + declared->use_count;
         truth++) {
        if (truth->slot == SPRITE_NONE) continue;
        tally->total++;
        for (const SpriteUse *use = tracked->uses; use < tracked->uses + tracked->use_count; use++)
            if (use->slot == truth->slot && use->x == truth->x && use->y == truth->y &&
                use->object >= 0 && use->object < MAX_TRACKED)
                tally->shared[truth->object][use->object]++;
    }
}

/* Pairs the two that share the most frames, and strikes both out. Returns those frames. */
static int take_best_pair(Tally *tally) {
    int best_declared = 0, best_tracked = 0;
    for (int declared = 0; declared < MAX_OBJECTS; declared++)
        for (int tracked = 0; tracked < MAX_TRACKED; tracked++)
            if (tally->shared[declared][tracked] > tally->shared[best_declared][best_tracked]) {
                best_declared = declared;
                best_tracked = tracked;
            }
    int frames = tally->shared[best_declared][best_tracked];
    for (int declared = 0; declared < MAX_OBJECTS; declared++)
        tally->shared[declared][best_tracked] = 0;
    memset(tally->shared[best_declared], 0, sizeof *tally->shared);
    return frames;
}

static double percent_agreeing(const Subject *subject, int objects, const char *policy) {
    Rig demo = rig_demo(subject, "ntsc", objects, policy);
    rig_set_layout(&demo, LAYOUT_SWARM);
    Rig upload = rig_upload(&demo, "native");
    rig_skip_start(&demo);
    rig_skip_start(&upload);
    Tally *tally = allocate(sizeof *tally);
    for (int frame = 0; frame < FRAMES; frame++)
        tally_frame(tally, &rig_run(&demo)->log, &rig_run(&upload)->log);
    ck_assert_int_ge(tally->total, FRAMES * MIN(objects, demo.room));

    int agreeing = 0;
    for (int i = 0; i < objects; i++)
        agreeing += take_best_pair(tally);
    double percent = 100.0 * agreeing / tally->total;
    free(tally);
    rig_free(&upload);
    rig_free(&demo);
    return percent;
}

START_TEST(the_tracker_agrees_with_the_declaration_in_a_swarm) {
    const Subject *subject = subject_of(_i);
    int objects = variant_of(_i) ? subject->max_objects : subject->default_objects;
    double rotate = percent_agreeing(subject, objects, "rotate"),
           shuffle = percent_agreeing(subject, objects, "shuffle");
    printf("| `%s-rotation` | %d | %.2f%% | %.2f%% |\n", subject->system, objects, rotate, shuffle);
    fflush(stdout);
    ck_assert_double_ge(MIN(rotate, shuffle), 99);
}

void add_tests(TCase *tests) {
    add_for_layouts(tests, the_tracker_agrees_with_the_declaration_in_a_swarm, 2, 2);
}
