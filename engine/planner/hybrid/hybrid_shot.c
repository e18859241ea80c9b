// Moves of fixed lengths would never land on the goal exactly. A last shot does: a direct connection from
// a node of the start's tree to a node of the goal's, which may be the goal itself.
#include "engine/planner/hybrid/hybrid_search.h"
#include "engine/planner/landing.h"

enum { STEPS_PAST_A_MEETING = 3 };

static int depth_of(const HybridSearch *search, int node) {
    int depth = 0;
    for (; search->nodes[node].parent != NO_PARENT; node = search->nodes[node].parent) depth++;
    return depth;
}

static void append_way_to_root(const HybridSearch *search, int node, Path *path) {
    for (; search->nodes[node].parent != NO_PARENT; node = search->nodes[node].parent) {
        Curve move = hybrid_move_to(search, &search->nodes[node]);
        for (int i = move.count - 1; i >= 0; i--) path_append(path, segment_reversed(move.segments[i]));
    }
}

// A direct curve leaves a trailer at some other angle than the goal's tree has it. Driving forwards lets the
// difference die away and reversing makes it grow, so only following the tree to its root can tell.
static bool trailer_falls_in_line(const HybridSearch *search, VehicleState state, int node) {
    const Vehicle *vehicle = search->vehicle;
    for (; search->nodes[node].parent != NO_PARENT; node = search->nodes[node].parent) {
        if (fabs(angle_wrap(state.trailer_heading - search->nodes[node].state.trailer_heading)) > 0.6)
            return false;
        if (poll_stop(context_poller(search->query), WORK_PER_MOVE)) return false;
        Curve move = hybrid_move_to(search, &search->nodes[node]);
        path_reverse(curve_path(&move));
        state = vehicle_drive(vehicle, state, curve_path(&move));
    }
    return problem_trailer_arrives(search->problem, vehicle, state);
}

static PlanStatus try_curve(HybridSearch *search, int from, int to, Path curve, Path *path) {
    MotionValidator *validator = &search->query->validator;
    VehicleState start = search->nodes[from].state;
    bool tows = search->vehicle->kind->tows;
    if (tows && !trailer_falls_in_line(search, vehicle_drive(search->vehicle, start, curve), to))
        return PLAN_NO_PATH;
    if (!validator_path_is_valid(validator, start, curve)) return PLAN_NO_PATH;

    Arena *arena = search->query->arena;
    size_t mark = arena->used;
    if (!path_reserve(path, (depth_of(search, from) + 1 + depth_of(search, to)) * CURVE_MAX_SEGMENTS, arena))
        return PLAN_OUT_OF_MEMORY;
    append_way_to_root(search, from, path);
    path_reverse(*path);
    for (int i = 0; i < curve.count; i++) path_append(path, curve.segments[i]);
    append_way_to_root(search, to, path);

    if (!tows || validator_path_is_valid(validator, search->problem->start, *path)) return PLAN_SOLVED;
    arena_rewind(arena, mark);
    return PLAN_NO_PATH;
}

static PlanStatus try_landing(HybridSearch *search, int from, int to, Path direct, Path *path) {
    Curve landing;
    if (!search->vehicle->kind->tows || !search->options->land_trailer ||
        !landing_curve(search->query, search->nodes[from].state, search->nodes[to].state, direct, &landing))
        return PLAN_NO_PATH;
    return try_curve(search, from, to, curve_path(&landing), path);
}

// `own` is a node of `tree`, and `other` is one of the other tree.
static PlanStatus shoot(HybridSearch *search, const Tree *tree, int own, int other, double least_length,
                        Path *path) {
    int from = tree->from_goal ? other : own, to = tree->from_goal ? own : other;
    Curve curves[HYBRID_MAX_SHOT_CURVES];
    int count = search->vehicle->kind->connect(search->vehicle, search->nodes[from].state.pose,
                                               search->nodes[to].state.pose, INFINITY, curves,
                                               search->options->shot_curves);
    if (poll_stop(context_poller(search->query), (int64_t)count * WORK_PER_MOVE)) return PLAN_STOPPED;
    for (int i = 0; i < count; i++) {
        Path curve = curve_path(&curves[i]);
        if (path_length(curve) < least_length) continue;
        PlanStatus status = try_curve(search, from, to, curve, path);
        if (status != PLAN_NO_PATH) return status;
    }
    if (count == 0 || path_length(curve_path(&curves[0])) < least_length) return PLAN_NO_PATH;
    return try_landing(search, from, to, curve_path(&curves[0]), path);
}

static bool shot_is_due(HybridSearch *search, const Tree *tree) {
    double radius = search->options->shot_radius;
    // A node at a fine level is much like one that has had its shot.
    int level = search->nodes[tree->latest].level;
    if (radius == 0) return level == 0 || random_below(&search->query->random, 1 << level) == 0;
    double distance =
        vec_distance(pose_position(search->nodes[tree->latest].state.pose), pose_position(tree->target.pose));
    return (distance < radius && random_between(&search->query->random, 0, 1) < 1 - distance / radius);
}

// Where the trees meet, aiming some way down the other one gives a gentler curve than aiming next door.
static PlanStatus shoot_past_meeting(HybridSearch *search, Tree *tree, const Tree *other, Path *path) {
    int met =
        lattice_holder(&other->lattice, lattice_bin(&other->lattice, search->nodes[tree->latest].state));
    if (met < 0) return PLAN_NO_PATH;
    for (int step = 0; step < STEPS_PAST_A_MEETING && search->nodes[met].parent != NO_PARENT; step++) {
        met = search->nodes[met].parent;
        PlanStatus status = shoot(search, tree, tree->latest, met, 0, path);
        if (status != PLAN_NO_PATH) return status;
    }
    return PLAN_NO_PATH;
}

PlanStatus hybrid_last_shot(HybridSearch *search, Tree *tree, Path *path) {
    if (!shot_is_due(search, tree)) return PLAN_NO_PATH;

    // A curve much shorter than the way around the obstacles must run through one.
    const Tree *other = &search->trees[!tree->from_goal];
    double least_length = 0.8 * search->nodes[tree->latest].around - 2 * search->options->stride.length;
    PlanStatus status = shoot(search, tree, tree->latest, other->root, least_length, path);
    if (status != PLAN_NO_PATH || !search->options->both_ends) return status;

    if (other->latest != other->root) status = shoot(search, tree, tree->latest, other->latest, 0, path);
    return status == PLAN_NO_PATH ? shoot_past_meeting(search, tree, other, path) : status;
}
