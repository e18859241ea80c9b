// How time and memory grow from Wildfire's field to one of ten times the area, with as many obstacles to
// the hectare. The roadmap gets ten times the samples, and trips are about three times as long.
//
// Then how they grow when a sampling planner gets ten times the iterations.
#include "tests/bench/sampling_workload.h"

enum { SMALL_SIDE = 50, LARGE_SIDE = 158, FIELDS = 51 };
enum { FEW_ITERATIONS = 3000, PROBLEMS = 3 };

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

typedef struct Sampling {
    const char *planner, *iterations; // the name of the option that counts them
    bool ends_at_first_path;
} Sampling;

static bool is_roadmap(Sampling sampling) {
    return strcmp(sampling.iterations, "samples") == 0;
}

// Not solved if the planner ended early.
static Run run_iterations(const SamplingTask *task, Sampling sampling, int iterations, Arena *arena) {
    uint64_t began = cpu_clock_ns();
    PlannerContext context = sampling_task_begin(task, arena, (Stop){0});
    const Planner *planner = planner_named(sampling.planner);
    if (!planner_serves(planner, &context.space)) return (Run){.solved = false};
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &context.space);
    option_set(sampling_option(planner, sampling.iterations), &options, iterations);
    plan_search(&context, sampling_task_problem(task), &options);
    bool has_used_all = is_roadmap(sampling) || context.expansions >= iterations;
    return (Run){has_used_all, ns_since(began) / 1e6, .bytes = arena->peak};
}

static void print_growth(Sampling sampling, SamplingSet set, Arena *arena) {
    int iterations = is_roadmap(sampling) ? ROADMAP_MAX_SAMPLES / 10 : FEW_ITERATIONS;
    Run few = {0}, many = {0}; // sums
    for (uint64_t seed = 1; seed <= PROBLEMS; seed++) {
        SamplingTask task = sampling_task_generate(set, seed, sampling.ends_at_first_path, arena);
        Run large = run_iterations(&task, sampling, 10 * iterations, arena);
        Run small = run_iterations(&task, sampling, iterations, arena);
        sampling_task_destroy(&task);
        if (!large.solved) continue;
        few.ms += small.ms, few.bytes += small.bytes;
        many.ms += large.ms, many.bytes += large.bytes;
    }
    if (few.bytes == 0) return;
    printf("| %s | %s | %.1f× | %.1f× |\n", sampling.planner, sampling_set_names[set], many.ms / few.ms,
           (double)many.bytes / (double)few.bytes);
}

static void print_sampling_growth(Arena *arena) {
    static const Sampling rows[] = {
        {"rrt", "max_expansions", true},
        {"rrt_connect", "max_expansions", true},
        {"kinodynamic_rrt", "max_expansions", true},
        {"rrt_star", "max_expansions", false},
        {"informed_rrt_star", "max_expansions", false},
        {"prm", "samples", false},
    };
    puts("\n| Ten times the iterations | Robot | Time | Memory |\n|---|---|--:|--:|");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        for (SamplingSet set = 0; set < SAMPLING_SET_COUNT; set++) print_growth(rows[i], set, arena);
    }
}

int main(void) {
    Arena arena = bench_arena();
    static Cost plans[2], roadmaps[2];
    for (uint64_t seed = 1; seed <= FIELDS; seed++) {
        measure(SMALL_SIDE, seed, &plans[0], &roadmaps[0], &arena);
        measure(LARGE_SIDE, seed, &plans[1], &roadmaps[1], &arena);
    }

    puts("| Median | 250 × 250 m | 790 × 790 m | Growth |\n|---|--:|--:|--:|");
    print_row("firetruck, ms", 2, &plans[0].ms, &plans[1].ms);
    print_row("firetruck, kB", 0, &plans[0].kilobytes, &plans[1].kilobytes);
    print_row("The roadmap, ms", 2, &roadmaps[0].ms, &roadmaps[1].ms);
    print_row("The roadmap, kB", 0, &roadmaps[0].kilobytes, &roadmaps[1].kilobytes);
    print_sampling_growth(&arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
