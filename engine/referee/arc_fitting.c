// A greedy fit: from where the vehicle is, steer to the farthest pose of the list that one free curve of the
// right length can reach, and repeat.
#include "engine/referee/arc_fitting.h"

enum { CURVES_TRIED = 4, WORK_PER_CURVE = 4096 };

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
} Fitter;

static bool is_acceptable(Fitter *fitter, Curve *curve, int to) {
    Path path = curve_path(curve);
    VehicleState end = vehicle_drive(fitter->vehicle, fitter->state, path);
    return (fitter->poses.lacks_trailer_headings ||
            vehicle_trailer_error(fitter->vehicle, end, fitter->poses.states[to]) <=
                fitter->trailer_tolerance) &&
           validator_path_is_valid(&fitter->validator, fitter->state, path);
}

// Looks for a curve from the vehicle, which is at the pose `from`, to the pose `to`.
static bool connect(Fitter *fitter, int from, int to, Curve *found) {
    double length = fitter->distances[to] - fitter->distances[from];
    double tolerance = LENGTH_TOLERANCE * length + 4 * fitter->poses.rounding;
    Vehicle body = vehicle_unhitched(fitter->vehicle);
    Curve curves[CURVES_TRIED];
    int count = body.kind->connect(&body, fitter->state.pose, fitter->poses.states[to].pose,
                                   length + tolerance + fitter->detour, curves, CURVES_TRIED);
    for (Curve *curve = curves; curve < curves + count; curve++) {
        if (curve_length(curve) < length - tolerance || !is_acceptable(fitter, curve, to)) continue;
        *found = *curve;
        return true;
    }
    return false;
}

// Tries the end of the list, and then poses ever nearer. Returns the pose that it reached, or else `from`.
static int connect_farthest(Fitter *fitter, int from, Curve *found) {
    int span = fitter->poses.count - 1 - from;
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

ArcFit fit_arcs(const PathRequirements *requirements, PoseList poses, int max_segments, Arena *arena) {
    const Vehicle *vehicle = requirements->vehicle;
    Fitter fitter = {vehicle, poses, distances_along(poses, arena),
                     motion_validator_create(vehicle, requirements->map, PLANNER_OVERLAP),
                     .state = requirements->start};
    StopPoller *poller = &fitter.validator.checker.poller;
    *poller = poller_of(requirements->stop);
    ArcFit fit = {.reached = 0};
    if (!fitter.distances || !path_reserve(&fit.path, max_segments, arena)) return (ArcFit){.reached = 0};
    while (fit.reached < poses.count - 1 && fit.path.count + CURVE_MAX_SEGMENTS <= max_segments &&
           !poll_stop(poller, WORK_PER_CURVE)) {
        Curve curve = {.count = 0};
        int next = fit_next_curve(&fitter, fit.reached, &curve);
        if (next == fit.reached) break;
        path_append_curve(&fit.path, curve);
        fitter.state = vehicle_drive(vehicle, fitter.state, curve_path(&curve));
        fit.reached = next;
    }
    return fit;
}
