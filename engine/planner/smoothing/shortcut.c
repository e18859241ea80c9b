#include "engine/planner/smoothing/shortcut.h"

#include <string.h>

#include "engine/planner/landing.h"

enum {
    MOST_ROUNDS_BY_DEFAULT = 5000,
    SPARE_SEGMENTS = 256, // a shortcut may have more segments than what it replaces
    WORK_PER_ROUND = 256,
    WORK_PER_SEGMENT = 16, // a round may drive the whole path again
};

// Where a segment begins, and how things stand by then.
typedef struct Joint {
    VehicleState state;
    double progress; // length, with turns in place counted in so that they can be picked too
    double cost;
    Gear gear;
} Joint;

typedef struct Smoother {
    PlannerContext *query;
    const Problem *problem;
    Costs costs;
    Path path, draft;
    Joint *joints; // one more than there are segments
    int capacity;
} Smoother;

// A place on the path.
typedef struct Place {
    int segment;
    double fraction;
    Joint joint;
} Place;

static const Vehicle *vehicle_of(const Smoother *smoother) {
    return smoother->query->validator.vehicle;
}

static Joint joint_after(const Smoother *smoother, Joint joint, Segment segment) {
    joint.state = vehicle_advance(vehicle_of(smoother), joint.state, segment);
    joint.progress += fabs(segment.length) + fabs(segment.turn) * smoother->costs.turn;
    joint.cost += segment_cost(smoother->costs, segment, &joint.gear);
    return joint;
}

static void survey_from(Smoother *smoother, int first) {
    for (int i = first; i < smoother->path.count; i++) {
        smoother->joints[i + 1] = joint_after(smoother, smoother->joints[i], smoother->path.segments[i]);
    }
}

// Moves to the nearer joint if that is within `snap`, which keeps slivers out of the path.
static Place place_at(const Smoother *smoother, double progress, double snap) {
    const Joint *joints = smoother->joints;
    int low = 0, high = smoother->path.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(joints[middle].progress <= progress ? &low : &high) = middle;
    }
    double past = progress - joints[low].progress, ahead = joints[high].progress - progress;
    if (min_of(past, ahead) <= snap)
        return past <= ahead ? (Place){low, 0, joints[low]} : (Place){high, 0, joints[high]};

    double fraction = past / (past + ahead);
    return (Place){low, fraction,
                   joint_after(smoother, joints[low], segment_part(smoother->path.segments[low], fraction))};
}

static Gear gear_beyond(const Smoother *smoother, const Place *place) {
    Gear gear = GEAR_NONE;
    for (int i = place->segment; i < smoother->path.count && gear == GEAR_NONE; i++)
        gear = gear_of(smoother->path.segments[i]);
    return gear;
}

// What the detour saves, counting a change of direction at either end of it.
static double saving_of(const Smoother *smoother, const Place *from, const Place *to, Path detour) {
    Gear gear = from->joint.gear, beyond = gear_beyond(smoother, to);
    double cost = path_cost(smoother->costs, detour, &gear);
    int changes_saved = (to->joint.gear * beyond < 0) - (gear * beyond < 0);
    return to->joint.cost - from->joint.cost - cost + changes_saved * smoother->costs.direction_change;
}

static void append_rest(const Smoother *smoother, Path *path, const Place *from) {
    for (int i = from->segment; i < smoother->path.count; i++) {
        path_append(path,
                    segment_part(smoother->path.segments[i], i == from->segment ? 1 - from->fraction : 1));
    }
}

// A detour may leave a trailer at another angle, so all that follows has to be driven again.
static bool detour_works(Smoother *smoother, const Place *from, const Place *to, Path detour) {
    const Vehicle *vehicle = vehicle_of(smoother);
    MotionValidator *validator = &smoother->query->validator;
    if (vehicle->kind->tows) {
        if (!validator_body_path_is_free(validator, from->joint.state.pose, detour)) return false;
        Path onwards = {
            memcpy(smoother->draft.segments, detour.segments, (size_t)detour.count * sizeof(Segment)),
            detour.count};
        append_rest(smoother, &onwards, to);
        if (!problem_trailer_arrives(smoother->problem, vehicle,
                                     vehicle_drive(vehicle, from->joint.state, onwards)))
            return false;
        detour = onwards;
    }
    return validator_path_is_valid(validator, from->joint.state, detour);
}

static void splice(Smoother *smoother, const Place *from, const Place *to, Path detour) {
    Path spliced = {
        memcpy(smoother->draft.segments, smoother->path.segments, (size_t)from->segment * sizeof(Segment)),
        from->segment};
    path_append(&spliced, segment_part(smoother->path.segments[from->segment], from->fraction));
    for (int i = 0; i < detour.count; i++) path_append(&spliced, detour.segments[i]);
    append_rest(smoother, &spliced, to);

    smoother->draft = smoother->path;
    smoother->path = spliced;
    survey_from(smoother, from->segment > 0 ? from->segment - 1 : 0);
}

