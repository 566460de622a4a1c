#include "emu/sprites/policy.h"

#include <stdio.h>
#include <string.h>

const char *const policy_mode_names[] = {
    "native", "fixed", "rotate", "reverse", "shuffle", "fair", "unlimited", NULL,
};
const char *const applied_by_names[] = {"program", "chip", NULL};

static bool parse_option(char *option, Policy *policy, Error *error) {
    static const char *const names[] = {"step", "pinned", NULL};
    const struct {
        uint8_t *value;
        long min, max;
    } fields[] = {{&policy->step, 1, POLICY_MAX_STEP}, {&policy->pinned, 0, POLICY_MAX_PINNED}};

    const char *name = strsep(&option, "=");
    int index;
    long value;
    if (!parse_choice("policy option", names, name, &index, error) ||
        !parse_integer(names[index], option ? option : "", fields[index].min, fields[index].max,
                       &value, error))
        return false;
    *fields[index].value = value;
    return true;
}

bool policy_parse(const char *text, Policy *policy, Error *error) {
    static const char separators[] = ", ";
    char copy[64], *rest;
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return FAIL(error, ERROR_INVALID, "a policy is at most %zu characters", sizeof copy - 1);

    const char *name = strtok_r(copy, separators, &rest);
    int mode;
    if (!parse_choice("policy mode", policy_mode_names, name ? name : "", &mode, error))
        return false;
    Policy parsed = POLICY_OF(mode);
    for (char *option; (option = strtok_r(NULL, separators, &rest));)
        if (!parse_option(option, &parsed, error)) return false;
    *policy = parsed;
    return true;
}

bool policy_equal(Policy a, Policy b) {
    return a.mode == b.mode && a.step == b.step && a.pinned == b.pinned;
}
