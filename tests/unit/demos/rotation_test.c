/* Who is drawn when, under each policy: by the demo's own code, and by the chip on the same ROM. */
#include <stdio.h>
#include <string.h>

#include "emu/util.h"
#include "tests/unit/demos/rig.h"

enum { APPLIERS = 2 }; /* the loop index of most tests here is an AppliedBy */

static Rig start(AppliedBy applier, int objects, const char *policy) {
    Rig rig = rig_demo("ntsc", objects, applier == APPLIED_BY_CHIP ? "fixed" : policy);
    if (applier == APPLIED_BY_CHIP) {
        Rig demo = rig;
        rig = rig_upload(&demo, policy);
        rig_free(&demo);
    }
    rig_skip_start(&rig);
    return rig;
}

static Objects next_drawn(Rig *rig) {
    return drawn_objects(machine_run_frame(rig->machine));
}

/* Over the objects that are not pinned. */
typedef struct {
    int least, most, longest_gap;
} Shares;

static Shares measure(AppliedBy applier, int objects, const char *policy, int frames) {
    Rig rig = start(applier, objects, policy);
    int pinned = rig.settings.policy.pinned, times[MAX_OBJECTS] = {0}, gap[MAX_OBJECTS] = {0};
    Shares shares = {.least = frames};
    for (int frame = 0; frame < frames; frame++) {
        Objects drawn = next_drawn(&rig);
        ck_assert_int_eq(__builtin_popcountll(drawn), MIN(objects, ROOM));
        ck_assert(!(first_objects(MIN(pinned, MIN(objects, ROOM))) & ~drawn));
        for (int i = pinned; i < objects; i++) {
            times[i] += drawn >> i & 1;
            gap[i] = drawn >> i & 1 ? 0 : gap[i] + 1;
            shares.longest_gap = MAX(shares.longest_gap, gap[i]);
        }
    }
    for (int i = pinned; i < objects; i++) {
        shares.least = MIN(shares.least, times[i]);
        shares.most = MAX(shares.most, times[i]);
    }
    rig_free(&rig);
    return shares;
}

static const struct {
    const char *policy;
    int objects;
    Shares per_round; /* of as many frames as there are objects to share */
} share_table[] = {
    {"rotate,step=1", 12, {8, 8, 4}},          {"rotate,step=2", 12, {8, 8, 2}},
    {"rotate,step=4", 12, {8, 8, 1}},          {"rotate,step=3", 12, {6, 9, 2}},
    {"rotate,step=1", 9, {8, 8, 1}},           {"rotate,step=1", 16, {8, 8, 8}},
    {"rotate,step=8", 16, {8, 8, 1}},          {"rotate,step=1", 32, {8, 8, 24}},
    {"rotate,step=1,pinned=2", 12, {6, 6, 4}},
};

START_TEST(rotate_gives_the_shares_that_arithmetic_predicts) {
    enum { ROUNDS = 3 };
    int objects = share_table[_i / APPLIERS].objects;
    const char *policy = share_table[_i / APPLIERS].policy;
    Shares expected = share_table[_i / APPLIERS].per_round;
    Shares shares =
        measure(_i % APPLIERS, objects, policy, ROUNDS * (objects - policy_from(policy).pinned));
    ck_assert_int_eq(shares.least, ROUNDS * expected.least);
    ck_assert_int_eq(shares.most, ROUNDS * expected.most);
    ck_assert_int_eq(shares.longest_gap, expected.longest_gap);
}

START_TEST(fixed_always_loses_the_same_objects) {
    Rig rig = start(_i, 12, "fixed");
    for (int frame = 0; frame < 20; frame++)
        ck_assert_uint_eq(next_drawn(&rig), first_objects(ROOM));
    ck_assert_int_eq(machine_frame(rig.machine)->applied_by, _i);
    rig_free(&rig);
}

START_TEST(reverse_takes_the_two_ends_in_turn) {
    Rig rig = start(_i, 20, "reverse,pinned=2");
    Objects forwards = first_objects(ROOM), backwards = first_objects(2) | first_objects(6) << 14;
    Objects last = next_drawn(&rig);
    for (int frame = 0; frame < 20; frame++) {
        Objects expected = last == forwards ? backwards : forwards;
        last = next_drawn(&rig);
        ck_assert_uint_eq(last, expected);
    }
    rig_free(&rig);
}

static void assert_binomial(int count, int trials, double chance) {
    double excess = count - trials * chance, variance = trials * chance * (1 - chance);
    ck_assert_msg(excess * excess < 25 * variance, "%d of %d is five deviations from %.3f", count,
                  trials, chance);
}

/* Each object, each pair, and each object in two frames running, as often as chance has it. */
START_TEST(shuffle_is_reproducible_and_well_mixed) {
    enum { FRAMES = 3000 };
    int objects = _i / APPLIERS ? MAX_OBJECTS : 12;
    Rig rig = start(_i % APPLIERS, objects, "shuffle"),
        twin = start(_i % APPLIERS, objects, "shuffle");
    int together[MAX_OBJECTS][MAX_OBJECTS] = {{0}}, again[MAX_OBJECTS] = {0};
    Objects last = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        Objects drawn = next_drawn(&rig);
        if (frame < 100) ck_assert_uint_eq(drawn, next_drawn(&twin));
        for (int a = 0; a < objects; a++) {
            again[a] += (drawn & last) >> a & 1;
            for (int b = 0; b <= a; b++)
                together[a][b] += drawn >> a & drawn >> b & 1;
        }
        last = drawn;
    }
    double chance = (double)ROOM / objects;
    for (int a = 0; a < objects; a++) {
        assert_binomial(together[a][a], FRAMES, chance);
        assert_binomial(again[a], FRAMES, chance * chance);
        for (int b = 0; b < a; b++)
            assert_binomial(together[a][b], FRAMES, chance * (ROOM - 1) / (objects - 1));
    }
    rig_free(&twin);
    rig_free(&rig);
}

