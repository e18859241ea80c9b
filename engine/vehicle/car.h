// The steering of a car, which a truck with a trailer shares.
#pragma once

#include "engine/vehicle/vehicle.h"

// Arcs forwards and in reverse, their curvatures spread evenly from -max_curvature to max_curvature.
int arc_primitives(double max_curvature, Stride stride, Curve *primitives);

int car_primitives(const Vehicle *vehicle, Stride stride, Curve primitives[VEHICLE_MAX_PRIMITIVES]);
double car_distance(const Vehicle *vehicle, Pose from, Pose to);
int car_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves, int capacity);
