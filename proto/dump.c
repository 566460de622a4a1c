#include "proto/dump.h"

#include "proto/describe.h"

static void put_chip_fields(cJSON *object, const ChipField *fields, const int16_t *values) {
    for (int i = 0; fields && fields[i].name; i++)
        json_put(object, fields[i].name,
                 fields[i].type == FIELD_FLAG ? cJSON_CreateBool(values[i] > 0)
                                              : json_from_index(values[i]));
}

static cJSON *dump_sprite(const System *system, const SpriteUse *use) {
    cJSON *sprite = cJSON_CreateObject();
    json_put(sprite, "slot", json_from_index(use->slot));
    json_put(sprite, "object", json_from_index(use->object));
    json_put_integer(sprite, "x", use->x);
    json_put_integer(sprite, "y", use->y);
    json_put_integer(sprite, "w", use->width);
    json_put_integer(sprite, "h", use->height);
    json_put(sprite, "blank", cJSON_CreateBool(use->blank));
    put_chip_fields(sprite, system->sprite_fields, use->fields);
    return sprite;
}

static cJSON *dump_lines(const System *system, const SpriteLog *log, int height) {
    cJSON *lines = cJSON_CreateArray();
    const SpriteRow *row = log->rows, *end = row + log->row_count;
    for (int y = 0; y < height; y++) {
        if (!log->line_flags[y] && (row == end || row->line != y)) continue;
        cJSON *line = json_add_object(lines);
        json_put_integer(line, "line", y);
        cJSON *drawn = json_put(line, "drawn", cJSON_CreateArray());
        cJSON *dropped = json_put(line, "dropped", cJSON_CreateArray());
        for (; row < end && row->line == y; row++)
            cJSON_AddItemToArray(row->dropped ? dropped : drawn, json_from_integer(row->use));
        for (int bit = 0; system->line_flags && system->line_flags[bit]; bit++)
            json_put(line, system->line_flags[bit],
                     cJSON_CreateBool(log->line_flags[y] >> bit & 1));
    }
    return lines;
}

static cJSON *dump_events(const System *system, const SpriteLog *log) {
    cJSON *events = cJSON_CreateArray();
    for (const RasterEvent *event = log->events; event < log->events + log->event_count; event++) {
        cJSON *json = json_add_object(events);
        json_put_integer(json, "line", event->line);
        json_put_integer(json, "raster", event->raster);
        json_put_integer(json, "cycle", event->cycle);
        json_put(json, "event", cJSON_CreateStringReference(system->events[event->kind]));
        json_put(json, "value", json_from_index(event->value));
    }
    return events;
}

cJSON *dump_frame(const Program *program, const Frame *frame) {
    const System *system = program->system;
    const SpriteLog *log = &frame->log;
    cJSON *dump = cJSON_CreateObject();
    json_put_integer(dump, "frame", frame->number);
    json_put_string(dump, "system", system->id);
    json_put_integer(dump, "limit", system->sprite_limit);
    describe_policy(dump, frame->policy, frame->applied_by);
    json_put_string(dump, "identity", identity_names[frame->identity]);
    put_chip_fields(dump, system->frame_fields, log->fields);
    if (log->truncated) json_put(dump, "truncated", cJSON_CreateTrue());

    cJSON *sprites = json_put(dump, "sprites", cJSON_CreateArray());
    for (int i = 0; i < log->use_count; i++)
        cJSON_AddItemToArray(sprites, dump_sprite(system, &log->uses[i]));

    json_put(dump, "lines", dump_lines(system, log, program->display.height));
    if (system->events) json_put(dump, "events", dump_events(system, log));
    return dump;
}
