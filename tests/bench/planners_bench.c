// Paddock against OMPL. The two take turns on each problem, so that a change in the machine's speed hits
// both. Usage: PEER=ompl_peer.so planners_bench [FIRST_SEED]
#include "tests/bench/classic_match.h"
#include "tests/bench/peer_setup.h"
#include "tests/bench/workload.h"

enum { CURVE_ROUNDS = 21, FIELDS = 31, PROBLEMS = 100, RRT_STAR_PROBLEMS = 30 };

static const PeerQuery RRT_CONNECT = {PEER_RRT_CONNECT, .seconds = 2, .shortcuts = 100};
static const PeerQuery RRT_STAR = {PEER_RRT_STAR, .seconds = 1};

typedef struct Bench {
    const Peer *peer;
    uint64_t first_seed;
    Arena arena;
} Bench;

typedef struct Pair {
    Figures ours, theirs;
} Pair;

static void pair_add(Pair *pair, double ours, double theirs) {
    figures_add(&pair->ours, ours);
    figures_add(&pair->theirs, theirs);
}

static const char *verdict(bool met) {
    return met ? "met" : "**missed**";
}

static void print_speed(const char *work, const char *unit, Pair *pair, double least_ratio) {
    double ours = figures_median(&pair->ours), theirs = figures_median(&pair->theirs);
    printf("| %s | %.3g %s | %.3g %s | %.1f× | %.2g× | %s |\n", work, ours, unit, theirs, unit, theirs / ours,
           least_ratio, verdict(theirs / ours >= least_ratio));
}

// The median of the differences, problem by problem.
static void print_length(const char *work, Pair *pair, double most_percent) {
    Figures differences = {0};
    for (int i = 0; i < pair->ours.count; i++)
        figures_add(&differences, 100 * (pair->ours.values[i] / pair->theirs.values[i] - 1));
    double percent = figures_median(&differences);
    printf("| %s | %.1f m | %.1f m | %+.1f%% | %+.0f%% | %s |\n", work, figures_median(&pair->ours),
           figures_median(&pair->theirs), percent, most_percent, verdict(percent <= most_percent));
}

static void compare_curves(const Bench *bench) {
    static Pose poses[CURVE_POSES];
    Pair us = {0};
    for (int round = 0; round < CURVE_ROUNDS; round++) {
        draw_curve_poses(poses, bench->first_seed + (uint64_t)round);
        uint64_t began = cpu_clock_ns();
        double ours = sum_of_curve_lengths(poses), our_ns = ns_since(began);
        began = cpu_clock_ns();
        double theirs = bench->peer->sum_of_lengths(poses, CURVE_POSES, 1);
        pair_add(&us, our_ns / CURVE_POSES / 1e3, ns_since(began) / CURVE_POSES / 1e3);
        require(fabs(ours - theirs) < 1e-4, "the Reeds-Shepp lengths differ");
    }
    print_speed("One Reeds-Shepp length", "µs", &us, 15);
}

static void compare_wildfire(Bench *bench) {
    Pair roadmap_ms = {0}, edges = {0}, match_ms = {0};
    RoadmapOptions options = WILDFIRE_ROADMAP;
    for (uint64_t seed = bench->first_seed; seed < bench->first_seed + FIELDS; seed++) {
        Task task = task_generate(FIRETRUCK, seed, &bench->arena);
        Run ours = run_roadmap(&task, options, (Handicap){0}, &bench->arena);
        PeerScene scene = peer_scene_of(&task);
        uint64_t began = cpu_clock_ns();
        int count =
            bench->peer->roadmap(&scene, options.samples, options.neighbours, options.max_edge_length, 1);
        double their_ms = ns_since(began) / 1e6;
        PlayedMatch played = play_classic_match(seed, &bench->arena);

        pair_add(&roadmap_ms, ours.ms, their_ms);
        pair_add(&edges, ours.edges, count);
        pair_add(&match_ms, played.roadmap_ms + played.truck_ms + played.wumpus_ms, their_ms);
        match_destroy(played.match);
        world_release(task.world);
    }
    print_speed("The Wildfire roadmap", "ms", &roadmap_ms, 10);
    printf("| Its edges | %.0f | %.0f | | | |\n", figures_median(&edges.ours), figures_median(&edges.theirs));
    print_speed("All of a match's planning, against that roadmap", "ms", &match_ms, 1);
}

