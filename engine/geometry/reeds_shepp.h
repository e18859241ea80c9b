// The shortest ways between two poses for a car that goes both forwards and backwards (Reeds and Shepp,
// 1990).
#pragma once

#include "engine/geometry/curve.h"

double reeds_shepp_length(Pose from, Pose to, double radius);

// Up to `capacity` different curves no longer than `max_length`, the shortest first. Returns how many.
int reeds_shepp_curves(Pose from, Pose to, double radius, double max_length, Curve *curves, int capacity);

static inline Curve reeds_shepp_shortest(Pose from, Pose to, double radius) {
    Curve curve = {.count = 0};
    reeds_shepp_curves(from, to, radius, INFINITY, &curve, 1);
    return curve;
}
