// A pose is a position and a heading. x points right, y points up, and headings are in radians,
// counter-clockwise from +x.
#pragma once

#include "engine/geometry/angle.h"

typedef struct Pose {
    double x, y, heading;
} Pose;

static inline Vec pose_position(Pose pose) {
    return (Vec){pose.x, pose.y};
}

// Transforms `pose` into the frame of `origin`: the frame in which `origin` is (0, 0, 0).
static inline Pose pose_relative_to(Pose pose, Pose origin) {
    Vec local =
        vec_unrotate(vec_sub(pose_position(pose), pose_position(origin)), angle_direction(origin.heading));
    return (Pose){local.x, local.y, angle_wrap(pose.heading - origin.heading)};
}

// The inverse of pose_relative_to: transforms a pose out of the frame of `origin`.
static inline Pose pose_placed_at(Pose relative, Pose origin) {
    Vec offset = vec_rotate(pose_position(relative), angle_direction(origin.heading));
    return (Pose){origin.x + offset.x, origin.y + offset.y, angle_wrap(origin.heading + relative.heading)};
}
