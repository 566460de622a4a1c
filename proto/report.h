/* A flicker report as JSON (docs/report.md), for `get_report` and `--report`. */
#pragma once

#include "emu/report/report.h"
#include "emu/system.h"
#include "proto/json.h"

/* `last` is the last frame that it counted. */
cJSON *report_to_json(const ReportResult *report, const Program *program, const Frame *last);

/* "chip", "program" or "both". */
const char *gap_cause(const Gap *gap);
