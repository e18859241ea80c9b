// A greedy fit: from where the vehicle is, steer to the farthest pose of the list that one free curve of the
// right length can reach, and repeat. Where that gets stuck, because the list grazes an obstacle or a
// trailer has strayed, the last few curves are fitted again to poses that are moved a little at random.
#include "engine/referee/arc_fitting.h"

enum { CURVES_TRIED = 4, WORK_PER_CURVE = 4096 };

enum { RETRIES_PER_PLACE = 300, RETRIES_IN_ALL = 1500, MAX_CURVES_REFITTED = 24 };

// The most that a retry moves a pose, in metres.
#define MAX_SHIFT 0.02

// How near to the list's last heading a trailer should end, since the list may only just reach its goal.
#define END_TOLERANCE 1e-4

// A curve stands for a part of the list if their lengths differ by at most this share.
#define LENGTH_TOLERANCE 0.01

// In metres and radians: how far a vehicle that cannot reverse may be from the list. See follow_one_step.
#define FOLLOWING_TOLERANCE 0.03

typedef struct Fitter {
    const Vehicle *vehicle;
    PoseList poses;
    double *distances; // along the list, up to each pose
    MotionValidator validator;
    VehicleState state;       // at the end of the path so far
    double detour;            // how much longer a curve may be, beyond LENGTH_TOLERANCE
    double trailer_tolerance; // how far the trailer's heading may be from the list's
    Random random;
    bool is_retry;
    Pose shift; // of the pose to steer to
} Fitter;

// One curve of the path, and where it ends.
typedef struct Leg {
    Curve curve;
    int reached;
    VehicleState end;
    bool is_shifted; // it ends beside the pose `reached`, and not on it
} Leg;

static bool is_acceptable(Fitter *fitter, Curve *curve, int to) {
    Path path = curve_path(curve);
    VehicleState end = vehicle_drive(fitter->vehicle, fitter->state, path);
    return (fitter->poses.lacks_trailer_headings ||
            vehicle_trailer_error(fitter->vehicle, end, fitter->poses.states[to]) <=
                fitter->trailer_tolerance) &&
           validator_path_is_valid(&fitter->validator, fitter->state, path);
}

// Looks for a curve like `direct` that gives the trailer exactly the target's heading.
static bool align_trailer(Fitter *fitter, Curve *direct, VehicleState target, Curve *aligned) {
    const VehicleKind *kind = fitter->vehicle->kind;
    return fitter->is_retry && kind->adjust_curve && !fitter->poses.lacks_trailer_headings &&
           kind->adjust_curve(&fitter->validator, &fitter->random, fitter->state, target, curve_path(direct),
                              aligned);
}

// Looks for a curve from the vehicle, which is at the pose `from`, to the pose `to`.
static bool connect(Fitter *fitter, int from, int to, Curve *found) {
    double length = fitter->distances[to] - fitter->distances[from];
    double tolerance = LENGTH_TOLERANCE * length +
                       4 * max_of(fitter->poses.rounding, min_of(fitter->poses.digits.position, MAX_SHIFT));
    VehicleState target = fitter->poses.states[to];
    if (to < fitter->poses.count - 1)
        target.pose = (Pose){target.pose.x + fitter->shift.x, target.pose.y + fitter->shift.y,
                             target.pose.heading + fitter->shift.heading};
    Vehicle body = vehicle_unhitched(fitter->vehicle);
    Curve curves[CURVES_TRIED];
    int count = body.kind->connect(&body, fitter->state.pose, target.pose,
                                   length + tolerance + fitter->detour, curves, CURVES_TRIED);
    for (Curve *curve = curves; curve < curves + count; curve++) {
        if (curve_length(curve) < length - tolerance) continue;
        if (curve == curves && align_trailer(fitter, curve, target, found) &&
            curve_length(found) <= length + tolerance + fitter->detour && is_acceptable(fitter, found, to))
            return true;
        if (!is_acceptable(fitter, curve, to)) continue;
        *found = *curve;
        return true;
    }
    return false;
}

