// Turns a list of poses into arcs that a vehicle can really drive. The referee allows a list some errors of
// rounding and sampling, but a vehicle in a match must drive exact arcs.
#pragma once

#include "engine/referee/referee.h"

typedef struct ArcFit {
    Path path;   // free of collisions, from the start to the pose `reached`
    int reached; // the last pose of the list if all went well
} ArcFit;

// Each part of the path is about as long as the part of the list that it stands for. The path has at most
// `max_segments`. Its segments are NULL when the arena is full.
ArcFit fit_arcs(const PathRequirements *requirements, PoseList poses, int max_segments, Arena *arena);
