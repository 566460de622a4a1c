/* The credentials that one caller has shown, and what they allow. */
#pragma once

#include "proto/methods.h"
#include "server/config.h"
#include "server/instances/registry.h"

/* Zeroed, it holds nothing. */
typedef struct {
    bool server;
    int key_count;
    uint64_t *keys; /* the serial numbers of the instances whose keys it holds */
} Rights;

void rights_clear(Rights *rights);

void rights_add_key(Rights *rights, const Registry *registry, const Instance *instance);

/* `instance` is the one that the call names, where `access` is about one. */
bool rights_check(const Rights *rights, Guests guests, Access access, const Instance *instance,
                  Error *error);
