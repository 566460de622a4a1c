#pragma once

#include "server/network/network.h"

/* Prometheus text, for the caller to free. Anyone may read it, so it holds totals and no ids. */
char *metrics_text(const Network *network);
