/* The flicker report: which object was unseen, for how long, and why (docs/report.md). Its memory
 * does not grow with the number of frames. */
#pragma once

#include "emu/report/census.h"
#include "emu/sprites/tracker.h"

enum {
    REPORT_MAX_OBJECTS = 4096, /* past that, those that flickered least are left out */
    REPORT_MAX_CROWDS = 10,
    GAP_MAX_TAKERS = 16,
    /* Frames to show it, uncounted, before those that it is to count: an object may be in a gap
     * when they begin. */
    REPORT_MEMORY = 2 * TRACKER_PATIENCE + 2,
    NO_MAX_GAP = -1,
};

/* A run of frames in which nothing of an object was drawn. */
typedef struct {
    uint32_t frames, last_frame;
    int16_t first_line, last_line;
    bool by_chip, by_program;
    uint8_t taker_count;
    int32_t takers[GAP_MAX_TAKERS]; /* the objects drawn on its lines in the last frame */
} Gap;

typedef struct {
    Sighting look; /* as it was last seen */
    uint32_t first_frame, last_frame;
    uint32_t present; /* the sum of `frames` */
    uint32_t frames[FATE_ELSEWHERE];
    Gap longest_gap;
    uint32_t offence; /* the frame in which it first passed max_gap, or 0 */
    enum { KEPT_AT_HALF_RATE, SEEN_ONLY_IN_EVEN, SEEN_ONLY_IN_ODD } half_rate;
} ObjectReport;

/* Adjacent lines that fared alike. */
typedef struct {
    int first_line, last_line;
    int most_wanted;
    uint32_t frames_with_drops;
} Crowd;

typedef struct {
    uint32_t first_frame, frames;
    uint32_t frames_with_drops, frames_with_masks;
    uint32_t longest_gap;
    uint32_t first_offence; /* the earliest of the objects', or 0 */
    long max_gap;
    bool matched; /* some object is known to fit the filter */
    int object_count;
    uint32_t objects_omitted;
    const ObjectReport *objects; /* by number */
    int crowd_count;
    Crowd crowds[REPORT_MAX_CROWDS]; /* the worst first */
} ReportResult;

typedef struct FlickerReport FlickerReport;

FlickerReport *report_new(long max_gap);
void report_free(FlickerReport *report);

/* Frames come in order. */
void report_add(FlickerReport *report, const Census *census, bool counted);

/* Call it once, after the last frame. The result lasts as long as the report. */
const ReportResult *report_finish(FlickerReport *report);
