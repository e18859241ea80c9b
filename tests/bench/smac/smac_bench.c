// Paddock's Hybrid A* against Nav2's. The two take turns on each problem, so that a change in the machine's
// speed hits both. Usage: SMAC_PEER=smac_peer.so smac_bench [FIRST_SEED]
#include <dlfcn.h>

#include "tests/bench/peer_setup.h"
#include "tests/bench/smac/smac_peer.h"

enum { PROBLEMS = 100 };
#define SMAC_SECONDS 0.5

typedef struct Contest {
    ProblemSet set;
    const char *name;
    SmacSettings settings;
} Contest;

// "Advised" follows Smac's README. "Tuned" is the fastest of about a dozen settings: it searches greedily,
// and has no penalties for turning or reversing.
static const Contest contests[] = {
    {CAR_KERB, "tuned for speed", {0.25, 1.5, 5, 254, 1, 1, 0.3, false}},
    {FIRETRUCK, "tuned for speed", {0.5, 1, 25, 254, 1, 1, 0.2, false}},
    {CAR_KERB, "as advised", {0.25, 1.5, 14, 200, 2, 1.2, 0.015, true}},
    {FIRETRUCK, "as advised", {0.5, 1, 65, 200, 2, 1.2, 0.015, true}},
};

static double length_of(SmacAnswer answer) {
    double length = 0;
    for (int i = 1; i < answer.pose_count; i++)
        length += vec_distance(pose_position(answer.poses[i - 1]), pose_position(answer.poses[i]));
    return length;
}

// Times and lengths are of the problems that both solve, so Smac's failures cost it nothing.
static void print_row(const SmacPeer *peer, const Contest *contest, uint64_t first_seed, Arena *arena) {
    Figures our_ms = {0}, their_ms = {0}, percent_longer = {0};
    int our_solved = 0, their_solved = 0;
    Smac *smac = NULL;
    for (int i = 0; i < PROBLEMS; i++) {
        Task task = task_generate(contest->set, first_seed + (uint64_t)i, arena);
        if (!smac) smac = peer->create(task.vehicle->turning_radius, contest->settings);
        Run ours = run_plan(&task, (Handicap){0}, arena);
        PeerScene scene = peer_scene_of(&task);
        SmacAnswer theirs = peer->plan(smac, &scene, task.problem.start.vehicle.pose,
                                       task.problem.goal.vehicle.pose, SMAC_SECONDS);
        world_release(task.world);
        our_solved += ours.solved;
        their_solved += theirs.solved;
        if (!ours.solved || !theirs.solved) continue;
        figures_add(&our_ms, ours.ms);
        figures_add(&their_ms, theirs.ms);
        figures_add(&percent_longer, 100 * (ours.length / length_of(theirs) - 1));
    }
    peer->destroy(smac);
    double ours = figures_median(&our_ms), theirs = figures_median(&their_ms);
    printf("| %s, Smac %s | %.3g ms | %.3g ms | %.1f× | %+.1f%% | %d and %d |\n", set_names[contest->set],
           contest->name, ours, theirs, theirs / ours, figures_median(&percent_longer), our_solved,
           their_solved);
    (void)fflush(stdout);
}

int main(int argc, char **argv) {
    const char *file = getenv("SMAC_PEER");
    if (!file || !*file) {
        puts("Skipped: the comparison with Nav2's Smac planner. It needs OMPL 1.7 and the source of Nav2:\n"
             "  git clone https://github.com/ros-navigation/navigation2 build/navigation2\n"
             "Then run `make bench` again, or name another clone with `make bench NAV2=DIR`.");
        return EXIT_SUCCESS;
    }
    void *library = dlopen(file, RTLD_NOW);
    const SmacPeer *peer = library ? dlsym(library, "smac_peer") : NULL;
    require(peer, dlerror());

    uint64_t first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    Arena arena = bench_arena();
    printf("| Median, on one core | Paddock | Smac | Ratio | Our length | Solved, of %d |\n"
           "|---|--:|--:|--:|--:|--:|\n",
           PROBLEMS);
    for (size_t i = 0; i < sizeof contests / sizeof *contests; i++)
        print_row(peer, &contests[i], first_seed, &arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
