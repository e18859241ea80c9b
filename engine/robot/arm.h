// A planar arm: a chain of straight links on a fixed base. Its configuration is one angle for each joint. The
// first is measured from the x axis, and each other from the link before. A link is all the points within
// half the arm's width of its axis.
#pragma once

#include <stdbool.h>

#include "engine/geometry/angle.h"

enum { ARM_MAX_LINKS = 20 };

// Code that makes an arm from a user's input must reject one that exceeds these limits.
#define ARM_MIN_SIZE 1e-3   // of a link's length and of the width, in metres
#define ARM_MAX_LINK 1e3    // metres
#define ARM_MAX_ANGLE 100.0 // of a joint's limit, in radians

// A joint without limits turns round and round.
typedef struct JointLimits {
    bool is_limited;
    double low, high;
} JointLimits;

typedef struct Arm {
    Vec base;
    int link_count;
    double links[ARM_MAX_LINKS]; // their lengths
    double width;
    JointLimits limits[ARM_MAX_LINKS];
    double margin; // every link must stay this far from the obstacles and the wall, but not from other links
} Arm;

// How far the axis of a link must stay from the obstacles.
static inline double arm_padded_radius(const Arm *arm) {
    return arm->width / 2 + arm->margin;
}

// The sum of the links' lengths.
double arm_reach(const Arm *arm);

// Forward kinematics. Link i leads from joints[i] to joints[i + 1].
void arm_joint_positions(const Arm *arm, const double *angles, Vec joints[ARM_MAX_LINKS + 1]);

// How far a joint turns between two angles. Without limits it goes the short way round.
static inline double arm_joint_turn(const Arm *arm, int joint, double from, double to) {
    return arm->limits[joint].is_limited ? to - from : angle_wrap(to - from);
}

// The same angle, in [-π, π] if the joint has no limits.
static inline double arm_joint_angle(const Arm *arm, int joint, double angle) {
    return arm->limits[joint].is_limited ? angle : angle_wrap(angle);
}

// How far the angle is beyond the joint's limits. Not positive if it is within them.
static inline double arm_joint_excess(const Arm *arm, int joint, double angle) {
    JointLimits limits = arm->limits[joint];
    return limits.is_limited ? max_of(limits.low - angle, angle - limits.high) : -INFINITY;
}

// The length of the motion between two configurations: Euclidean, in joint space.
double arm_distance(const Arm *arm, const double *from, const double *to);

// The configuration at a fraction of that motion.
void arm_interpolate(const Arm *arm, const double *from, const double *to, double fraction, double *angles);
