// What a robot knows of a grid that it explores. It believes that a cell is free until it has seen that it is
// not. It knows the grid's size and costs from the start.
#pragma once

#include "engine/planner/context.h"

typedef struct Belief {
    Grid grid; // as the robot believes it to be
    const Grid *truth;
    double sight;
    bool has_looked;
    Cell looked_from;
} Belief;

// The robot sees each cell whose centre is within `sight` cells of its own, also behind walls. It always sees
// the eight cells around it, so it knows whether its next step is allowed.
//
// If the query is interrupted, the belief must not be used.
Belief belief_create(PlannerContext *context, const Grid *truth, double sight);

// Is told of each cell that has just changed in the belief. `(ChangeListener){0}` is nobody.
typedef struct ChangeListener {
    void (*cell_changed)(void *self, Cell);
    void *self;
} ChangeListener;

// Looks round from a cell, and returns how many new obstacles it sees. The true grid must not change.
int belief_look(Belief *belief, PlannerContext *context, Cell from, ChangeListener listener);
