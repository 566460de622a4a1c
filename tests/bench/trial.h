/* What the two timed programs share, so that both emulators are measured the same way. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Exits with a message if the file cannot be read. */
uint8_t *trial_read_file(const char *path, size_t *size);

/* Runs a frame with these buttons held: from bit 0, A, B, Select, Start, up, down, left, right. */
typedef void RunFrame(uint8_t buttons, bool timed);

/* Plays standard input, which holds one byte of buttons for each frame. The frames after `warm_up`
 * are timed, at `frame_rate` or, if that is 0, flat out. Returns CPU microseconds for each. */
double trial_play(RunFrame *run_frame, long warm_up, double frame_rate);
