// An experiment's summary as a table for a terminal.
#pragma once

#include "server/experiments/summary.h"

void bench_table_write(const Summary *summary, Buffer *out);
