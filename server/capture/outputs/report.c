/* --report and --csv: the flicker report as one line of JSON, and its objects as a table. */
#include "proto/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "emu/util.h"
#include "server/capture/outputs/output.h"

static bool write_json(Output *output, Error *error) {
    const Take *take = output->take;
    char *text = json_take_text(
        report_to_json(take->result, take->capture->program, machine_frame(take->machine)));
    buffer_printf(&output->pending, "%s\n", text);
    free(text);
    return output_flush(output, error);
}

static const char csv_heading[] =
    "policy,object,present,drawn,partly,dropped,left_out,masked,longest_gap,gap_first_frame,"
    "gap_last_frame,gap_first_line,gap_last_line,gap_cause,first_frame,last_frame,x,y,w,h,sprites,"
    "pattern,colour,lost_at_30fps\n";

static void put_index(Buffer *csv, int value) {
    buffer_append_text(csv, ",");
    if (value >= 0) buffer_printf(csv, "%d", value);
}

static void put_row(Buffer *csv, const ObjectReport *object, int picture_height) {
    const Sighting *look = &object->look;
    const Gap *gap = &object->longest_gap;
    buffer_printf(csv, ",%" PRId32 ",%" PRIu32, look->object, object->present);
    for (int fate = 0; fate < FATE_ELSEWHERE; fate++)
        buffer_printf(csv, ",%" PRIu32, object->frames[fate]);
    if (gap->frames)
        buffer_printf(csv, ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%d,%d,%s", gap->frames,
                      gap->last_frame - gap->frames + 1, gap->last_frame, gap->first_line,
                      MIN(gap->last_line, picture_height - 1), gap_cause(gap));
    else
        buffer_append_text(csv, ",0,,,,,");
    buffer_printf(csv, ",%" PRIu32 ",%" PRIu32 ",%d,%d,%d,%d,%d", object->first_frame,
                  object->last_frame, look->left, look->top, look->right - look->left,
                  look->bottom - look->top, look->sprite_count);
    put_index(csv, look->pattern);
    put_index(csv, look->colour);
    buffer_append_text(csv, object->half_rate == KEPT_AT_HALF_RATE ? ",false\n" : ",true\n");
}

static bool write_csv(Output *output, Error *error) {
    const Take *take = output->take;
    bool continues_a_table = take->index && !strcmp(output->asked->name, "-");
    if (!continues_a_table) buffer_append_text(&output->pending, csv_heading);
    for (int i = 0; i < take->result->object_count; i++) {
        /* A policy that has been parsed starts with a letter and holds no quote. */
        buffer_printf(&output->pending, "\"%s\"", take->capture->request.policy_names[take->index]);
        put_row(&output->pending, &take->result->objects[i],
                take->capture->program->display.height);
    }
    return output_flush(output, error);
}

const OutputKind output_report = {"report", .finish = write_json};
const OutputKind output_csv = {"csv", .finish = write_csv};
