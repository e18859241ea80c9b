// How time and memory grow from Wildfire's field to one of ten times the area, with as many obstacles to
// the hectare. The roadmap gets ten times the samples, and trips are about three times as long.
#include "tests/bench/workload.h"

enum { SMALL_SIDE = 50, LARGE_SIDE = 158, FIELDS = 51 };

typedef struct Cost {
    Figures ms, kilobytes;
} Cost;

static void cost_add(Cost *cost, Run run) {
    if (!run.solved) return;
    figures_add(&cost->ms, run.ms);
    figures_add(&cost->kilobytes, (double)run.bytes / 1e3);
}

static void measure(int side, uint64_t seed, Cost *plan, Cost *roadmap, Arena *arena) {
    Task task = task_on_field(side, seed, arena);
    RoadmapOptions options = WILDFIRE_ROADMAP;
    options.samples = options.samples * side * side / (SMALL_SIDE * SMALL_SIDE);
    cost_add(plan, run_plan(&task, (Handicap){0}, arena));
    cost_add(roadmap, run_roadmap(&task, options, (Handicap){0}, arena));
    world_release(task.world);
}

static void print_row(const char *name, int decimals, Figures *small, Figures *large) {
    double before = figures_median(small), after = figures_median(large);
    printf("| %s | %.*f | %.*f | %.1f× |\n", name, decimals, before, decimals, after, after / before);
}

int main(void) {
    Arena arena = bench_arena();
    static Cost plans[2], roadmaps[2];
    for (uint64_t seed = 1; seed <= FIELDS; seed++) {
        measure(SMALL_SIDE, seed, &plans[0], &roadmaps[0], &arena);
        measure(LARGE_SIDE, seed, &plans[1], &roadmaps[1], &arena);
    }
    free(arena.memory);

    puts("| Median | 250 × 250 m | 790 × 790 m | Growth |\n|---|--:|--:|--:|");
    print_row("firetruck, ms", 2, &plans[0].ms, &plans[1].ms);
    print_row("firetruck, kB", 0, &plans[0].kilobytes, &plans[1].kilobytes);
    print_row("The roadmap, ms", 2, &roadmaps[0].ms, &roadmaps[1].ms);
    print_row("The roadmap, kB", 0, &roadmaps[0].kilobytes, &roadmaps[1].kilobytes);
    return EXIT_SUCCESS;
}