// Tries the end of the list, and then poses ever nearer. Returns the pose that it reached, or else `from`.
static int connect_farthest(Fitter *fitter, int from, Curve *found) {
    int span = fitter->poses.count - 1 - from;
    if (fitter->is_retry) span = (int)ceil(span * min_of(random_between(&fitter->random, 0.5, 1.25), 1));
    while (span > 0 && !connect(fitter, from, from + span, found)) span = span * 3 / 4;
    return from + span;
}

// A rounded pose may lie just inside the vehicle's tightest circle. Without reversing, it would take a whole
// lap to get there exactly. So this drives one arc to about the next pose, and leaves the small error to
// later curves.
static bool follow_one_step(Fitter *fitter, int from, Curve *found) {
    double radius = fitter->vehicle->turning_radius;
    Pose target = pose_relative_to(fitter->poses.states[from + 1].pose, fitter->state.pose);
    double half_turn = target.heading / 2,
           length = vec_dot(pose_position(target), angle_direction(half_turn));
    if (fabs(half_turn) > 1e-8) length *= half_turn / angle_direction(half_turn).y;
    Segment arc = length > 0 ? (Segment){length, clamp(target.heading / length, -1 / radius, 1 / radius), 0}
                             : (Segment){0};

    Pose miss = pose_relative_to(target, segment_end((Pose){0}, arc));
    *found = (Curve){{arc}, 1};
    return vec_length(pose_position(miss)) <= FOLLOWING_TOLERANCE &&
           fabs(miss.heading) <= FOLLOWING_TOLERANCE && is_acceptable(fitter, found, from + 1);
}

// Tries the strictest tolerances first, since a reversing trailer magnifies every error. A rounded pose that
// lies just inside the tightest circle needs a detour. Returns the pose that it reached, or else `from`.
static int fit_next_curve(Fitter *fitter, int from, Curve *found) {
    static const double trailer_tolerances[] = {0.001, 0.003, 0.01, 0.03};
    const Vehicle *vehicle = fitter->vehicle;
    int tolerance_count = vehicle->kind->steers_exactly ? 1 : 4;
    for (int with_detour = 0; with_detour < 2; with_detour++) {
        fitter->detour = with_detour * vehicle->turning_radius / 2;
        for (int i = 0; i < tolerance_count; i++) {
            fitter->trailer_tolerance = trailer_tolerances[i];
            int reached = connect_farthest(fitter, from, found);
            if (reached > from) return reached;
        }
    }
    return from +
           (vehicle->forward_only && vehicle->turning_radius > 0 && follow_one_step(fitter, from, found));
}

static double *distances_along(PoseList poses, Arena *arena) {
    double *distances = ARENA_ALLOC_ZEROED(arena, double, poses.count);
    for (int i = 1; distances && i < poses.count; i++)
        distances[i] = distances[i - 1] + vec_distance(pose_position(poses.states[i - 1].pose),
                                                       pose_position(poses.states[i].pose));
    return distances;
}

static bool may_continue(Fitter *fitter) {
    return !poll_stop(&fitter->validator.checker.poller, WORK_PER_CURVE);
}

static bool fit_leg(Fitter *fitter, const Leg *before, Leg *leg) {
    fitter->state = before->end;
    *leg = (Leg){.reached = 0};
    leg->reached = fit_next_curve(fitter, before->reached, &leg->curve);
    if (leg->reached == before->reached) return false;
    leg->end = vehicle_drive(fitter->vehicle, before->end, curve_path(&leg->curve));
    return true;
}

// The legs of the path. The first is only the start, and has no curve.
typedef struct Legs {
    Leg *legs;
    int count, capacity;
} Legs;

static double trailer_error(const Fitter *fitter, const Leg *leg) {
    if (fitter->poses.lacks_trailer_headings) return 0;
    return vehicle_trailer_error(fitter->vehicle, leg->end, fitter->poses.states[leg->reached]);
}

static bool is_better(const Fitter *fitter, const Leg *leg, const Leg *old) {
    return leg->reached > old->reached || (leg->reached == fitter->poses.count - 1 &&
                                           trailer_error(fitter, leg) < trailer_error(fitter, old));
}

