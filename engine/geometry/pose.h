// Where a vehicle stands. x points right, y up, and headings run counter-clockwise from +x.
#pragma once

#include "engine/geometry/angle.h"

typedef struct Pose {
    double x, y, heading;
} Pose;

static inline Vec pose_position(Pose pose) {
    return (Vec){pose.x, pose.y};
}

// `pose` as seen by someone who stands at `origin` and looks along +x.
static inline Pose pose_relative_to(Pose pose, Pose origin) {
    Vec seen =
        vec_unrotate(vec_sub(pose_position(pose), pose_position(origin)), angle_direction(origin.heading));
    return (Pose){seen.x, seen.y, angle_wrap(pose.heading - origin.heading)};
}

// Undoes pose_relative_to.
static inline Pose pose_placed_at(Pose relative, Pose origin) {
    Vec offset = vec_rotate(pose_position(relative), angle_direction(origin.heading));
    return (Pose){origin.x + offset.x, origin.y + offset.y, angle_wrap(origin.heading + relative.heading)};
}
