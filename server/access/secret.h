/* Ids, keys and the token: a node's letter and 128 random bits. */
#pragma once

#include <stdbool.h>

enum { SECRET_BYTES = 16 };

typedef struct {
    char text[1 + 2 * SECRET_BYTES + 1];
} Secret;

Secret secret_new(char node);

/* Takes the same time wherever the two differ. */
bool secret_matches(const char *secret, const char *offered);
