/* A ROM says nothing of itself, so some questions are answered by running it briefly, unseen. */
#pragma once

#include "emu/formats/program.h"
#include "emu/machines/atari2600/cartridge.h"

/* Whether it soon keeps time with the beam, as only a program for this machine would. */
bool vcs_trial_follows_beam(const VcsBoard *board);

/* The lines in its frames once they have settled, or 0 if it gives no VSYNC. */
int vcs_trial_frame_lines(const VcsBoard *board);
