/* The subcommands. Each takes the arguments from its own name on, and returns the exit status. */
#pragma once

int serve_main(int argc, char **argv);
int capture_main(int argc, char **argv);
int demos_main(int argc, char **argv);
