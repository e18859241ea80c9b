// How far a body is from the nearest obstacle, and which one that is. For reports rather than for planning.
#pragma once

#include "engine/world/collision_checker.h"

typedef struct Obstacle {
    int id;    // a polygon's index, OBSTACLE_WALL or OBSTACLE_CELLS
    Cell cell; // for OBSTACLE_CELLS
} Obstacle;

typedef struct ObstacleDistance {
    // Negative in a collision: how much the body would have to shrink all round, at most its inner radius.
    double distance;
    Obstacle obstacle;
    int work; // about how many edges were looked at
} ObstacleDistance;

// The distance is `within`, and the obstacle means nothing, if none is nearer than that. The gap means
// nothing if the checker is stopped.
ObstacleDistance obstacle_distance(CollisionChecker *checker, Body body, Pose pose, double within);
