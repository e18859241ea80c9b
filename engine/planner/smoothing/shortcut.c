// Random shortcuts.
//
// Problem:   make a valid path cheaper. A search leaves detours, because it can only use its own few moves.
// Paper:     Geraerts and Overmars, "Creating high-quality paths for motion planning", 2007.
// Guarantee: the path stays valid, and its cost never rises. It need not reach the optimum.
//
//     repeat for some rounds:
//         pick two points a and b on the path at random
//         shortcut ← the steering function's curve from a to b
//         if the shortcut costs less than the path from a to b, and is valid:
//             replace that part of the path by the shortcut
#include "engine/planner/smoothing/shortcut.h"

#include <string.h>

enum {
    MIN_AUTOMATIC_ROUNDS = 60,
    MAX_AUTOMATIC_ROUNDS = 5000,
    SPARE_SEGMENTS = 256, // a shortcut may have more segments than the part that it replaces
    WORK_PER_ROUND = 256,
    WORK_PER_SEGMENT = 16, // a round may drive the whole path again
};

// The vehicle's state at some point of the path, and totals from the start up to there.
typedef struct Totals {
    VehicleState state;
    double progress; // the length, plus the cost of turns in place, so that a point can lie within a turn
    double cost;
    double reversed; // metres
    Gear gear;
} Totals;

typedef struct Smoother {
    PlannerContext *context;
    const Vehicle *vehicle;
    const Problem *problem;
    CostModel model;
    Path path;
    Path scratch;   // a second buffer of the same size
    Totals *totals; // at the start of each segment, and at the end of the path
    int capacity;   // in segments
} Smoother;

typedef struct PathPoint {
    int segment;
    double fraction; // of that segment
    Totals totals;
} PathPoint;

static Totals totals_after(const Smoother *smoother, Totals totals, Segment segment) {
    totals.progress += fabs(segment.length) + fabs(segment.turn) * smoother->model.costs.turn;
    totals.cost += motion_cost(&smoother->model, totals.state, segment, &totals.gear);
    totals.reversed += max_of(-segment.length, 0);
    totals.state = vehicle_advance(smoother->vehicle, totals.state, segment);
    return totals;
}

static void update_totals(Smoother *smoother, int first_segment) {
    for (int i = first_segment; i < smoother->path.count; i++)
        smoother->totals[i + 1] = totals_after(smoother, smoother->totals[i], smoother->path.segments[i]);
}

// A point within `snap` of a segment's end moves to that end, so that no tiny segments are left over.
static PathPoint point_at(const Smoother *smoother, double progress, double snap) {
    const Totals *totals = smoother->totals;
    int low = 0, high = smoother->path.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(totals[middle].progress <= progress ? &low : &high) = middle;
    }
    double behind = progress - totals[low].progress, ahead = totals[high].progress - progress;
    if (min_of(behind, ahead) <= snap)
        return behind <= ahead ? (PathPoint){low, 0, totals[low]} : (PathPoint){high, 0, totals[high]};

    double fraction = behind / (behind + ahead);
    return (PathPoint){
        low, fraction,
        totals_after(smoother, totals[low], segment_part(smoother->path.segments[low], fraction))};
}

static Gear next_gear(const Smoother *smoother, const PathPoint *point) {
    Gear gear = GEAR_NONE;
    for (int i = point->segment; i < smoother->path.count && gear == GEAR_NONE; i++)
        gear = gear_of(smoother->path.segments[i]);
    return gear;
}

// How much cheaper the path gets, before the shortcut's place_cost. A shortcut may add or remove a change of
// direction at either of its ends.
static double saving_of(const Smoother *smoother, const PathPoint *a, const PathPoint *b, Path shortcut) {
    Gear gear = a->totals.gear, next = next_gear(smoother, b);
    double cost = path_cost(smoother->model.costs, shortcut, &gear);
    int changes_saved = (b->totals.gear * next < 0) - (gear * next < 0);
    return b->totals.cost - a->totals.cost - cost + changes_saved * smoother->model.costs.direction_change;
}

