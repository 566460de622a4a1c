#include "tests/conformance/cpu_cases.h"

#include <stdio.h>
#include <zlib.h>

long member(const cJSON *object, const char *name) {
    return (long)cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

long element(const cJSON *array, int index) {
    return (long)cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
}

const char *text_element(const cJSON *array, int index) {
    const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(array, index));
    return text ? text : "";
}

void fill_memory(uint8_t *memory, const cJSON *state) {
    const cJSON *item;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(state, "ram")) {
        memory[(uint16_t)element(item, 0)] = element(item, 1);
    }
}

bool memory_matches(const uint8_t *memory, const cJSON *state) {
    const cJSON *item;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(state, "ram")) {
        if (memory[(uint16_t)element(item, 0)] != element(item, 1)) return false;
    }
    return true;
}

void judge_cases(const Trial *trial, const char *(*run_case)(void *board, const cJSON *test),
                 void *board) {
    long count = 0, failures = 0;
    char line[4096], first_failure[128] = "";
    gzFile cases = gzopen(trial->path, "r");
    for (; gzgets(cases, line, sizeof line); count++) {
        cJSON *test = cJSON_Parse(line);
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(test, "name"));
        const char *fault = name ? run_case(board, test) : "malformed";
        if (fault && !failures++)
            snprintf(first_failure, sizeof first_failure, "; first failure: %s (%s)",
                     name ? name : "?", fault);
        cJSON_Delete(test);
    }
    gzclose(cases);
    conclude(trial, count && !failures, "%ld of %ld cases%s", count - failures, count,
             first_failure);
}
