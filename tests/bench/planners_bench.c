// Paddock against OMPL. The two take turns on each problem, so that a change in the machine's speed hits
// both. Usage: PEER=ompl_peer.so planners_bench [FIRST_SEED]
#include "tests/bench/classic_match.h"
#include "tests/bench/peer_setup.h"
#include "tests/bench/workload.h"

enum { CURVE_ROUNDS = 21, FIELDS = 31, PROBLEMS = 100, RRT_STAR_PROBLEMS = 30 };

static const PeerQuery RRT_STAR = {PEER_RRT_STAR, .seconds = 1, .check_step = 0.1};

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

static void print_speed(const char *work, const char *unit, Pair *pair) {
    double ours = figures_median(&pair->ours), theirs = figures_median(&pair->theirs);
    printf("| %s | %.3g %s | %.3g %s | %.1f× |\n", work, ours, unit, theirs, unit, theirs / ours);
}

// The median of the differences, problem by problem.
static void print_length(const char *work, Pair *pair) {
    Figures differences = {0};
    for (int i = 0; i < pair->ours.count; i++)
        figures_add(&differences, 100 * (pair->ours.values[i] / pair->theirs.values[i] - 1));
    double percent = figures_median(&differences);
    printf("| %s | %.1f m | %.1f m | %+.1f%% |\n", work, figures_median(&pair->ours),
           figures_median(&pair->theirs), percent);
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
    print_speed("One Reeds-Shepp length", "µs", &us);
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
    print_speed("The Wildfire roadmap", "ms", &roadmap_ms);
    printf("| Its edges | %.0f | %.0f | |\n", figures_median(&edges.ours), figures_median(&edges.theirs));
    print_speed("All of a match's planning, against that roadmap", "ms", &match_ms);
}

// Times and lengths are of the problems that both solve, so OMPL's failures cost it nothing.
typedef struct Contest {
    Pair ms, length, rrt_star_length;
    int our_solved, their_solved, only_theirs;
} Contest;

static void contest_task(Bench *bench, const Task *task, PeerQuery rrt_connect, bool with_rrt_star,
                         Contest *contest) {
    Run ours = run_plan(task, (Handicap){0}, &bench->arena);
    PeerScene scene = peer_scene_of(task);
    Pose start = task->problem.start.vehicle.pose, goal = task->problem.goal.vehicle.pose;
    PeerAnswer theirs = bench->peer->plan_car(&scene, start, goal, rrt_connect);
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

// `range` and `check_step` are RRT-Connect's, in metres.
static void compare_plans(Bench *bench, ProblemSet set, double range, double check_step) {
    PeerQuery rrt_connect = {PEER_RRT_CONNECT, .seconds = 2, .shortcuts = 100, .range = range,
                             .check_step = check_step};
    Contest contest = {0};
    for (int i = 0; i < PROBLEMS; i++) {
        Task task = task_generate(set, bench->first_seed + (uint64_t)i, &bench->arena);
        contest_task(bench, &task, rrt_connect, set == FIRETRUCK && i < RRT_STAR_PROBLEMS, &contest);
        world_release(task.world);
    }
    print_speed(set_names[set], "ms", &contest.ms);
    printf("| Solved, of %d | %d | %d | %d by OMPL alone |\n", PROBLEMS, contest.our_solved,
           contest.their_solved, contest.only_theirs);
    print_length("Length", &contest.length);
    if (set == FIRETRUCK) print_length("Length, against RRT* given 1 s", &contest.rrt_star_length);
}

int main(int argc, char **argv) {
    const Peer *peer = peer_load();
    if (!peer) return EXIT_SUCCESS;
    Bench bench = {peer, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, bench_arena()};
    printf("| Median, on one core | Paddock | OMPL %s | Ratio |\n|---|--:|--:|--:|\n", bench.peer->version);
    compare_curves(&bench);
    compare_wildfire(&bench);
    // OMPL was fastest with about these settings. A range of 0 is its own choice.
    compare_plans(&bench, CAR_KERB, 3, 0.5);
    compare_plans(&bench, FIRETRUCK, 0, 1);
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
