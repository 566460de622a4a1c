/* The demo as a program: its manifest, its picture, and how it talks with the host. */
#include <string.h>

#include "emu/util.h"
#include "tests/unit/demos/rig.h"

enum { WIDTH = 256, HEIGHT = 240, SIZE = 8, REGION_COUNT = 2 };

static const char *const policies[] = {
    "fixed",   "rotate", "rotate,step=5,pinned=1", "reverse",
    "shuffle", "fair",   "fair,pinned=2",          "unlimited",
};

START_TEST(every_demo_loads_cleanly_with_defaults_in_range) {
    char id[PROGRAM_NAME_SIZE];
    int count = 0;
    for (Error error; demo_id_at(count, id); count++) {
        Program *program = demo_load(id, &(LoadOptions){0}, &error);
        ck_assert_msg(program, "%s", error.message);
        ck_assert_str_eq(program->name, id);
        ck_assert_int_eq(program->note_count, 0);
        const DemoManifest *demo = program->demo;
        ck_assert(*demo->title && *demo->summary);
        for (int i = 0; i < demo->parameter_count; i++) {
            ck_assert(*demo->parameters[i].description);
            ck_assert_int_ge(demo->defaults.parameters[i], demo->parameters[i].min);
            ck_assert_int_le(demo->defaults.parameters[i], demo->parameters[i].max);
        }
        program_free(program);
    }
    ck_assert_int_gt(count, 0);
}

START_TEST(the_manifest_states_the_defaults) {
    Rig rig = rig_demo("ntsc", 1, "fixed");
    const DemoManifest *demo = rig.program->demo;
    ck_assert(policy_equal(demo->defaults.policy, policy_from("rotate,step=1")));
    ck_assert_int_eq(demo->parameter_count, 1);
    ck_assert_int_eq(demo->defaults.parameters[0], 12);
    ck_assert_int_eq(demo->parameters[0].min, 1);
    ck_assert_int_eq(demo->parameters[0].max, MAX_OBJECTS);
    rig_free(&rig);
}

START_TEST(refuses_an_unknown_demo_and_options_meant_for_files) {
    Error error;
    ck_assert_ptr_null(demo_load("nes", &(LoadOptions){0}, &error));
    ck_assert(error.kind == ERROR_NOT_FOUND && strstr(error.message, "nes-rotation"));
    ck_assert_ptr_null(demo_load("nes-rotation", &(LoadOptions){.system = "sms"}, &error));
    ck_assert_ptr_null(demo_load("nes-rotation", &(LoadOptions){.mapper = "4"}, &error));
}

static void assert_is_a_row(const SpriteLog *log, int objects) {
    ck_assert_int_eq(log->use_count, objects);
    ck_assert_int_eq(log->row_count, objects * SIZE);
    int x_of[MAX_OBJECTS] = {0};
    Objects present = 0;
    for (const SpriteUse *use = log->uses; use < log->uses + objects; use++) {
        ck_assert(use->y == log->uses[0].y && use->width == SIZE && use->height == SIZE);
        ck_assert_int_lt(use->object, objects);
        present |= (Objects)1 << use->object;
        x_of[use->object] = use->x;
    }
    ck_assert_uint_eq(present, first_objects(objects));
    for (int i = 1; i < objects; i++)
        ck_assert_int_eq(x_of[i] - x_of[i - 1], WIDTH / SIZE / objects * SIZE);
    int left_margin = x_of[0], right_margin = WIDTH - SIZE - x_of[objects - 1];
    ck_assert(right_margin == left_margin || right_margin == left_margin + SIZE);
}

START_TEST(any_number_of_objects_stands_in_a_row_from_the_third_frame) {
    for (int objects = 1; objects <= MAX_OBJECTS; objects++) {
        Rig rig = rig_demo(region_names[_i], objects, "shuffle");
        rig_skip_start(&rig);
        ck_assert_int_eq(machine_frame(rig.machine)->log.use_count, 0);
        for (int frame = 0; frame < 5; frame++)
            assert_is_a_row(&machine_run_frame(rig.machine)->log, objects);
        rig_free(&rig);
    }
}

