#include "emu/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void *allocate(size_t size) {
    void *memory = calloc(1, MAX(size, 1));
    if (!memory) abort();
    return memory;
}

int name_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (!strcasecmp(names[i], name)) return i;
    return -1;
}

void name_list_append(char *list, size_t size, const char *name) {
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}
