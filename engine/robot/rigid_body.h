// The operations of a VehicleKind that are the same for every vehicle of one rigid part.
#pragma once

#include "engine/robot/vehicle.h"

static inline VehicleState rigid_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    (void)vehicle;
    return (VehicleState){segment_end(state.pose, segment), 0};
}

static inline int rigid_parts(const Vehicle *vehicle, VehicleState state,
                              VehiclePart parts[VEHICLE_MAX_PARTS]) {
    parts[0] = (VehiclePart){"body", vehicle_body(vehicle), state.pose};
    return 1;
}

static inline double rigid_lever_arm(const Vehicle *vehicle) {
    return body_lever_arm(vehicle->body);
}

static inline double rigid_max_travel(const Vehicle *vehicle, Segment segment) {
    return fabs(segment.length) + fabs(segment_heading_change(segment)) * rigid_lever_arm(vehicle);
}

#define RIGID_BODY                                                                                           \
    .dimension = DIMENSION_OF_POSE, .steers_exactly = true, .reverse_cost = 0.1, .advance = rigid_advance,   \
    .parts = rigid_parts, .lever_arm = rigid_lever_arm, .max_travel = rigid_max_travel

// The `distance` of any vehicle that turns in place.
static inline double straight_distance(const Vehicle *vehicle, Pose from, Pose to) {
    (void)vehicle;
    return vec_distance(pose_position(from), pose_position(to));
}
