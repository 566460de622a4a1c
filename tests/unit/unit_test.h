/* What every Check program here shares: main() and a seeded source of test data. */
#pragma once

#include <check.h>
#include <stdint.h>

/* Each test file defines this, and adds its tests to `tests`. */
void add_tests(TCase *tests);

/* A number from 0 to bound - 1. The same seed gives the same numbers on any host. */
uint32_t random_below(uint64_t *seed, uint32_t bound);
