// The exact distance from a body to the nearest obstacle, and which obstacle that is. This is much slower
// than a collision test, so it is used for reports and not for planning.
#pragma once

#include "engine/world/collision_checker.h"

typedef struct Obstacle {
    int id;    // a polygon's index, OBSTACLE_WALL or OBSTACLE_CELLS
    Cell cell; // for OBSTACLE_CELLS
} Obstacle;

// The obstacle at a blocked point, and the one that has the point at a fraction of an edge.
Obstacle obstacle_at(const World *world, Vec point);
Obstacle obstacle_of_edge(const World *world, const Edge *edge, double fraction);

typedef struct ObstacleDistance {
    // Negative in a collision: then it is how much the body must shrink on every side to be free, at most its
    // inner radius.
    double distance;
    Obstacle obstacle;
    int work; // about how many edges were looked at
} ObstacleDistance;

// Looks no farther than `within`. If no obstacle is that near, the distance is `within` and the obstacle is
// undefined. The whole result is undefined if the checker's poller has stopped.
ObstacleDistance obstacle_distance(CollisionChecker *checker, Body body, Pose pose, double within);
