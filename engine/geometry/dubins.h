// The shortest paths between two poses for a car that drives only forwards (Dubins, 1957).
// Unlike a Reeds-Shepp curve, the path from a to b says nothing about the path from b to a.
#pragma once

#include "engine/geometry/curve.h"

double dubins_length(Pose from, Pose to, double radius);

// Up to `capacity` different curves no longer than `max_length`, the shortest first. Returns how many.
int dubins_curves(Pose from, Pose to, double radius, double max_length, Curve *curves, int capacity);