/* It must be the picture of all the objects, with plain sky in place of each dropped one. */
static void assert_picture_matches_log(const Frame *frame, const Frame *complete) {
    static Pixel expected[WIDTH * HEIGHT];
    memcpy(expected, complete->pixels, sizeof expected);
    Pixel sky = expected[0];
    for (const SpriteRow *row = frame->log.rows; row < frame->log.rows + frame->log.row_count;
         row++) {
        Pixel *pixels = expected + row->line * WIDTH + frame->log.uses[row->use].x;
        ck_assert_int_ne(pixels[SIZE / 2], sky);
        for (int i = 0; row->dropped && i < SIZE; i++)
            pixels[i] = sky;
    }
    ck_assert(!memcmp(frame->pixels, expected, sizeof expected));
}

START_TEST(the_picture_agrees_with_the_log) {
    for (int objects = 12; objects <= MAX_OBJECTS; objects += 20) {
        Rig rig = rig_demo("ntsc", objects, policies[_i]),
            all = rig_demo("ntsc", objects, "unlimited");
        rig_skip_start(&rig);
        rig_skip_start(&all);
        const Frame *complete = machine_run_frame(all.machine);
        for (int frame = 0; frame < 40; frame++)
            assert_picture_matches_log(machine_run_frame(rig.machine), complete);
        rig_free(&all);
        rig_free(&rig);
    }
}

START_TEST(a_new_number_of_objects_shows_whole_in_the_second_frame) {
    Rig rig = rig_demo(region_names[_i], 12, "fixed");
    rig_skip_start(&rig);
    for (int objects = MAX_OBJECTS; objects > 0; objects -= 5) {
        rig_set_objects(&rig, objects);
        machine_run_frame(rig.machine);
        machine_run_frame(rig.machine);
        Rig fresh = rig_demo(region_names[_i], objects, "fixed");
        rig_skip_start(&fresh);
        machine_run_frame(fresh.machine);
        ck_assert(same_picture(&rig, &fresh));
        rig_free(&fresh);
    }
    rig_free(&rig);
}

/* What can be told of a policy from one frame of twelve objects. */
static void assert_drawn_as_labelled(const Frame *frame) {
    Policy policy = frame->policy;
    const SpriteUse *uses = frame->log.uses;
    int sharers = 12 - policy.pinned, ascending = 0, descending = 0;
    for (int slot = policy.pinned + 1; slot < 12; slot++) {
        ascending += (uses[slot].object - uses[slot - 1].object + sharers) % sharers == 1;
        descending += uses[slot].object == uses[slot - 1].object - 1;
    }
    bool rotated = ascending == sharers - 1, reversed = descending == sharers - 1;
    bool in_list_order = rotated && uses[policy.pinned].object == policy.pinned;
    Objects drawn = drawn_objects(frame);

    ck_assert((frame->applied_by == APPLIED_BY_CHIP) == (policy.mode >= POLICY_FAIR));
    ck_assert((drawn == first_objects(12)) == (policy.mode == POLICY_UNLIMITED));
    ck_assert(!(first_objects(policy.pinned) & ~drawn));
    switch (policy.mode) {
    case POLICY_ROTATE: ck_assert(rotated); break;
    case POLICY_REVERSE: ck_assert(in_list_order || reversed); break;
    case POLICY_SHUFFLE: ck_assert(!rotated && !reversed); break;
    case POLICY_FIXED: ck_assert(in_list_order && drawn == first_objects(ROOM)); break;
    default: ck_assert(in_list_order);
    }
}

START_TEST(a_change_shows_within_two_frames_and_each_frame_names_its_policy) {
    uint64_t seed = 3;
    Rig rig = rig_demo(region_names[_i], 12, "rotate");
    rig_skip_start(&rig);
    for (int round = 0; round < 1000; round++) {
        const char *policy = policies[random_below(&seed, COUNT_OF(policies))];
        rig_set_policy(&rig, policy);
        for (int frame = 1, frames = (int)random_below(&seed, 4); frame <= frames; frame++) {
            const Frame *shown = machine_run_frame(rig.machine);
            assert_drawn_as_labelled(shown);
            if (frame >= 2) ck_assert(policy_equal(shown->policy, policy_from(policy)));
        }
    }
    rig_free(&rig);
}