START_TEST(fair_gives_equal_shares_and_the_shortest_gap) {
    for (int pinned = 0; pinned < ROOM; pinned += 3)
        for (int objects = ROOM + 1; objects <= MAX_OBJECTS; objects++) {
            char policy[32];
            snprintf(policy, sizeof policy, "fair,pinned=%d", pinned);
            int sharers = objects - pinned, room = ROOM - pinned;
            Shares shares = measure(_i, objects, policy, 2 * sharers);
            ck_assert_int_eq(shares.least, 2 * room);
            ck_assert_int_eq(shares.most, 2 * room);
            ck_assert_int_eq(shares.longest_gap, (sharers + room - 1) / room - 1);
        }
}

START_TEST(unlimited_draws_everything) {
    Rig rig = start(_i, MAX_OBJECTS, "unlimited");
    ck_assert_uint_eq(next_drawn(&rig), first_objects(MAX_OBJECTS));
    ck_assert_int_eq(machine_frame(rig.machine)->applied_by, APPLIED_BY_CHIP);
    rig_free(&rig);
}

START_TEST(pinned_objects_never_flicker) {
    static const int counts[] = {1, 7, 8, 11, 12, POLICY_MAX_PINNED};
    for (int mode = POLICY_FIXED; mode <= POLICY_FAIR; mode++)
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            char policy[64];
            snprintf(policy, sizeof policy, "%s,pinned=%d", policy_mode_names[mode], counts[i]);
            Shares shares = measure(_i, 12, policy, 12);
            if (counts[i] >= ROOM) ck_assert_int_eq(shares.most, 0);
        }
}

/* The whole list, not only its visible head, for any step and number pinned. */
START_TEST(the_demo_rotates_its_list_by_the_step) {
    uint64_t seed = 1;
    Rig rig = start(APPLIED_BY_PROGRAM, 12, "rotate");
    for (int round = 0; round < 300; round++) {
        int objects = 1 + random_below(&seed, MAX_OBJECTS), pinned = random_below(&seed, objects);
        int step = 1 + random_below(&seed, POLICY_MAX_STEP), sharers = objects - pinned;
        rig.settings.policy = (Policy){POLICY_ROTATE, step, pinned};
        rig_set_objects(&rig, objects);
        machine_run_frame(rig.machine);
        int first = machine_run_frame(rig.machine)->log.uses[pinned].object - pinned;

        const SpriteLog *log = &machine_run_frame(rig.machine)->log;
        ck_assert_int_eq(log->use_count, objects);
        for (int slot = 0; slot < objects; slot++)
            ck_assert_int_eq(log->uses[slot].object,
                             slot < pinned ? slot
                                           : pinned + (first + step + slot - pinned) % sharers);
    }
    rig_free(&rig);
}

START_TEST(ram_is_identical_under_every_override) {
    enum { RAM_SIZE = 0x800 };
    Rig demo = rig_demo("ntsc", 20, "shuffle");
    Rig native = rig_upload(&demo, "native"), overridden = rig_upload(&demo, policy_mode_names[_i]);
    bool looks_different = false;
    for (int frame = 0; frame < 60; frame++) {
        uint8_t expected[RAM_SIZE], ram[RAM_SIZE];
        machine_run_frame(native.machine);
        machine_run_frame(overridden.machine);
        machine_peek(native.machine, 0, expected, RAM_SIZE);
        machine_peek(overridden.machine, 0, ram, RAM_SIZE);
        ck_assert(!memcmp(ram, expected, RAM_SIZE));
        looks_different |= !same_picture(&native, &overridden);
    }
    ck_assert(looks_different == (_i != POLICY_FIXED)); /* list order is what the hardware does */
    rig_free(&overridden);
    rig_free(&native);
    rig_free(&demo);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rotate_gives_the_shares_that_arithmetic_predicts, 0,
                        APPLIERS * COUNT_OF(share_table));
    tcase_add_loop_test(tests, fixed_always_loses_the_same_objects, 0, APPLIERS);
    tcase_add_loop_test(tests, reverse_takes_the_two_ends_in_turn, 0, APPLIERS);
    tcase_add_loop_test(tests, shuffle_is_reproducible_and_well_mixed, 0, 2 * APPLIERS);
    tcase_add_loop_test(tests, fair_gives_equal_shares_and_the_shortest_gap, 0, APPLIERS);
    tcase_add_loop_test(tests, unlimited_draws_everything, 0, APPLIERS);
    tcase_add_loop_test(tests, pinned_objects_never_flicker, 0, APPLIERS);
    tcase_add_test(tests, the_demo_rotates_its_list_by_the_step);
    tcase_add_loop_test(tests, ram_is_identical_under_every_override, POLICY_FIXED,
                        POLICY_MODE_COUNT);
}
