// Hybrid A* with its defaults, cold, on each set of generated problems.
// Usage: plans_bench [SET [PROBLEMS [FIRST_SEED]]]
#include <string.h>

#include "tests/bench/workload.h"

enum { DEFAULT_PROBLEMS = 100, REPEATS = 3, LONG_MS = 10 };

// A short run is repeated, since one interruption can double its time.
static Run typical_run(const Task *task, Arena *arena) {
    Run run = run_plan(task, (Handicap){0}, arena);
    if (run.ms > LONG_MS) return run;
    double ms[REPEATS] = {run.ms};
    for (int i = 1; i < REPEATS; i++) ms[i] = run_plan(task, (Handicap){0}, arena).ms;
    run.ms = median(ms, REPEATS);
    return run;
}

static void print_row(ProblemSet set, int problems, uint64_t first_seed, Arena *arena) {
    Figures ms = {0}, lengths = {0}, changes = {0};
    double total_ms = 0, slowest_refusal_ms = 0;
    for (int i = 0; i < problems; i++) {
        Task task = task_generate(set, first_seed + (uint64_t)i, arena);
        Run run = typical_run(&task, arena);
        world_release(task.world);
        if (!run.solved) {
            slowest_refusal_ms = max_of(slowest_refusal_ms, run.ms);
            continue;
        }
        total_ms += run.ms;
        figures_add(&ms, run.ms);
        figures_add(&lengths, run.length);
        figures_add(&changes, run.direction_changes);
    }
    double median_ms = figures_median(&ms);
    printf("| %s | %d of %d | %.3g | %.3g | %.0f | %.1f | %g | %.1f |\n", set_names[set], ms.count, problems,
           median_ms, ms.values[ms.count * 95 / 100], 1e3 * ms.count / total_ms, figures_median(&lengths),
           figures_median(&changes), slowest_refusal_ms);
}

int main(int argc, char **argv) {
    long problems = argc > 2 ? strtol(argv[2], NULL, 10) : DEFAULT_PROBLEMS;
    require(problems >= 1 && problems <= MAX_FIGURES, "the number of problems must be from 1 to 1000");
    uint64_t first_seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1;
    ProblemSet first = 0;
    while (argc > 1 && strcmp(argv[1], set_names[first]) != 0)
        require(++first < SET_COUNT, "there is no such set of problems");

    Arena arena = bench_arena();
    puts("| Set | Solved | Median ms | 95th percentile | Plans a second | Median m | Changes of direction | "
         "Slowest refusal, ms |\n|---|--:|--:|--:|--:|--:|--:|--:|");
    for (ProblemSet set = first; set < (argc > 1 ? first + 1 : SET_COUNT); set++)
        print_row(set, (int)problems, first_seed, &arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
