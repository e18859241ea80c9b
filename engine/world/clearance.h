// The distance to the nearest obstacle, kept at the nodes of a lattice and negative inside obstacles.
#pragma once

#include "engine/support/stop.h"
#include "engine/world/edges.h"

enum {
    CLEARANCE_STEPS = 16, // distances are counted in sixteenths of the spacing
    CLEARANCE_RANGE = 5,  // in spacings; a greater distance reads as this one
};

// How far a reading may be from the truth, in spacings: half a diagonal to the nearest node, one step, and
// a little for rounding.
#define CLEARANCE_ERROR 0.78

// Node (column, row) stands at (column, row) × spacing. Unlike a grid's, row 0 is at the bottom.
typedef struct Clearance {
    int8_t *steps;
    int columns, rows;
    int stride;
    double spacing;
} Clearance;

// False when memory runs out or `stop` asks.
bool clearance_build(Clearance *clearance, const World *world, const EdgeIndex *edges, double spacing,
                     Arena *scratch, Stop stop);
void clearance_free(Clearance *clearance);
size_t clearance_bytes(const Clearance *clearance);

static inline int clearance_steps_at(const Clearance *clearance, int column, int row) {
    return clearance->steps[row * clearance->stride + column];
}

// The reading at the nearest node, in metres.
static inline double clearance_at(const Clearance *clearance, Vec point) {
    int column = (int)clamp(point.x / clearance->spacing + 0.5, 0, clearance->columns - 1);
    int row = (int)clamp(point.y / clearance->spacing + 0.5, 0, clearance->rows - 1);
    return clearance_steps_at(clearance, column, row) * (clearance->spacing / CLEARANCE_STEPS);
}