static bool try_detour(Smoother *smoother, const Place *from, const Place *to, Path detour) {
    // Each further segment has to earn its place, or the path would crumble into ever smaller ones.
    int added = detour.count - (to->segment - from->segment) + (from->fraction > 0);
    double least_saving = 1e-3 * body_length(vehicle_of(smoother)->body) * (added > 0 ? added : 1e-3);
    if (smoother->path.count + added > smoother->capacity) return false;
    if (saving_of(smoother, from, to, detour) < least_saving || !detour_works(smoother, from, to, detour))
        return false;
    splice(smoother, from, to, detour);
    return true;
}

static void try_landing(Smoother *smoother, const Place *from, const Place *to, Path direct) {
    Curve landing;
    if (saving_of(smoother, from, to, direct) > 0 &&
        landing_curve(smoother->query, from->joint.state, to->joint.state, direct, &landing))
        try_detour(smoother, from, to, curve_path(&landing));
}

static void try_shortcut(Smoother *smoother, const Place *from, const Place *to) {
    const Vehicle *vehicle = vehicle_of(smoother);
    double longest = to->joint.cost - from->joint.cost +
                     smoother->costs.direction_change * (to->joint.gear != gear_beyond(smoother, to));
    Curve curves[2];
    int count = vehicle->kind->connect(vehicle, from->joint.state.pose, to->joint.state.pose, longest - 1e-6,
                                       curves, 2);
    for (int i = 0; i < count; i++) {
        if (try_detour(smoother, from, to, curve_path(&curves[i]))) return;
    }
    if (vehicle->kind->tows && count > 0) try_landing(smoother, from, to, curve_path(&curves[0]));
}

// `place` counts segments, with its fraction.
static double progress_at(const Smoother *smoother, double place) {
    place = clamp(place, 0, smoother->path.count - 1e-9);
    const Joint *joint = &smoother->joints[(int)place];
    return joint[0].progress + (place - (int)place) * (joint[1].progress - joint[0].progress);
}

// Places are drawn by segment rather than by the metre, so that the effort goes where the path is intricate.
// Short reaches are the likelier, since they succeed more often.
static void play_round(Smoother *smoother) {
    Random *random = &smoother->query->random;
    int count = smoother->path.count;
    double centre = random_between(random, 0, count), size = random_between(random, 0, 1);
    double reach = 0.8 + 0.4 * count * size * size;
    double first = progress_at(smoother, centre - reach), last = progress_at(smoother, centre + reach);
    double snap = (last - first) * (random_below(random, 2) ? 0.1 : 0.005);

    Place from = place_at(smoother, first, snap), to = place_at(smoother, last, snap);
    bool spans_a_joint = to.segment - from.segment + (to.fraction > 0) > 1;
    if (spans_a_joint) try_shortcut(smoother, &from, &to);
}

// A shuffle in a tight spot gives way only slowly, one stroke making room for the next. With a trailer, fewer
// shortcuts work.
static int rounds_for(const Vehicle *vehicle, Path path) {
    double changes = path_direction_changes(path), effort = vehicle->kind->tows ? 4 : 1;
    return (int)min_of(effort * (60 + 4.0 * path.count) + 10 * changes * changes, MOST_ROUNDS_BY_DEFAULT);
}

Path shortcut_path(PlannerContext *query, const Problem *problem, Path path, ShortcutOptions options) {
    Smoother smoother = {query, problem, options.costs, .capacity = path.count + SPARE_SEGMENTS};
    smoother.joints = ARENA_ALLOC(query->arena, Joint, smoother.capacity + 1);
    if (!smoother.joints ||
        !path_reserve(&smoother.path, smoother.capacity + CURVE_MAX_SEGMENTS, query->arena) ||
        !path_reserve(&smoother.draft, smoother.capacity + CURVE_MAX_SEGMENTS, query->arena)) {
        return path;
    }
    for (int i = 0; i < path.count; i++) path_append(&smoother.path, path.segments[i]);
    smoother.joints[0] = (Joint){.state = problem->start};
    survey_from(&smoother, 0);

    int rounds = options.rounds == SHORTCUT_ROUNDS_TO_SUIT
                     ? rounds_for(query->validator.vehicle, smoother.path)
                     : options.rounds;
    for (int round = 0; round < rounds && smoother.path.count > 1; round++) {
        if (poll_stop(context_poller(query),
                      WORK_PER_ROUND + (int64_t)smoother.path.count * WORK_PER_SEGMENT))
            break;
        play_round(&smoother);
    }
    return smoother.path;
}
