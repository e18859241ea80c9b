#include "engine/referee/arc_fitting.h"

enum { CURVES_TRIED = 4, WORK_PER_STRETCH = 4096 };

// A connection stands for a stretch of the list if its length is within this share of the stretch's.
#define LENGTH_SLACK 0.01

typedef struct Tracer {
    const PathRequirements *requirements;
    PoseList poses;
    double *along; // the list's length up to each pose
    MotionValidator validator;
    VehicleState state;
    double detour, trailer_slack; // how far a connection may stray
} Tracer;

static bool keeps_trailer_in_line(const Tracer *tracer, Curve *curve, int to) {
    const Vehicle *vehicle = tracer->requirements->vehicle;
    if (!vehicle->kind->tows || tracer->poses.lacks_trailer_headings) return true;
    double towed = vehicle_drive(vehicle, tracer->state, curve_path(curve)).trailer_heading;
    return fabs(angle_wrap(towed - tracer->poses.states[to].trailer_heading)) <= tracer->trailer_slack;
}

// A free connection from where the vehicle stands, at the pose `from`, to the pose `to`.
static bool connect(Tracer *tracer, int from, int to, Curve *found) {
    const Vehicle *vehicle = tracer->requirements->vehicle;
    double length = tracer->along[to] - tracer->along[from];
    double slack = LENGTH_SLACK * length + 4 * tracer->poses.rounding;
    Vehicle unhitched = vehicle_unhitched(vehicle);
    Curve curves[CURVES_TRIED];
    int count = unhitched.kind->connect(&unhitched, tracer->state.pose, tracer->poses.states[to].pose,
                                        length + slack + tracer->detour, curves, CURVES_TRIED);
    for (Curve *curve = curves; curve < curves + count; curve++) {
        if (path_length(curve_path(curve)) < length - slack || !keeps_trailer_in_line(tracer, curve, to) ||
            !validator_path_is_valid(&tracer->validator, tracer->state, curve_path(curve)))
            continue;
        *found = *curve;
        return true;
    }
    return false;
}

// Tries the end of the list, and then poses that are ever nearer. Returns `from` if none can be reached.
static int connect_far(Tracer *tracer, int from, Curve *found) {
    int span = tracer->poses.count - 1 - from;
    while (span > 0 && !connect(tracer, from, from + span, found)) span = span * 3 / 4;
    return from + span;
}

// A reversing trailer magnifies each error, so it gets as little slack as will do. A rounded pose may lie
// just beside what the tightest turn reaches, and that takes a detour.
static int connect_closely(Tracer *tracer, int from, Curve *found) {
    static const double trailer_slacks[] = {0.001, 0.003, 0.01, 0.03};
    bool tows = tracer->requirements->vehicle->kind->tows;
    int next = from;
    for (int attempt = 0; next == from && attempt < 8; attempt += tows ? 1 : 4) {
        tracer->trailer_slack = trailer_slacks[attempt % 4];
        tracer->detour = attempt < 4 ? 0 : tracer->requirements->vehicle->turning_radius / 2;
        next = connect_far(tracer, from, found);
    }
    return next;
}

static double *measure(PoseList poses, Arena *arena) {
    double *along = ARENA_ALLOC_ZEROED(arena, double, poses.count);
    for (int i = 1; along && i < poses.count; i++)
        along[i] = along[i - 1] +
                   vec_distance(pose_position(poses.states[i - 1].pose), pose_position(poses.states[i].pose));
    return along;
}

ArcFit fit_arcs(const PathRequirements *requirements, PoseList poses, int most_segments, Arena *arena) {
    Tracer tracer = {requirements, poses, measure(poses, arena),
                     motion_validator_create(requirements->vehicle, requirements->map, PLANNER_OVERLAP),
                     .state = requirements->start};
    StopPoller *poller = &tracer.validator.checker.poller;
    *poller = poller_of(requirements->stop);
    ArcFit tracing = {.reached = 0};
    if (!tracer.along || !path_reserve(&tracing.path, most_segments, arena)) return (ArcFit){.reached = 0};
    while (tracing.reached < poses.count - 1 && tracing.path.count + CURVE_MAX_SEGMENTS <= most_segments &&
           !poll_stop(poller, WORK_PER_STRETCH)) {
        Curve curve = {.count = 0};
        int next = connect_closely(&tracer, tracing.reached, &curve);
        if (next == tracing.reached) break;
        for (int i = 0; i < curve.count; i++) path_append(&tracing.path, curve.segments[i]);
        tracer.state = vehicle_drive(requirements->vehicle, tracer.state, curve_path(&curve));
        tracing.reached = next;
    }
    return tracing;
}
