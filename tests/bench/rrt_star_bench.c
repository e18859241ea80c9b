// RRT* and informed RRT* beside OMPL's planners of the same names. OMPL gets a fixed time. Then Paddock runs
// until its path is as short, for at most that time. Neither smooths its path.
//
// Usage: PEER=ompl_peer.so rrt_star_bench [FIRST_SEED [same-range]]
// Each side has its own default range, unless `same-range` gives Paddock's to OMPL too.
#include "tests/bench/sampling_workload.h"

enum { PROBLEMS = 11, PEER_MS = 500 };

typedef struct Bench {
    const Peer *peer;
    uint64_t first_seed;
    bool same_range;
    Arena arena;
} Bench;

typedef struct Race {
    const PlannerContext *context;
    double length_to_reach;
    uint64_t began;
} Race;

static bool has_reached(const Race *race) {
    const PlannerContext *context = race->context;
    return context && context_has_best(context) && context->best.cost <= race->length_to_reach;
}

static bool is_over(void *race) {
    return has_reached(race) || ns_since(((Race *)race)->began) > PEER_MS * 1e6;
}

// Infinite if it does not get there.
static double ms_to_reach(const SamplingTask *task, const Planner *planner, double length, Arena *arena) {
    Race race = {.length_to_reach = length, .began = cpu_clock_ns()};
    PlannerContext context = sampling_task_begin(task, arena, (Stop){is_over, &race});
    race.context = &context;
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &context.space);
    options.max_expansions = INT64_MAX;
    plan_search(&context, sampling_task_problem(task), &options);
    return has_reached(&race) ? ns_since(race.began) / 1e6 : INFINITY;
}

static double default_range(const SamplingTask *task, const Planner *planner, Arena *arena) {
    PlannerContext context = sampling_task_begin(task, arena, (Stop){0});
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &context.space);
    return option_get(sampling_option(planner, "range"), &options);
}

// Where OMPL finds no path, any path reaches its length. The median leaves those problems out.
static void compare(Bench *bench, const char *name, PeerPlanner peer_planner, SamplingSet set) {
    const Planner *planner = planner_named(name);
    Figures ms = {0};
    int in_a_tenth = 0;
    for (uint64_t seed = bench->first_seed; seed < bench->first_seed + PROBLEMS; seed++) {
        SamplingTask task = sampling_task_generate(set, seed, false, &bench->arena);
        PeerQuery query = {peer_planner, .seconds = PEER_MS / 1e3, .check_step = 0.1};
        if (bench->same_range) query.range = default_range(&task, planner, &bench->arena);
        PeerAnswer theirs = sampling_task_ask_peer(&task, bench->peer, query);
        // Where both have the shortest path, only rounding differs.
        double ours = ms_to_reach(&task, planner, theirs.length * (1 + 1e-9), &bench->arena);
        if (theirs.solved) figures_add(&ms, ours);
        in_a_tenth += ours <= PEER_MS / 10.0;
        sampling_task_destroy(&task);
    }
    double ours = ms.count ? figures_median(&ms) : NAN;
    printf("| %s | %s | %d | %d | %.1f | %.0f× |\n", name, sampling_set_names[set], ms.count, in_a_tenth,
           ours, PEER_MS / ours);
    (void)fflush(stdout);
}

int main(int argc, char **argv) {
    const Peer *peer = peer_load();
    if (!peer) return EXIT_SUCCESS;
    Bench bench = {peer, argc > 1 ? strtoull(argv[1], NULL, 10) : 1,
                   argc > 2 && strcmp(argv[2], "same-range") == 0, bench_arena()};
    printf(
        "| Planner | %d problems | OMPL solves in %d ms | As short in a tenth of that | Median ms | Ratio |\n"
        "|---|---|--:|--:|--:|--:|\n",
        PROBLEMS, PEER_MS);
    for (SamplingSet set = 0; set < SAMPLING_SET_COUNT; set++) {
        compare(&bench, "rrt_star", PEER_RRT_STAR, set);
        compare(&bench, "informed_rrt_star", PEER_INFORMED_RRT_STAR, set);
    }
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
