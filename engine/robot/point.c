// A disc that can set off in any direction.
#include "engine/robot/rigid_body.h"

enum { DIRECTIONS = 8 };

static Curve turn_and_go(double turn, double length) {
    Curve curve = {.count = 0};
    curve_append(&curve, (Segment){.turn = angle_wrap(turn)});
    curve_append(&curve, (Segment){.length = length});
    return curve;
}

static int point_primitives(const Vehicle *vehicle, PrimitiveSize size,
                            Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    (void)vehicle;
    for (int i = 0; i < DIRECTIONS; i++) primitives[i] = turn_and_go(i * (2 * PI / DIRECTIONS), size.length);
    return DIRECTIONS;
}

// The curve ends with a turn to the heading of `to`, because the segments after it are relative to that.
static int point_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                         int capacity) {
    (void)capacity;
    double length = straight_distance(vehicle, from, to);
    if (length > max_length) return 0;
    double bearing = length > 0 ? angle_of(vec_sub(pose_position(to), pose_position(from))) : from.heading;
    curves[0] = turn_and_go(bearing - from.heading, length);
    curve_append(&curves[0], (Segment){.turn = angle_wrap(to.heading - bearing)});
    return 1;
}

const VehicleKind point_kind = {
    .name = "point",
    .ignores_heading = true,
    .primitives = point_primitives,
    .distance = straight_distance,
    .connect = point_connect,
    RIGID_BODY,
};
