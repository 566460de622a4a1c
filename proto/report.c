#include "proto/report.h"

#include "proto/describe.h"

const char *gap_cause(const Gap *gap) {
    return !gap->by_program ? "chip" : gap->by_chip ? "both" : "program";
}

static cJSON *pair(long first, long last) {
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(array, json_from_integer(first));
    cJSON_AddItemToArray(array, json_from_integer(last));
    return array;
}

static cJSON *gap_to_json(const Gap *gap, int picture_height) {
    if (!gap->frames) return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    json_put(json, "frames", pair(gap->last_frame - gap->frames + 1, gap->last_frame));
    json_put(json, "lines",
             pair(gap->first_line,
                  gap->last_line < picture_height ? gap->last_line : picture_height - 1));
    json_put_string(json, "cause", gap_cause(gap));
    cJSON *takers = json_put(json, "taken_by", cJSON_CreateArray());
    for (int i = 0; i < gap->taker_count; i++)
        cJSON_AddItemToArray(takers, json_from_integer(gap->takers[i]));
    return json;
}

static void put_object(cJSON *json, const ObjectReport *object, int picture_height) {
    static const char *const fates[] = {
        [FATE_WHOLE] = "drawn",       [FATE_PARTLY] = "partly", [FATE_DROPPED] = "dropped",
        [FATE_LEFT_OUT] = "left_out", [FATE_MASKED] = "masked",
    };
    const Sighting *look = &object->look;
    json_put_integer(json, "object", look->object);
    json_put_integer(json, "present", object->present);
    for (int fate = 0; fate < FATE_ELSEWHERE; fate++)
        json_put_integer(json, fates[fate], object->frames[fate]);
    json_put_integer(json, "longest_gap", object->longest_gap.frames);
    json_put(json, "gap", gap_to_json(&object->longest_gap, picture_height));
    json_put_integer(json, "first_frame", object->first_frame);
    json_put_integer(json, "last_frame", object->last_frame);
    json_put_integer(json, "x", look->left);
    json_put_integer(json, "y", look->top);
    json_put_integer(json, "w", look->right - look->left);
    json_put_integer(json, "h", look->bottom - look->top);
    json_put_integer(json, "sprites", look->sprite_count);
    json_put(json, "pattern", json_from_index(look->pattern));
    json_put(json, "colour", json_from_index(look->colour));
}

cJSON *report_to_json(const ReportResult *report, const Program *program, const Frame *last) {
    cJSON *json = cJSON_CreateObject();
    json_put_integer(json, "frames", report->frames);
    json_put_integer(json, "first_frame", report->first_frame);
    json_put_string(json, "system", program->system->id);
    json_put_integer(json, "limit", program->system->sprite_limit);
    describe_policy(json, last->policy, last->applied_by);
    json_put_string(json, "identity", identity_names[last->identity]);
    json_put_integer(json, "longest_gap", report->longest_gap);
    json_put_integer(json, "frames_with_drops", report->frames_with_drops);
    json_put_integer(json, "frames_with_masks", report->frames_with_masks);

    cJSON *crowds = json_put(json, "crowded_lines", cJSON_CreateArray());
    for (const Crowd *crowd = report->crowds; crowd < report->crowds + report->crowd_count;
         crowd++) {
        cJSON *lines = json_add_object(crowds);
        json_put(lines, "lines", pair(crowd->first_line, crowd->last_line));
        json_put_integer(lines, "most_wanted", crowd->most_wanted);
        json_put_integer(lines, "frames_with_drops", crowd->frames_with_drops);
    }

    cJSON *lost = json_put(json, "lost_at_30fps", cJSON_CreateArray());
    json_put_integer(json, "objects_omitted", report->objects_omitted);
    cJSON *objects = json_put(json, "objects", cJSON_CreateArray());
    for (int i = 0; i < report->object_count; i++) {
        const ObjectReport *object = &report->objects[i];
        put_object(json_add_object(objects), object, program->display.height);
        if (object->half_rate == KEPT_AT_HALF_RATE) continue;
        cJSON *loss = json_add_object(lost);
        json_put_integer(loss, "object", object->look.object);
        json_put_string(loss, "seen_only_in",
                        object->half_rate == SEEN_ONLY_IN_EVEN ? "even" : "odd");
    }
    return json;
}
