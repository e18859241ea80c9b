// How a car steers. Other vehicles reuse these, with limits of their own.
#pragma once

#include "engine/robot/vehicle.h"

// Arcs with curvatures spread evenly from -max_curvature to max_curvature: forwards, and then in reverse if
// the vehicle can. Returns how many.
int arc_primitives(const Vehicle *vehicle, double max_curvature, PrimitiveSize size, Curve *primitives);

// VehicleKind's `connect` and `distance` for a turning radius: Reeds-Shepp curves, or Dubins curves for a
// vehicle that cannot reverse.
int car_curves(const Vehicle *vehicle, double radius, Pose from, Pose to, double max_length, Curve *curves,
               int capacity);
double car_curve_length(const Vehicle *vehicle, double radius, Pose from, Pose to);