// Times and lengths are of the problems that both solve, so OMPL's failures cost it nothing.
typedef struct Contest {
    Pair ms, length, rrt_star_length;
    int our_solved, their_solved, only_theirs;
} Contest;

static void contest_task(Bench *bench, const Task *task, bool with_rrt_star, Contest *contest) {
    Run ours = run_plan(task, (Handicap){0}, &bench->arena);
    PeerScene scene = peer_scene_of(task);
    Pose start = task->problem.start.vehicle.pose, goal = task->problem.goal.vehicle.pose;
    PeerAnswer theirs = bench->peer->plan_car(&scene, start, goal, RRT_CONNECT);
    contest->our_solved += ours.solved;
    contest->their_solved += theirs.solved;
    contest->only_theirs += theirs.solved && !ours.solved;
    if (!ours.solved || !theirs.solved) return;

    pair_add(&contest->ms, ours.ms, theirs.ms);
    pair_add(&contest->length, ours.length, theirs.length);
    if (!with_rrt_star) return;
    theirs = bench->peer->plan_car(&scene, start, goal, RRT_STAR);
    if (theirs.solved) pair_add(&contest->rrt_star_length, ours.length, theirs.length);
}

// Returns OMPL's median time.
static double compare_plans(Bench *bench, ProblemSet set, double least_ratio, double most_percent) {
    Contest contest = {0};
    for (int i = 0; i < PROBLEMS; i++) {
        Task task = task_generate(set, bench->first_seed + (uint64_t)i, &bench->arena);
        contest_task(bench, &task, set == FIRETRUCK && i < RRT_STAR_PROBLEMS, &contest);
        world_release(task.world);
    }
    print_speed(set_names[set], "ms", &contest.ms, least_ratio);
    printf("| Solved, of %d | %d | %d | %d by OMPL alone | | |\n", PROBLEMS, contest.our_solved,
           contest.their_solved, contest.only_theirs);
    print_length("Length", &contest.length, most_percent);
    if (set == FIRETRUCK) print_length("Length, against RRT* given 1 s", &contest.rrt_star_length, 2);
    return figures_median(&contest.ms.theirs);
}

// OMPL has no trailer, and finds no way into the tight slot. Its time for the kerb stands in.
static void measure_hard_plans(Bench *bench, ProblemSet set, double their_kerb_ms) {
    Figures ms = {0}, changes = {0};
    for (int i = 0; i < PROBLEMS; i++) {
        Task task = task_generate(set, bench->first_seed + (uint64_t)i, &bench->arena);
        Run run = run_plan(&task, (Handicap){0}, &bench->arena);
        if (run.solved) figures_add(&ms, run.ms), figures_add(&changes, run.direction_changes);
        world_release(task.world);
    }
    double ours = figures_median(&ms), median_changes = figures_median(&changes);
    printf("| %s, against OMPL's car_kerb | %.3g ms | %.3g ms | %.1f× | ⅓× | %s |\n", set_names[set], ours,
           their_kerb_ms, their_kerb_ms / ours, verdict(ours <= 3 * their_kerb_ms));
    printf("| Solved, of %d | %d | | | | |\n", PROBLEMS, ms.count);
    if (set == CAR_TIGHT)
        printf("| Changes of direction | %g | | | 16 | %s |\n", median_changes,
               verdict(median_changes <= 16));
}

int main(int argc, char **argv) {
    const Peer *peer = peer_load();
    if (!peer) return EXIT_SUCCESS;
    Bench bench = {peer, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, bench_arena()};
    printf("| Median, on one core | Paddock | OMPL %s | Ratio | Target | |\n|---|--:|--:|--:|--:|---|\n",
           bench.peer->version);
    compare_curves(&bench);
    compare_wildfire(&bench);
    double their_kerb_ms = compare_plans(&bench, CAR_KERB, 20, -5);
    compare_plans(&bench, FIRETRUCK, 5, -10);
    measure_hard_plans(&bench, CAR_TIGHT, their_kerb_ms);
    measure_hard_plans(&bench, TRAILER, their_kerb_ms);
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
