// Finds doors: gaps between obstacles that are only a little wider than the vehicle.
//
// A vehicle passes such a gap only along its middle line. The moves of a search almost never end on that
// line, so the search asks for it here.
#pragma once

#include "engine/planner/context.h"

// One way through a door: straight ahead from `entry`, where the vehicle still has room to turn.
typedef struct Door {
    Pose entry;
    bool is_used[2]; // by the tree from the start, and by the one from the goal
} Door;

// The doors in one bucket of the map's index of edges.
typedef struct DoorList {
    int first, count;
    bool is_known;
} DoorList;

// It looks for doors only in the buckets that it is asked about.
typedef struct Doors {
    PlannerContext *context;
    double width;  // of the vehicle
    double offset; // how far the vehicle's middle line is to the left of its pose
    double length; // of the way through a door
    DoorList *lists;
    Door *doors;
    int count, capacity;
} Doors;

// False when the arena is full.
bool doors_create(Doors *doors, PlannerContext *context);

// The end of the way through a door at which a tree arrives. The goal's tree arrives at the exit.
Pose door_near_end(const Doors *doors, const Door *door, bool from_goal);

// The nearest door around the position that this tree has not used, or NULL. Valid until the next call.
Door *doors_nearest_unused(Doors *doors, Vec position, bool from_goal);
