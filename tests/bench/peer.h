// OMPL, the peer that Paddock's planners are measured against. It is optional, so it is built as a library
// of its own and loaded at run time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/geometry/pose.h"

// A car on a grid whose row 0 is at the top.
typedef struct PeerScene {
    const uint8_t *cells;
    int columns, rows;
    double cell_size;
    double rear, front, half_width, turning_radius;
} PeerScene;

enum { PEER_MAX_POLYGONS = 64, PEER_MAX_LINKS = 20 };

// The wall runs from (0, 0) to `size`.
typedef struct PeerPolygons {
    Vec size;
    int count;
    const Vec *vertices[PEER_MAX_POLYGONS];
    int vertex_counts[PEER_MAX_POLYGONS];
} PeerPolygons;

// Its joints have no limits.
typedef struct PeerArm {
    Vec base;
    const double *links;
    int link_count;
    double width;
} PeerArm;

typedef enum PeerPlanner { PEER_RRT_CONNECT, PEER_RRT_STAR, PEER_INFORMED_RRT_STAR } PeerPlanner;

// In all else the planner has OMPL's default settings.
typedef struct PeerQuery {
    PeerPlanner planner;
    double seconds;    // of CPU, at most
    double stop_cost;  // a planner that improves its path stops when it is shorter than this
    int shortcuts;     // rounds
    double range;      // the longest edge; 0 lets OMPL choose
    double check_step; // for a car, in metres
} PeerQuery;

// The times leave out setting up the space and its checker.
typedef struct PeerAnswer {
    bool solved;
    double length, ms;
    double search_ms; // without the shortcuts
} PeerAnswer;

typedef struct Peer {
    const char *version;

    // The sum of the Reeds-Shepp lengths from each pose to the next.
    double (*sum_of_lengths)(const Pose *poses, int count, double turning_radius);

    // Builds a roadmap whose edges are checked every `check_step` metres. Returns how many it has.
    int (*roadmap)(const PeerScene *scene, int samples, int neighbours, double max_edge_length,
                   double check_step);

    PeerAnswer (*plan_car)(const PeerScene *scene, Pose start, Pose goal, PeerQuery query);

    // Motions are checked every 0.1 m.
    PeerAnswer (*plan_disc)(const PeerPolygons *world, double radius, Vec start, Vec goal, PeerQuery query);

    // Motions are checked at steps in which no point of the arm moves more than a link's width.
    PeerAnswer (*plan_arm)(const PeerPolygons *world, PeerArm arm, const double *start, const double *goal,
                           PeerQuery query);
} Peer;