// Appends the current path from a point to its end.
static void append_rest(const Smoother *smoother, Path *path, const PathPoint *from) {
    for (int i = from->segment; i < smoother->path.count; i++)
        path_append(path,
                    segment_part(smoother->path.segments[i], i == from->segment ? 1 - from->fraction : 1));
}

static Path copy_to_scratch(const Smoother *smoother, const Segment *segments, int count) {
    return (Path){memcpy(smoother->scratch.segments, segments, (size_t)count * sizeof(Segment)), count};
}

static bool shortcut_is_valid(Smoother *smoother, const PathPoint *a, const PathPoint *b, Path shortcut) {
    const Vehicle *vehicle = smoother->vehicle;
    MotionValidator *validator = &smoother->context->validator;
    VehicleState start = a->totals.state;
    if (vehicle->kind->steers_exactly) return validator_path_is_valid(validator, start, shortcut);

    // The shortcut leaves a trailer at another angle at b, so the rest of the path must be tested again too.
    if (!validator_body_path_is_free(validator, start.pose, shortcut)) return false;
    Path to_goal = copy_to_scratch(smoother, shortcut.segments, shortcut.count);
    append_rest(smoother, &to_goal, b);
    return problem_is_solved_at(smoother->problem, vehicle, vehicle_drive(vehicle, start, to_goal)) &&
           validator_path_is_valid(validator, start, to_goal);
}

static void replace_part(Smoother *smoother, const PathPoint *a, const PathPoint *b, Path shortcut) {
    Path path = copy_to_scratch(smoother, smoother->path.segments, a->segment);
    path_append(&path, segment_part(smoother->path.segments[a->segment], a->fraction));
    for (int i = 0; i < shortcut.count; i++) path_append(&path, shortcut.segments[i]);
    append_rest(smoother, &path, b);

    smoother->scratch = smoother->path;
    smoother->path = path;
    update_totals(smoother, a->segment > 0 ? a->segment - 1 : 0);
}

// Returns whether the shortcut was taken.
static bool try_shortcut(Smoother *smoother, const PathPoint *a, const PathPoint *b, Path shortcut) {
    // Each added segment must save a minimum. Otherwise the path would break into ever smaller segments.
    int added = shortcut.count - (b->segment - a->segment) + (a->fraction > 0);
    double min_saving = 1e-3 * body_length(smoother->vehicle->body) * (added > 0 ? added : 1e-3);
    if (smoother->path.count + added > smoother->capacity) return false;
    double saving = saving_of(smoother, a, b, shortcut);
    if (saving < min_saving || !shortcut_is_valid(smoother, a, b, shortcut)) return false;
    if (smoother->model.depends_on_place &&
        saving - path_place_cost(&smoother->model, a->totals.state, shortcut) < min_saving)
        return false;
    replace_part(smoother, a, b, shortcut);
    return true;
}

// Whether a car pays more for reversing between two points than half a circle forwards would cost.
static bool reversing_is_dear(const Smoother *smoother, const Totals *a, const Totals *b) {
    double radius = smoother->vehicle->turning_radius;
    return radius > 0 && smoother->model.costs.reverse * (b->reversed - a->reversed) > PI * radius;
}

// The shortest curves may all reverse, so this asks for one that does not.
static bool connect_forwards(Smoother *smoother, const PathPoint *a, const PathPoint *b) {
    Vehicle without_reverse = *smoother->vehicle;
    without_reverse.forward_only = true;
    Curve curve;
    return without_reverse.kind->connect(&without_reverse, a->totals.state.pose, b->totals.state.pose,
                                         b->totals.cost - a->totals.cost, &curve, 1) &&
           try_shortcut(smoother, a, b, curve_path(&curve));
}

