#include "server/access/rights.h"

#include <stdlib.h>

#include "emu/util.h"

void rights_clear(Rights *rights) {
    free(rights->keys);
    *rights = (Rights){0};
}

static bool holds_key(const Rights *rights, const Instance *instance) {
    for (int i = 0; i < rights->key_count; i++)
        if (rights->keys[i] == instance->serial) return true;
    return false;
}

/* Rebuilt from the live instances, so that it never outgrows them. */
void rights_add_key(Rights *rights, const Registry *registry, const Instance *instance) {
    Rights more = {.server = rights->server,
                   .keys = allocate((rights->key_count + 1) * sizeof *rights->keys)};
    for (const Instance *live = registry_first(registry); live; live = registry_next(live))
        if (live == instance || holds_key(rights, live)) more.keys[more.key_count++] = live->serial;
    rights_clear(rights);
    *rights = more;
}

bool rights_check(const Rights *rights, Guests guests, Access access, const Instance *instance,
                  Error *error) {
    if (rights->server) return true;
    switch (access) {
    case ACCESS_ANYONE:
    case ACCESS_INSTANCE_ID: return true;
    case ACCESS_INSTANCE_KEY:
        return holds_key(rights, instance) ||
               FAIL(error, ERROR_FORBIDDEN, "this needs the instance's key or the server token");
    case ACCESS_CREATOR:
        return guests >= GUESTS_DEMOS ||
               FAIL(error, ERROR_FORBIDDEN,
                    "starting a machine needs the server token, or a server run with --guests");
    case ACCESS_UPLOADER:
        return guests >= GUESTS_UPLOADS ||
               FAIL(error, ERROR_FORBIDDEN,
                    "uploading needs the server token, or a server run with --guests uploads");
    case ACCESS_SERVER: break;
    }
    return FAIL(error, ERROR_FORBIDDEN, "this needs the server token");
}
