// OMPL, the peer that Paddock's planners are measured against. It is optional, so it is built as a library
// of its own and loaded at run time.
#pragma once

#include <stdint.h>

#include "engine/geometry/pose.h"

// A car on a grid whose row 0 is at the top.
typedef struct PeerScene {
    const uint8_t *cells;
    int columns, rows;
    double cell_size;
    double rear, front, half_width, turning_radius;
} PeerScene;

typedef struct Peer {
    const char *version;

    // The sum of the Reeds-Shepp lengths from each pose to the next.
    double (*sum_of_lengths)(const Pose *poses, int count, double turning_radius);

    // Builds a roadmap whose edges are checked every `check_step` metres. Returns how many it has.
    int (*roadmap)(const PeerScene *scene, int samples, int neighbours, double max_edge_length,
                   double check_step);

    // Each returns the path's length, or -1 if there was none in time. Motions are checked every 0.1 m.
    double (*rrt_connect)(const PeerScene *scene, Pose start, Pose goal, double seconds, int shortcuts);
    double (*rrt_star)(const PeerScene *scene, Pose start, Pose goal, double seconds);
} Peer;
