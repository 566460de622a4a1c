#include "server/capture/summary.h"

#include <inttypes.h>

#include "emu/util.h"

enum { MOST_LISTED = 3, MOST_OFFENDERS_LISTED = 20 };

static const char *plural(long count) {
    return count == 1 ? "" : "s";
}

static bool script_changes_policy(const EventLog *inputs) {
    Event event;
    for (size_t cursor = 0; event_log_read(inputs, &cursor, &event);)
        if (event.kind == EVENT_POLICY && event.frame) return true;
    return false;
}

void summary_notes(const Capture *capture, Buffer *text) {
    for (int i = 0; i < capture->program->note_count; i++)
        buffer_printf(text, "note: %s\n", capture->program->notes[i]);
    if (capture->request.take_count > 1 && script_changes_policy(capture->inputs))
        buffer_append_text(text, "note: to compare policies, the script's own are passed over\n");
}

static void put_span(Buffer *text, const char *unit, long first, long last) {
    if (first == last)
        buffer_printf(text, "%s %ld", unit, first);
    else
        buffer_printf(text, "%ss %ld-%ld", unit, first, last);
}

static void put_gap(const Take *take, const ObjectReport *object, Buffer *text) {
    const Gap *gap = &object->longest_gap;
    const Sighting *look = &object->look;
    buffer_printf(text, "  object %" PRId32 " (x %d, y %d", look->object, look->left, look->top);
    if (look->pattern >= 0) buffer_printf(text, ", pattern %d", look->pattern);
    if (look->colour >= 0) buffer_printf(text, ", colour %d", look->colour);
    buffer_printf(text, "): unseen for %" PRIu32 " frame%s (%" PRIu32, gap->frames,
                  plural(gap->frames), gap->last_frame - gap->frames + 1);
    if (gap->frames > 1) buffer_printf(text, "-%" PRIu32, gap->last_frame);
    put_span(text, ") on line", gap->first_line,
             MIN(gap->last_line, take->capture->program->display.height - 1));
    buffer_printf(text, ", %s%s%s\n", gap->by_chip ? "dropped by the chip" : "",
                  gap->by_chip && gap->by_program ? " and " : "",
                  gap->by_program ? "left out by the program" : "");
}

/* Lists those whose gap is longer than `allowed`, worst first. */
static void put_longest_gaps(const Take *take, uint32_t allowed, int most, Buffer *text) {
    const ObjectReport *objects = take->result->objects;
    bool listed[REPORT_MAX_OBJECTS] = {false};
    for (int count = 0;; count++) {
        int worst = -1, left = 0;
        for (int i = 0; i < take->result->object_count; i++) {
            if (listed[i] || objects[i].longest_gap.frames <= allowed) continue;
            if (!left++ || objects[i].longest_gap.frames > objects[worst].longest_gap.frames)
                worst = i;
        }
        if (left && count == most) buffer_printf(text, "  and %d more\n", left);
        if (!left || count == most) return;
        listed[worst] = true;
        put_gap(take, &objects[worst], text);
    }
}

typedef struct {
    int flickering, lost_at_half_rate;
    double least_share; /* of its frames in which an object was whole, or hidden on purpose */
} Totals;

static Totals add_up(const ReportResult *result) {
    Totals totals = {.least_share = 1};
    for (const ObjectReport *object = result->objects;
         object < result->objects + result->object_count; object++) {
        uint32_t unharmed = object->frames[FATE_WHOLE] + object->frames[FATE_MASKED];
        totals.flickering += unharmed < object->present;
        totals.lost_at_half_rate += object->half_rate != KEPT_AT_HALF_RATE;
        totals.least_share = MIN(totals.least_share, (double)unharmed / object->present);
    }
    return totals;
}

static void put_title(const Take *take, Buffer *text) {
    const Program *program = take->capture->program;
    buffer_printf(text, "%s (%s, mapper %s, %s): ran to frame %" PRIu32,
                  *program->name ? program->name : "standard input", program->system->id,
                  program->mapper, region_names[program->region],
                  machine_frame(take->machine)->number);
}