/* A lag frame would show the last list again. */
START_TEST(the_slowest_policy_never_lags) {
    Rig rig = rig_demo(region_names[_i], MAX_OBJECTS, "shuffle");
    rig_skip_start(&rig);
    SpriteUse last[MAX_OBJECTS] = {{0}};
    for (int frame = 0; frame < 2000; frame++) {
        const SpriteLog *log = &machine_run_frame(rig.machine)->log;
        ck_assert(memcmp(log->uses, last, sizeof last) != 0);
        memcpy(last, log->uses, sizeof last);
        assert_is_a_row(log, MAX_OBJECTS);
    }
    rig_free(&rig);
}

START_TEST(survives_any_bytes_in_its_settings) {
    uint64_t seed = 5;
    Rig demo = rig_demo("ntsc", 12, "rotate"), rig = rig_upload(&demo, "native");
    rig_skip_start(&rig);
    for (int round = 0; round < 2000; round++) {
        uint8_t block[4];
        for (size_t i = 0; i < sizeof block; i++)
            block[i] = random_below(&seed, random_below(&seed, 2) ? 256 : 6);
        ck_assert(machine_poke(rig.machine, demo.program->demo->settings_address, block,
                               sizeof block, &(Error){0}));
        machine_run_frame(rig.machine);

        const SpriteLog *log = &machine_run_frame(rig.machine)->log;
        Objects columns = 0;
        for (int i = 0; i < log->use_count; i++)
            columns |= (Objects)1 << log->uses[i].x / SIZE;
        ck_assert_int_eq(log->use_count, MAX(1, MIN(block[3], MAX_OBJECTS)));
        ck_assert_int_eq(__builtin_popcountll(columns), log->use_count);
    }
    rig_free(&rig);
    rig_free(&demo);
}

START_TEST(keeps_the_hosts_settings_through_the_reset_button) {
    Rig rig = rig_demo(region_names[_i], 20, "reverse");
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 10) machine_press_reset(rig.machine);
        const Frame *shown = machine_run_frame(rig.machine);
        ck_assert(policy_equal(shown->policy, policy_from("reverse")));
        if (shown->log.use_count) assert_is_a_row(&shown->log, 20);
    }
    ck_assert_int_eq(machine_frame(rig.machine)->log.use_count, 20);
    rig_free(&rig);
}

/* A chip's override is no part of the ROM, so it is asked for again. */
START_TEST(an_exported_rom_gives_the_same_frames) {
    Rig demo = rig_demo("ntsc", 19, policies[_i]);
    bool by_chip = policy_applied_by(demo.program, demo.settings.policy) == APPLIED_BY_CHIP;
    Rig upload = rig_upload(&demo, by_chip ? policies[_i] : "native");
    for (int frame = 0; frame < 60; frame++) {
        machine_run_frame(demo.machine);
        machine_run_frame(upload.machine);
        ck_assert(same_picture(&demo, &upload));
    }
    rig_free(&upload);
    rig_free(&demo);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_demo_loads_cleanly_with_defaults_in_range);
    tcase_add_test(tests, the_manifest_states_the_defaults);
    tcase_add_test(tests, refuses_an_unknown_demo_and_options_meant_for_files);
    tcase_add_loop_test(tests, any_number_of_objects_stands_in_a_row_from_the_third_frame, 0,
                        REGION_COUNT);
    tcase_add_loop_test(tests, the_picture_agrees_with_the_log, 0, COUNT_OF(policies));
    tcase_add_loop_test(tests, a_new_number_of_objects_shows_whole_in_the_second_frame, 0,
                        REGION_COUNT);
    tcase_add_loop_test(tests, a_change_shows_within_two_frames_and_each_frame_names_its_policy, 0,
                        REGION_COUNT);
    tcase_add_loop_test(tests, the_slowest_policy_never_lags, 0, REGION_COUNT);
    tcase_add_test(tests, survives_any_bytes_in_its_settings);
    tcase_add_loop_test(tests, keeps_the_hosts_settings_through_the_reset_button, 0, REGION_COUNT);
    tcase_add_loop_test(tests, an_exported_rom_gives_the_same_frames, 0, COUNT_OF(policies));
}
