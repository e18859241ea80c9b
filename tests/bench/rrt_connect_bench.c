// rrt_connect against OMPL's RRTConnect, both with their smoothing. The two take turns on each problem, so
// that a change in the machine's speed hits both. Usage: PEER=ompl_peer.so rrt_connect_bench [FIRST_SEED]
#include "tests/bench/arm_workload.h"

enum { PROBLEMS = 200 };

static const PeerQuery RRT_CONNECT = {PEER_RRT_CONNECT, .seconds = 0.5, .shortcuts = 100, .check_step = 0.1};

typedef struct Bench {
    const Peer *peer;
    const Planner *planner;
    uint64_t first_seed;
    Arena arena;
} Bench;

// Times and lengths are of the problems that both solve, so OMPL's failures cost it nothing.
typedef struct Contest {
    Figures our_ms, their_ms, percent_longer;
    int our_solved, their_solved;
} Contest;

static void contest_add(Contest *contest, Run ours, PeerAnswer theirs) {
    contest->our_solved += ours.solved;
    contest->their_solved += theirs.solved;
    if (!ours.solved || !theirs.solved) return;
    figures_add(&contest->our_ms, ours.ms);
    figures_add(&contest->their_ms, theirs.ms);
    figures_add(&contest->percent_longer, 100 * (ours.length / theirs.length - 1));
}

static void contest_print(const char *robot, Contest *contest) {
    double ours = figures_median(&contest->our_ms), theirs = figures_median(&contest->their_ms);
    printf("| %s | %.3g ms | %.3g ms | %.1f× | %+.1f%% | %d and %d |\n", robot, ours, theirs, theirs / ours,
           figures_median(&contest->percent_longer), contest->our_solved, contest->their_solved);
}

static void compare_arms(Bench *bench, const char *robot, int joints) {
    Contest contest = {0};
    for (uint64_t seed = bench->first_seed; seed < bench->first_seed + PROBLEMS; seed++) {
        ArmTask task = arm_task_generate(joints, seed, &bench->arena);
        Run ours = run_arm_plan(&task, bench->planner, &bench->arena);
        contest_add(&contest, ours, peer_plan_arm(bench->peer, &task, RRT_CONNECT));
        world_release(task.world);
    }
    contest_print(robot, &contest);
}

static void compare_fire_trucks(Bench *bench) {
    Contest contest = {0};
    for (uint64_t seed = bench->first_seed; seed < bench->first_seed + PROBLEMS; seed++) {
        Task task = task_generate(FIRETRUCK, seed, &bench->arena);
        Run ours = run_planner(&task, bench->planner, (Handicap){0}, &bench->arena);
        PeerScene scene = peer_scene_of(&task);
        Pose start = task.problem.start.vehicle.pose, goal = task.problem.goal.vehicle.pose;
        contest_add(&contest, ours, bench->peer->plan_car(&scene, start, goal, RRT_CONNECT));
        world_release(task.world);
    }
    contest_print("Fire truck", &contest);
}

int main(int argc, char **argv) {
    const Peer *peer = peer_load();
    if (!peer) return EXIT_SUCCESS;
    Bench bench = {peer, planner_named("rrt_connect"), argc > 1 ? strtoull(argv[1], NULL, 10) : 1,
                   bench_arena()};
    printf("| Median, on one core | Paddock | OMPL %s | Ratio | Our path's length | Solved, of %d |\n"
           "|---|--:|--:|--:|--:|--:|\n",
           peer->version, PROBLEMS);
    compare_arms(&bench, "Arm of 4 joints", 4);
    compare_arms(&bench, "Arm of 7 joints", 7);
    compare_fire_trucks(&bench);
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
