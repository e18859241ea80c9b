#include "engine/robot/arm.h"

double arm_reach(const Arm *arm) {
    double reach = 0;
    for (int i = 0; i < arm->link_count; i++) reach += arm->links[i];
    return reach;
}

void arm_joint_positions(const Arm *arm, const double *angles, Vec joints[ARM_MAX_LINKS + 1]) {
    double heading = 0;
    joints[0] = arm->base;
    for (int i = 0; i < arm->link_count; i++) {
        heading += angles[i];
        joints[i + 1] = vec_add(joints[i], vec_scale(angle_direction(heading), arm->links[i]));
    }
}

double arm_distance(const Arm *arm, const double *from, const double *to) {
    double squared = 0;
    for (int i = 0; i < arm->link_count; i++) {
        double turn = arm_joint_turn(arm, i, from[i], to[i]);
        squared += turn * turn;
    }
    return sqrt(squared);
}

void arm_interpolate(const Arm *arm, const double *from, const double *to, double fraction, double *angles) {
    for (int i = 0; i < arm->link_count; i++) {
        double angle = from[i] + fraction * arm_joint_turn(arm, i, from[i], to[i]);
        // Rounding must not carry a joint past its limit.
        angles[i] = arm->limits[i].is_limited ? clamp(angle, min_of(from[i], to[i]), max_of(from[i], to[i]))
                                              : angle_wrap(angle);
    }
}
