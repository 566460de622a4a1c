#include "emu/sprites/policy.h"

#include <string.h>

#include "emu/util.h"
#include "tests/unit/unit_test.h"

static const struct {
    const char *text;
    Policy policy;
} accepted[] = {
    {"native", {POLICY_NATIVE, 1, 0}},
    {"rotate,step=4,pinned=1", {POLICY_ROTATE, 4, 1}},
    {"Rotate, Pinned=2, STEP=010", {POLICY_ROTATE, 10, 2}},
    {"fair,pinned=64", {POLICY_FAIR, 1, 64}},
    {"unlimited", {POLICY_UNLIMITED, 1, 0}},
};

START_TEST(reads_a_policy_as_people_type_it) {
    Policy policy;
    Error error;
    ck_assert_msg(policy_parse(accepted[_i].text, &policy, &error), "%s", error.message);
    ck_assert(policy_equal(policy, accepted[_i].policy));
}
END_TEST

static const struct {
    const char *text, *cause;
} refused[] = {
    {"", "choose from native, fixed, rotate"},
    {"spin", "unknown policy mode \"spin\""},
    {"rotate,step=0", "step must be a whole number from 1 to 64"},
    {"rotate,step=257", "from 1 to 64"},
    {"rotate,step=1.5", "not \"1.5\""},
    {"rotate,step", "step must be"},
    {"rotate,pinned=-1", "from 0 to 64"},
    {"rotate,speed=2", "choose from step, pinned"},
};

START_TEST(names_what_is_wrong_and_changes_nothing) {
    Policy policy = {POLICY_REVERSE, 3, 2};
    Error error;
    ck_assert(!policy_parse(refused[_i].text, &policy, &error));
    ck_assert_msg(strstr(error.message, refused[_i].cause), "%s", error.message);
    ck_assert(policy_equal(policy, (Policy){POLICY_REVERSE, 3, 2}));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, reads_a_policy_as_people_type_it, 0, COUNT_OF(accepted));
    tcase_add_loop_test(tests, names_what_is_wrong_and_changes_nothing, 0, COUNT_OF(refused));
}
