#include "engine/planner/shortcut.h"

#include <string.h>

enum {
    MAX_DETOUR = 2 * CURVE_MAX_SEGMENTS,
    SPARE_SEGMENTS = 256, // a shortcut may have more segments than what it replaces
    ROUNDS_BETWEEN_STOPS = 32,
};

// Where a segment begins, and how things stand by then.
typedef struct Joint {
    VehicleState state;
    double progress; // length, with turns in place counted in so that they can be picked too
    double cost;
    Gear gear;
} Joint;

typedef struct Smoother {
    Query *query;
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
    return smoother->query->mover.vehicle;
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
    if (lesser(past, ahead) <= snap)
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

// A detour leaves a trailer at another angle, so all that follows has to be driven again.
static bool detour_works(Smoother *smoother, const Place *from, const Place *to, Path detour) {
    const Vehicle *vehicle = vehicle_of(smoother);
    if (vehicle->kind->tows) {
        Path onwards = {
            memcpy(smoother->draft.segments, detour.segments, (size_t)detour.count * sizeof(Segment)),
            detour.count};
        append_rest(smoother, &onwards, to);
        if (!problem_trailer_arrives(smoother->problem, vehicle,
                                     vehicle_drive(vehicle, from->joint.state, onwards)))
            return false;
        detour = onwards;
    }
    return mover_can_drive(&smoother->query->mover, from->joint.state, detour);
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

static double most_worth_driving(const Smoother *smoother, const Place *from, const Place *to) {
    return to->joint.cost - from->joint.cost +
           smoother->costs.direction_change * (to->joint.gear != gear_beyond(smoother, to));
}

static void try_shortcut(Smoother *smoother, const Place *from, const Place *to) {
    const Vehicle *vehicle = vehicle_of(smoother);
    Curve curves[2];
    int count = vehicle->kind->connect(vehicle, from->joint.state.pose, to->joint.state.pose,
                                       most_worth_driving(smoother, from, to) - 1e-6, curves, 2);
    for (int i = 0; i < count; i++) {
        if (try_detour(smoother, from, to, curve_path(&curves[i]))) return;
    }
}

// Between 0 and 1, with small numbers much the likelier.
static double random_scale(Random *random) {
    double even = random_between(random, 0, 1);
    return even * even;
}

static void try_nudge(Smoother *smoother, const Place *from, const Place *to) {
    const Vehicle *vehicle = vehicle_of(smoother);
    Random *random = &smoother->query->random;
    double span = to->joint.progress - from->joint.progress, size = random_scale(random);
    Pose via =
        place_at(smoother, from->joint.progress + span * random_between(random, 0.25, 0.75), 0.15 * span)
            .joint.state.pose;
    via.x += 0.1 * span * size * random_between(random, -1, 1);
    via.y += 0.1 * span * size * random_between(random, -1, 1);
    via.heading += 0.5 * size * random_between(random, -1, 1);

    Curve first, second;
    double most = most_worth_driving(smoother, from, to);
    if (!vehicle->kind->connect(vehicle, from->joint.state.pose, via,
                                most - vec_distance(pose_position(via), pose_position(to->joint.state.pose)),
                                &first, 1))
        return;
    if (!vehicle->kind->connect(vehicle, via, to->joint.state.pose, most - path_length(curve_path(&first)),
                                &second, 1))
        return;

    Segment segments[MAX_DETOUR];
    Path detour = {segments, 0};
    for (int i = 0; i < first.count; i++) path_append(&detour, first.segments[i]);
    for (int i = 0; i < second.count; i++) path_append(&detour, second.segments[i]);
    try_detour(smoother, from, to, detour);
}

static void play_round(Smoother *smoother, bool nudging) {
    Random *random = &smoother->query->random;
    double total = smoother->joints[smoother->path.count].progress;
    double span = total * (0.05 + 0.95 * random_scale(random)),
           snap = span * (random_below(random, 2) ? 0.15 : 0.005);
    double centre = random_between(random, 0, total);
    Place from = place_at(smoother, centre - span / 2, snap),
          to = place_at(smoother, centre + span / 2, snap);
    if (to.segment - from.segment + (to.fraction > 0) < 2) return; // one segment is as direct as can be

    (nudging ? try_nudge : try_shortcut)(smoother, &from, &to);
}

Path shortcut_path(Query *query, const Problem *problem, Path path, ShortcutOptions options) {
    Smoother smoother = {query, problem, options.costs, .capacity = path.count + SPARE_SEGMENTS};
    smoother.joints = ARENA_TAKE(query->arena, Joint, smoother.capacity + 1);
    if (!smoother.joints || !path_reserve(&smoother.path, smoother.capacity + MAX_DETOUR, query->arena) ||
        !path_reserve(&smoother.draft, smoother.capacity + MAX_DETOUR, query->arena)) {
        return path;
    }
    for (int i = 0; i < path.count; i++) path_append(&smoother.path, path.segments[i]);
    smoother.joints[0] = (Joint){.state = problem->start};
    survey_from(&smoother, 0);

    int64_t all = options.rounds + options.nudges;
    for (int64_t round = 0; round < all && smoother.path.count > 1; round++) {
        if (round % ROUNDS_BETWEEN_STOPS == 0 && stop_requested(query->stop)) break;
        play_round(&smoother, (round + 1) * options.nudges / all > round * options.nudges / all);
    }
    return smoother.path;
}