// Tries the two shortest curves, since the second may cost less or be free where the first is not.
static void connect_points(Smoother *smoother, const PathPoint *a, const PathPoint *b) {
    const Vehicle *vehicle = smoother->vehicle;
    VehicleState from = a->totals.state, to = b->totals.state;
    double old_cost = b->totals.cost - a->totals.cost +
                      smoother->model.costs.direction_change * (b->totals.gear != next_gear(smoother, b));
    Curve curves[2];
    int count = vehicle->kind->connect(vehicle, from.pose, to.pose, old_cost - 1e-6, curves, 2);
    for (int i = 0; i < count; i++) {
        if (try_shortcut(smoother, a, b, curve_path(&curves[i]))) return;
    }

    // They may have failed only because of the trailer's heading.
    if (count == 0 || !vehicle->kind->adjust_curve) return;
    PlannerContext *context = smoother->context;
    Path direct = curve_path(&curves[0]);
    Curve adjusted;
    if (saving_of(smoother, a, b, direct) > 0 &&
        vehicle->kind->adjust_curve(&context->validator, &context->random, from, to, direct, &adjusted))
        try_shortcut(smoother, a, b, curve_path(&adjusted));
}

// `position` counts segments: 2.5 is the middle of the third.
static double progress_at(const Smoother *smoother, double position) {
    position = clamp(position, 0, smoother->path.count - 1e-9);
    const Totals *totals = &smoother->totals[(int)position];
    return totals[0].progress + (position - (int)position) * (totals[1].progress - totals[0].progress);
}

// Points are drawn by segment, not by the metre, so that most rounds go where the path has many segments.
// Points close together are the more likely, since their shortcuts are more often free.
static void run_round(Smoother *smoother) {
    Random *random = &smoother->context->random;
    int count = smoother->path.count;
    double centre = random_between(random, 0, count);
    double size = random_between(random, 0, 1);
    double half_span = 0.8 + 0.4 * count * size * size;
    double first = progress_at(smoother, centre - half_span),
           last = progress_at(smoother, centre + half_span);
    double snap = (last - first) * (random_below(random, 2) ? 0.1 : 0.005);

    PathPoint a = point_at(smoother, first, snap), b = point_at(smoother, last, snap);
    if (reversing_is_dear(smoother, &a.totals, &b.totals) && connect_forwards(smoother, &a, &b)) return;
    bool spans_two_segments = b.segment - a.segment + (b.fraction > 0) > 1;
    if (spans_two_segments) connect_points(smoother, &a, &b);
}

// Many changes of direction mean a tight spot, which improves only in small steps. And with a trailer, fewer
// shortcuts succeed.
static int automatic_rounds(const Vehicle *vehicle, Path path) {
    double changes = path_direction_changes(path), effort = vehicle->kind->steers_exactly ? 1 : 4;
    return (int)min_of(effort * (MIN_AUTOMATIC_ROUNDS + 4.0 * path.count) + 10 * changes * changes,
                       MAX_AUTOMATIC_ROUNDS);
}

Path shortcut_path(PlannerContext *context, const Problem *problem, Path path, int rounds, Costs costs) {
    Smoother smoother = {context, context->space.vehicle, problem,
                         cost_model_create(costs, &context->validator),
                         .capacity = path.count + SPARE_SEGMENTS};
    smoother.totals = ARENA_ALLOC(context->arena, Totals, smoother.capacity + 1);
    if (!smoother.totals ||
        !path_reserve(&smoother.path, smoother.capacity + CURVE_MAX_SEGMENTS, context->arena) ||
        !path_reserve(&smoother.scratch, smoother.capacity + CURVE_MAX_SEGMENTS, context->arena))
        return path;
    for (int i = 0; i < path.count; i++) path_append(&smoother.path, path.segments[i]);
    smoother.totals[0] = (Totals){.state = problem->start.vehicle};
    update_totals(&smoother, 0);

    if (rounds == SHORTCUT_ROUNDS_AUTOMATIC) rounds = automatic_rounds(smoother.vehicle, smoother.path);
    if (rounds == SHORTCUT_ROUNDS_FEW)
        rounds = (int)max_of(0.4 * automatic_rounds(smoother.vehicle, smoother.path), MIN_AUTOMATIC_ROUNDS);
    for (int round = 0; round < rounds; round++) {
        int count = smoother.path.count;
        if (count <= 1 && !reversing_is_dear(&smoother, smoother.totals, smoother.totals + count)) break;
        if (context_must_stop(context, WORK_PER_ROUND + (int64_t)count * WORK_PER_SEGMENT)) break;
        run_round(&smoother);
    }
    return smoother.path;
}
