/* The few helpers that C lacks and every module wants. */
#pragma once

#include <stddef.h>
#include <sys/param.h> /* MIN and MAX */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory. Every size is bounded by a stated limit, so running out aborts. */
void *allocate(size_t size) __attribute__((malloc, returns_nonnull));

/* The position of `name`, in any letter case, in a list that ends with NULL; or -1. */
int name_index(const char *const *names, const char *name);

/* Adds ", name" to the string in `list` (only the name when it is empty), as far as it fits. */
void name_list_append(char *list, size_t size, const char *name);
