// A car with Ackermann steering: it drives arcs no tighter than its turning radius.
#include "engine/robot/car.h"

#include "engine/geometry/dubins.h"
#include "engine/geometry/reeds_shepp.h"
#include "engine/robot/rigid_body.h"

int arc_primitives(const Vehicle *vehicle, double max_curvature, PrimitiveSize size, Curve *primitives) {
    int count = 0, each_side = size.steering_angles / 2;
    int last_gear = vehicle->forward_only ? GEAR_FORWARD : GEAR_REVERSE;
    for (int gear = GEAR_FORWARD; gear >= last_gear; gear -= 2) {
        for (int steering = -each_side; steering <= each_side; steering++) {
            double curvature = steering ? (double)steering / each_side * max_curvature : 0;
            primitives[count++] = (Curve){{{gear * size.length, curvature, 0}}, 1};
        }
    }
    return count;
}

int car_curves(const Vehicle *vehicle, double radius, Pose from, Pose to, double max_length, Curve *curves,
               int capacity) {
    return vehicle->forward_only ? dubins_curves(from, to, radius, max_length, curves, capacity)
                                 : reeds_shepp_curves(from, to, radius, max_length, curves, capacity);
}

double car_curve_length(const Vehicle *vehicle, double radius, Pose from, Pose to) {
    return vehicle->forward_only ? dubins_length(from, to, radius) : reeds_shepp_length(from, to, radius);
}

static int car_primitives(const Vehicle *vehicle, PrimitiveSize size,
                          Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    return arc_primitives(vehicle, 1 / vehicle->turning_radius, size, primitives);
}

static int car_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                       int capacity) {
    return car_curves(vehicle, vehicle->turning_radius, from, to, max_length, curves, capacity);
}

static double car_distance(const Vehicle *vehicle, Pose from, Pose to) {
    return car_curve_length(vehicle, vehicle->turning_radius, from, to);
}

const VehicleKind car_kind = {
    .name = "car",
    .primitives = car_primitives,
    .connect = car_connect,
    .distance = car_distance,
    RIGID_BODY,
};
