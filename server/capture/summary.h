/* What a capture tells the user in words. Each appends whole lines. */
#pragma once

#include "emu/buffer.h"
#include "server/capture/take.h"

/* What is worth knowing before it starts. */
void summary_notes(const Capture *capture, Buffer *text);

/* A few lines on a finished take or, when policies are compared, its row of the table. */
void summary_add_take(const Take *take, Buffer *text);

/* Applies the gate, and says what went wrong, if anything did. */
Verdict summary_judge(const Take *take, Buffer *text);
