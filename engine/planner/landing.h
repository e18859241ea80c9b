// A direct connection places a truck, and leaves its trailer at whatever angle it comes to. A landing
// places the trailer too.
#pragma once

#include "engine/planner/context.h"

// Looks for a curve like `direct`, the direct connection of the two states, that ends on all of `to`.
// The curve has yet to be tested for collisions.
bool landing_curve(PlannerContext *query, VehicleState from, VehicleState to, Path direct, Curve *curve);