static Pose random_shift(Fitter *fitter, double size) {
    Random *random = &fitter->random;
    double x = random_between(random, -size, size), y = random_between(random, -size, size);
    return (Pose){x, y, random_between(random, -size, size) / body_length(fitter->vehicle->body)};
}

// Fits the last few legs again, and keeps the new ones if they get farther. Later attempts go back farther.
static bool refit(Fitter *fitter, Legs *path, int attempt) {
    const Leg *old = &path->legs[path->count - 1];
    int kept = path->count - 1 - random_below(&fitter->random, 2 + attempt / 20);
    if (kept < 1) kept = 1;
    double share = random_between(&fitter->random, 0, 1), size = MAX_SHIFT * share * share * share;
    Leg legs[MAX_CURVES_REFITTED + 1] = {path->legs[kept - 1]};
    for (int i = 1; i <= MAX_CURVES_REFITTED && kept + i <= path->capacity && may_continue(fitter); i++) {
        bool is_shifted = random_below(&fitter->random, 3) > 0;
        fitter->shift = is_shifted ? random_shift(fitter, size) : (Pose){0};
        if (!fit_leg(fitter, &legs[i - 1], &legs[i])) return false;
        bool is_at_end = legs[i].reached == fitter->poses.count - 1;
        legs[i].is_shifted = is_shifted && !is_at_end;
        if (!legs[i].is_shifted && is_better(fitter, &legs[i], old)) {
            for (int n = 1; n <= i; n++) path->legs[kept + n - 1] = legs[n];
            path->count = kept + i;
            return true;
        }
        if (is_at_end) return false;
    }
    return false;
}

static void fit_legs(Fitter *fitter, Legs *path) {
    int attempt = 0, retries = 0;
    while (attempt < RETRIES_PER_PLACE && retries < RETRIES_IN_ALL && may_continue(fitter)) {
        Leg *last = &path->legs[path->count - 1];
        bool is_at_end = last->reached == fitter->poses.count - 1;
        if (path->count == path->capacity ||
            (is_at_end && (path->count == 1 || trailer_error(fitter, last) <= END_TOLERANCE)))
            return;
        fitter->is_retry = false;
        fitter->shift = (Pose){0};
        if (!is_at_end && attempt == 0 && fit_leg(fitter, last, last + 1)) {
            path->count++;
            continue;
        }
        fitter->is_retry = true;
        retries++;
        attempt = refit(fitter, path, attempt) && !is_at_end ? 0 : attempt + 1;
    }
}

// Makes a path of the legs up to `last`, or of as many as there is room for. Returns the last that it used.
static int join_legs(const Leg *legs, int last, int max_segments, Path *path) {
    int used = 0;
    path->count = 0;
    while (used < last && path->count + CURVE_MAX_SEGMENTS <= max_segments)
        path_append_curve(path, legs[++used].curve);
    return used;
}

ArcFit fit_arcs(const PathRequirements *requirements, PoseList poses, int max_segments, Arena *arena) {
    const Vehicle *vehicle = requirements->vehicle;
    Fitter fitter = {vehicle, poses, distances_along(poses, arena),
                     motion_validator_create(vehicle, requirements->map, PLANNER_OVERLAP),
                     .random = random_from_seed(0)};
    fitter.validator.checker.poller = poller_of(requirements->stop);
    Legs path = {ARENA_ALLOC(arena, Leg, max_segments + 1), 1, max_segments + 1};
    ArcFit fit = {.reached = 0};
    if (!fitter.distances || !path.legs || !path_reserve(&fit.path, max_segments, arena))
        return (ArcFit){.reached = 0};
    path.legs[0] = (Leg){.end = requirements->start};
    fit_legs(&fitter, &path);
    int last = join_legs(path.legs, path.count - 1, max_segments, &fit.path);
    // A path that was cut short must still end on a pose of the list.
    while (path.legs[last].is_shifted) last = join_legs(path.legs, last - 1, max_segments, &fit.path);
    fit.reached = path.legs[last].reached;
    return fit;
}
