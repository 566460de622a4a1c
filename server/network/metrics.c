#include "server/network/metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print(FILE *out, const char *name, const char *type, const char *help, uint64_t value) {
    fprintf(out, "# HELP flickerd_%s %s\n# TYPE flickerd_%s %s\nflickerd_%s %" PRIu64 "\n", name,
            help, name, type, name, value);
}

char *metrics_text(const Network *network) {
    int instances = 0, viewers = 0;
    const Registry *registry = network->api->registry;
    for (const Instance *each = registry_first(registry); each; each = registry_next(each)) {
        instances++;
        viewers += each->audience.count;
    }

    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out) abort();
    print(out, "instances", "gauge", "Open instances.", instances);
    print(out, "viewers", "gauge", "Sockets that are watching an instance.", viewers);
    print(out, "connections", "gauge", "Open connections.", network->connections);
    print(out, "video_messages_total", "counter", "Binary messages sent to viewers.",
          network->video_messages_sent);
    print(out, "video_bytes_total", "counter", "Bytes in those messages.",
          network->video_bytes_sent);
    fclose(out);
    return text;
}
