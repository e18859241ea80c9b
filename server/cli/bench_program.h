// A student's program as one more planner of `paddock bench`. The referee judges each of its paths.
#pragma once

#include <stdatomic.h>

#include "server/cli/local_program.h"
#include "server/experiments/experiment.h"

// Let the flags fill in the first lines. Free `local` after the runs.
typedef struct BenchProgram {
    LocalProgram local;
    int cpu_seconds, memory_mb;

    // Private.
    OutsidePlanner planner;
    atomic_bool has_told_failure;
} BenchProgram;

bool bench_program_add(BenchProgram *program, char *const *command, Experiment *experiment, int max_runs,
                       ValidationError *error);
