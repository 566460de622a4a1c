#include <ctype.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "emu/util.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/daemon.h"

static bool take_listen(void *config, const char *value, Error *error) {
    (void)error;
    ((Config *)config)->listen = value;
    return true;
}

static bool take_data(void *config, const char *value, Error *error) {
    ((Config *)config)->data = value;
    return *value || FAIL(error, ERROR_INVALID, "--data needs a directory");
}

static bool take_firmware(void *config, const char *value, Error *error) {
    (void)error;
    ((Config *)config)->firmware = value;
    return true;
}

static bool take_guests(void *config, const char *value, Error *error) {
    static const char *const names[] = {"none", "demos", "uploads", NULL};
    int index;
    if (!parse_choice("--guests", names, value, &index, error)) return false;
    ((Config *)config)->guests = index;
    return true;
}

static bool take_allow_host(void *config, const char *value, Error *error) {
    if (!*value || strpbrk(value, ":/, "))
        return FAIL(error, ERROR_INVALID,
                    "--allow-host takes one bare name, such as lab.example, not \"%.80s\"", value);
    const char **hosts = ((Config *)config)->allowed_hosts;
    int count = 0;
    while (hosts[count])
        count++;
    if (count == MAX_ALLOWED_HOSTS)
        return FAIL(error, ERROR_LIMIT, "--allow-host is limited to %d names", MAX_ALLOWED_HOSTS);
    hosts[count] = value;
    return true;
}

static bool take_count(const char *option, const char *value, int max, int *count, Error *error) {
    long number;
    if (!parse_integer(option, value, 1, max, &number, error)) return false;
    *count = (int)number;
    return true;
}

static bool take_workers(void *config, const char *value, Error *error) {
    return take_count("--workers", value, MAX_WORKERS, &((Config *)config)->workers, error);
}

static bool take_max_instances(void *config, const char *value, Error *error) {
    return take_count("--max-instances", value, MAX_INSTANCES_CEILING,
                      &((Config *)config)->max_instances, error);
}

static bool take_node(void *config, const char *value, Error *error) {
    ((Config *)config)->node = *value;
    return (islower((unsigned char)*value) && !value[1]) ||
           FAIL(error, ERROR_INVALID, "--node takes one letter from a to z");
}

static bool take_show_token(void *config, const char *value, Error *error) {
    (void)value, (void)error;
    ((Config *)config)->show_token = true;
    return true;
}

static const Option options[] = {
    {"listen", "HOST:PORT", "127.0.0.1:8080 by default; 0.0.0.0:8080 lets the network in",
     take_listen},
    {"data", "DIR", "for the token and uploads; $XDG_DATA_HOME/flickerd by default", take_data},
    {"firmware", "DIR", "original firmware, to use in place of the free kind", take_firmware},
    {"guests", "WHAT", "what needs no token: none (the default), demos or uploads", take_guests},
    {"allow-host", "NAME", "a DNS name that browsers reach this server by; repeatable",
     take_allow_host},
    {"max-instances", "N", "256 by default; guests may have half", take_max_instances},
    {"workers", "N", "threads that emulate and encode; one a core by default", take_workers},
    {"node", "LETTER", "starts every id, for a proxy to route on; a by default", take_node},
    {"show-token", NULL, "put the token in the link even when not on a terminal", take_show_token},
    {0},
};

static int usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : MIN(CPU_COUNT(&cores), MAX_WORKERS);
}

int serve_main(int argc, char **argv) {
    static const Syntax syntax = {
        .usage = "Usage: flickerd serve [OPTION]...\n"
                 "Prints its address, then serves until it is interrupted. The server token is\n"
                 "FLICKERD_TOKEN if that is set, and is otherwise kept in the data directory.\n",
        .options = options,
    };
    Config config = {.listen = "127.0.0.1:8080",
                     .node = 'a',
                     .workers = usable_cores(),
                     .max_instances = 256,
                     .show_token = isatty(STDOUT_FILENO)};
    Error error;
    if (options_parse(&syntax, argc, argv, &config, &error) && daemon_run(&config, &error))
        return EXIT_SUCCESS;
    return report_error(&error);
}
