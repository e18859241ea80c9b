// One run: one entry on one problem, with one seed.
#pragma once

#include "server/experiments/experiment.h"

// Fills in `experiment->runs[index]`, and changes nothing else, so runs may be on different threads. The
// lease is for the experiment's stored world. The run is not done if it was stopped or memory ran out.
void run_entry(const Experiment *experiment, int index, CacheLease *lease, Arena *arena, Stop stop);

// A run's progress is exact at the checkpoints: 20 numbers of expansions for each factor of 10. This gives
// the first one that is at least `expansions`.
int64_t checkpoint_from(int64_t expansions);

// The cost of the best path after this many expansions, or INFINITY if there was none yet.
double run_cost_after(const Run *run, int64_t expansions);