static void put_paragraph(const Take *take, Buffer *text) {
    const ReportResult *result = take->result;
    const Frame *last = machine_frame(take->machine);
    put_title(take, text);
    buffer_printf(text, " under %s, applied by the %s\n", policy_mode_names[last->policy.mode],
                  applied_by_names[last->applied_by]);
    if (!result->frames) return;

    Totals totals = add_up(result);
    buffer_printf(text, "sprites dropped in %" PRIu32 " of %" PRIu32 " recorded frames",
                  result->frames_with_drops, result->frames);
    if (result->frames_with_masks)
        buffer_printf(text, ", and masked on purpose in %" PRIu32, result->frames_with_masks);
    const Crowd *crowd = result->crowds;
    if (result->crowd_count && crowd->frames_with_drops) {
        put_span(text, "; worst on line", crowd->first_line, crowd->last_line);
        buffer_printf(text, ", where %d want room for %d", crowd->most_wanted,
                      take->capture->program->system->sprite_limit);
    }
    long count = (long)result->object_count + result->objects_omitted;
    buffer_printf(text,
                  "\n%ld object%s (%s), %d flickering, %d lost at 30 fps; longest gap %" PRIu32
                  " frame%s\n",
                  count, plural(count), identity_names[last->identity], totals.flickering,
                  totals.lost_at_half_rate, result->longest_gap, plural(result->longest_gap));
    if (!result->first_offence) put_longest_gaps(take, 0, MOST_LISTED, text);
}

static void put_row(const Take *take, Buffer *text) {
    const CaptureRequest *request = &take->capture->request;
    int width = 0;
    for (int i = 0; i < request->take_count; i++)
        width = MAX(width, (int)strlen(request->policy_names[i]));
    width = MAX(width, (int)strlen("policy"));
    if (!take->index) {
        put_title(take, text);
        buffer_printf(text,
                      "\n%-*s  applied by  objects  flickering  longest gap  least drawn  "
                      "frames with drops  lost at 30 fps\n",
                      width, "policy");
    }
    const ReportResult *result = take->result;
    Totals totals = add_up(result);
    buffer_printf(
        text, "%-*s  %-10s  %7" PRIu32 "  %10d  %11" PRIu32 "  %10.0f%%  %17" PRIu32 "  %14d\n",
        width, request->policy_names[take->index],
        applied_by_names[machine_frame(take->machine)->applied_by],
        result->object_count + result->objects_omitted, totals.flickering, result->longest_gap,
        100 * totals.least_share, result->frames_with_drops, totals.lost_at_half_rate);
}

void summary_add_take(const Take *take, Buffer *text) {
    if (take->capture->request.take_count > 1)
        put_row(take, text);
    else
        put_paragraph(take, text);
}

static void begin_finding(const Take *take, const char *heading, Buffer *text) {
    const CaptureRequest *request = &take->capture->request;
    buffer_printf(text, "%s: ", heading);
    if (request->take_count > 1)
        buffer_printf(text, "under %s, ", request->policy_names[take->index]);
}

Verdict summary_judge(const Take *take, Buffer *text) {
    const CaptureRequest *request = &take->capture->request;
    bool gated = request->max_gap != NO_MAX_GAP;
    const char *needs = machine_needs(take->machine);
    if (needs) {
        begin_finding(take, gated ? "flickerd: --max-gap cannot judge this" : "note", text);
        buffer_printf(text, "%s\n", needs);
    }
    if (take->jam_frame) {
        begin_finding(take, "flickerd", text);
        buffer_printf(text, "the program jammed the CPU at $%04X in frame %" PRIu32 "\n",
                      take->jam_address, take->jam_frame);
    }
    if (take->jam_frame || (gated && needs)) return VERDICT_UNSOUND;
    if (!gated) return VERDICT_PASSED;

    if (!take->result->matched) {
        begin_finding(take, "flickerd", text);
        buffer_printf(text,
                      "no object %s in the recorded frames, so --max-gap has nothing to judge\n",
                      request->only ? "matched --only" : "appeared");
        return VERDICT_UNSOUND;
    }
    if (!take->result->first_offence) return VERDICT_PASSED;
    begin_finding(take, "flickerd", text);
    buffer_printf(text, "--max-gap %ld was first exceeded in frame %" PRIu32 "\n", request->max_gap,
                  take->result->first_offence);
    put_longest_gaps(take, request->max_gap, MOST_OFFENDERS_LISTED, text);
    return VERDICT_GATE_FAILED;
}
