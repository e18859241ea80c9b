// A robot on two driven wheels: it drives any arc, and turns in place.
#include "engine/robot/car.h"
#include "engine/robot/rigid_body.h"

static int diff_drive_primitives(const Vehicle *vehicle, PrimitiveSize size,
                                 Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    int count = arc_primitives(vehicle, size.turn / size.length, size, primitives);
    primitives[count++] = (Curve){{{.turn = size.turn}}, 1};
    primitives[count++] = (Curve){{{.turn = -size.turn}}, 1};
    return count;
}

static Curve turn_drive_turn(Pose from, Pose to, double heading, double length) {
    Curve curve = {.count = 0};
    curve_append(&curve, (Segment){.turn = angle_wrap(heading - from.heading)});
    curve_append(&curve, (Segment){.length = length});
    curve_append(&curve, (Segment){.turn = angle_wrap(to.heading - heading)});
    return curve;
}

// Two curves of the same length: the first drives forwards, and the second in reverse.
static int diff_drive_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                              int capacity) {
    double length = straight_distance(vehicle, from, to);
    if (length > max_length) return 0;
    bool moves = length > 1e-9;
    double bearing = moves ? angle_of(vec_sub(pose_position(to), pose_position(from))) : from.heading;
    curves[0] = turn_drive_turn(from, to, bearing, moves ? length : 0);
    if (capacity == 1 || !moves || vehicle->forward_only) return 1;
    curves[1] = turn_drive_turn(from, to, bearing + PI, -length);
    return 2;
}

const VehicleKind diff_drive_kind = {
    .name = "diff_drive",
    .primitives = diff_drive_primitives,
    .distance = straight_distance,
    .connect = diff_drive_connect,
    RIGID_BODY,
};
