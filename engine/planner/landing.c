// The curve ends in one short arc, and a direct connection leads to that arc's start. The arc's curvature
// swings the trailer, and the secant method finds the one that swings it by just enough.
#include "engine/planner/landing.h"

enum { MAX_SECANT_STEPS = 8 };

// In radians. Reversing for five trailer lengths afterwards would make this 150 times as much.
#define CLOSE_ENOUGH 1e-5

// By how much the trailer's heading misses. Not a number where there is no such curve.
static double miss_after(const Vehicle *vehicle, VehicleState from, VehicleState to, Segment last,
                         Curve *curve) {
    Pose before = segment_end(to.pose, segment_reversed(last));
    if (!vehicle->kind->connect(vehicle, from.pose, before, INFINITY, curve, 1) ||
        curve->count == CURVE_MAX_SEGMENTS)
        return NAN;
    curve_append(curve, last);
    return angle_wrap(vehicle_drive(vehicle, from, curve_path(curve)).trailer_heading - to.trailer_heading);
}

bool landing_curve(PlannerContext *query, VehicleState from, VehicleState to, Path direct, Curve *curve) {
    // Where the truck alone cannot follow the direct curve, one like it is not worth working out.
    if (direct.count == 0 || !validator_body_path_is_free(&query->validator, from.pose, direct)) return false;

    const Vehicle *vehicle = query->validator.vehicle;
    double share = random_between(&query->random, 0.1, 0.5);
    double length = min_of(vehicle->trailer.hitch_to_axle, share * path_length(direct));
    double sharpest = 1 / vehicle->turning_radius;
    Segment last = {copysign(length, direct.segments[direct.count - 1].length), 0, 0};

    double earlier_curvature = 0, earlier_miss = miss_after(vehicle, from, to, last, curve);
    last.curvature = 0.1 * sharpest;
    for (int step = 0; step < MAX_SECANT_STEPS && !isnan(earlier_miss); step++) {
        double miss = miss_after(vehicle, from, to, last, curve);
        if (fabs(miss) < CLOSE_ENOUGH) return true;
        double next = last.curvature - miss * (last.curvature - earlier_curvature) / (miss - earlier_miss);
        if (!(fabs(next) < 2 * sharpest)) return false;
        earlier_curvature = last.curvature, earlier_miss = miss;
        last.curvature = clamp(next, -sharpest, sharpest);
    }
    return false;
}
