// Finds out how a list of poses was rounded, from its numbers alone.
#pragma once

#include "engine/referee/referee.h"

// What the numbers of a list stand for.
typedef struct PoseUnits {
    double metres, radians; // per unit
    double reference_ahead; // metres from the engine's pose to the point whose position is given
} PoseUnits;

// Sets the list's `rounding` and `digits`. `given` is its states as they were written, before any change of
// frame. It sees decimals, whole numbers, significant digits and the precision of a float.
void poses_find_rounding(PoseList *poses, const VehicleState *given, PoseUnits units);
