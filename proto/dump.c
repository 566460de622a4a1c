#include "proto/dump.h"

#include "proto/describe.h"

static cJSON *number_or_null(int value) {
    return value < 0 ? cJSON_CreateNull() : json_from_integer(value);
}

static void put_chip_fields(cJSON *object, const ChipField *fields, const int16_t *values) {
    for (int i = 0; fields[i].name; i++)
        json_put(object, fields[i].name,
                 fields[i].type == FIELD_FLAG ? cJSON_CreateBool(values[i] > 0)
                                              : number_or_null(values[i]));
}

static cJSON *dump_sprite(const System *system, const SpriteUse *use) {
    cJSON *sprite = cJSON_CreateObject();
    json_put(sprite, "slot", number_or_null(use->slot));
    json_put(sprite, "object", number_or_null(use->object));
    json_put(sprite, "x", json_from_integer(use->x));
    json_put(sprite, "y", json_from_integer(use->y));
    json_put(sprite, "w", json_from_integer(use->width));
    json_put(sprite, "h", json_from_integer(use->height));
    put_chip_fields(sprite, system->sprite_fields, use->fields);
    return sprite;
}

static cJSON *dump_line(const SpriteRow *row, const SpriteRow *end) {
    cJSON *line = cJSON_CreateObject();
    json_put(line, "line", json_from_integer(row->line));
    cJSON *drawn = json_put(line, "drawn", cJSON_CreateArray());
    cJSON *dropped = json_put(line, "dropped", cJSON_CreateArray());
    for (; row < end; row++)
        cJSON_AddItemToArray(row->dropped ? dropped : drawn, json_from_integer(row->use));
    return line;
}

cJSON *dump_frame(const Program *program, const Frame *frame) {
    const System *system = program->system;
    const SpriteLog *log = &frame->log;
    cJSON *dump = cJSON_CreateObject();
    json_put(dump, "frame", json_from_integer(frame->number));
    json_put(dump, "system", cJSON_CreateString(system->id));
    json_put(dump, "limit", json_from_integer(system->sprite_limit));
    describe_policy(dump, frame->policy, frame->applied_by);
    json_put(dump, "identity", cJSON_CreateString(program->demo ? "declared" : "slot"));
    put_chip_fields(dump, system->frame_fields, log->fields);
    if (log->truncated) json_put(dump, "truncated", cJSON_CreateTrue());

    cJSON *sprites = json_put(dump, "sprites", cJSON_CreateArray());
    for (int i = 0; i < log->use_count; i++)
        cJSON_AddItemToArray(sprites, dump_sprite(system, &log->uses[i]));

    cJSON *lines = json_put(dump, "lines", cJSON_CreateArray());
    for (int first = 0, end; first < log->row_count; first = end) {
        end = sprite_log_line_end(log, first);
        cJSON_AddItemToArray(lines, dump_line(&log->rows[first], &log->rows[end]));
    }
    return dump;
}
