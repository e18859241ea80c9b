// Operations that vehicles of one rigid body share.
#pragma once

#include "engine/robot/vehicle.h"

static inline VehicleState rigid_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    (void)vehicle;
    return (VehicleState){segment_end(state.pose, segment), 0};
}

static inline int rigid_parts(const Vehicle *vehicle, VehicleState state,
                              VehiclePart parts[VEHICLE_MAX_PARTS]) {
    parts[0] = (VehiclePart){"body", vehicle->body, state.pose};
    return 1;
}

// The distance of any vehicle that turns in place.
static inline double straight_distance(const Vehicle *vehicle, Pose from, Pose to) {
    (void)vehicle;
    return vec_distance(pose_position(from), pose_position(to));
}
