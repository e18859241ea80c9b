// A car with Ackermann steering: it drives arcs no tighter than its turning radius.
#include "engine/robot/car.h"

#include "engine/geometry/reeds_shepp.h"
#include "engine/robot/rigid.h"

int arc_primitives(double max_curvature, Stride stride, Curve *primitives) {
    int count = 0, each_side = stride.steering_angles / 2;
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (int steering = -each_side; steering <= each_side; steering++) {
            double curvature = steering ? (double)steering / each_side * max_curvature : 0;
            primitives[count++] = (Curve){{{direction * stride.length, curvature, 0}}, 1};
        }
    }
    return count;
}

static int car_primitives(const Vehicle *vehicle, Stride stride, Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    return arc_primitives(1 / vehicle->turning_radius, stride, primitives);
}

static double car_distance(const Vehicle *vehicle, Pose from, Pose to) {
    return reeds_shepp_length(from, to, vehicle->turning_radius);
}

static int car_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                       int capacity) {
    return reeds_shepp_curves(from, to, vehicle->turning_radius, max_length, curves, capacity);
}

const VehicleKind car_kind = {
    .name = "car",
    .textbook_shot_radius = 9,
    .primitives = car_primitives,
    .advance = rigid_advance,
    .parts = rigid_parts,
    .distance = car_distance,
    .connect = car_connect,
};
