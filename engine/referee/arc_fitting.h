// Turns a list of poses into arcs that a vehicle can really drive. The referee forgives a list its rounding
// and sampling; a vehicle in a match is forgiven nothing.
#pragma once

#include "engine/referee/referee.h"

typedef struct ArcFit {
    Path path;   // free of collisions, from the course's start to the pose `reached`
    int reached; // the last of the list if all went well
} ArcFit;

// The path keeps within a few percent of the list's length, stretch by stretch, and has at most
// `most_segments`. Its segments are NULL when the arena is full.
ArcFit fit_arcs(const PathRequirements *requirements, PoseList poses, int most_segments, Arena *arena);
