// Generated problems, and Paddock's cold runs on them: nothing carries over from one run to the next.
#pragma once

#include "engine/planner/sampling/prm.h"
#include "tests/bench/figures.h"

typedef enum ProblemSet { POINT, DIFF_DRIVE, CAR_KERB, CAR_TIGHT, TRAILER, FIRETRUCK, SET_COUNT } ProblemSet;

extern const char *const set_names[SET_COUNT];

typedef struct Task {
    const Vehicle *vehicle;
    World *world; // the caller releases it
    Problem problem;
    uint64_t seed;
} Task;

Task task_generate(ProblemSet set, uint64_t seed, Arena *arena);

// The firetruck between two random free poses, on a Wildfire field of `side` cells a side.
Task task_on_field(int side, uint64_t seed, Arena *arena);

// Which collision filters to turn off.
typedef struct Handicap {
    bool no_free_filter, no_blocked_filter;
} Handicap;

typedef struct Run {
    bool solved;
    double ms, length;
    int direction_changes, edges;
    size_t bytes;        // the collision map, the roadmap and the most that the arena held
    Path raw_path, path; // in the arena, until the next run
} Run;

// The planner has its defaults. The time takes in the collision map, the shortcuts and the referee.
Run run_planner(const Task *task, const Planner *planner, Handicap handicap, Arena *arena);
Run run_plan(const Task *task, Handicap handicap, Arena *arena); // with Hybrid A*

#define WILDFIRE_ROADMAP ((RoadmapOptions){.samples = 500, .neighbours = 15, .max_edge_length = 50})

// The time takes in the collision map.
Run run_roadmap(const Task *task, RoadmapOptions options, Handicap handicap, Arena *arena);

// Poses spread evenly over a square of ten turning radii, with a radius of 1.
enum { CURVE_POSES = 20000 };
void draw_curve_poses(Pose poses[CURVE_POSES], uint64_t seed);
double sum_of_curve_lengths(const Pose poses[CURVE_POSES]);

Arena bench_arena(void); // the caller frees its memory
