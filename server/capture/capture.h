/* `flickerd capture`: runs one machine as fast as it can and writes what it shows
 * (docs/capture.md). */
#pragma once

/* argv[0] is "capture". Returns the exit status. */
int capture_main(int argc, char **argv);
