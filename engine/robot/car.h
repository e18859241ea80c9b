// The moves of a car, which other wheeled vehicles share.
#pragma once

#include "engine/robot/vehicle.h"

// Arcs forwards and in reverse, their curvatures spread evenly from -max_curvature to max_curvature.
int arc_primitives(double max_curvature, Stride stride, Curve *primitives);
