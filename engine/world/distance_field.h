// The distance to the nearest obstacle, kept at the nodes of a lattice and negative inside obstacles.
#pragma once

#include "engine/support/stop.h"
#include "engine/world/edge_index.h"

enum {
    DISTANCE_UNITS_PER_SPACING = 16, // distances are counted in sixteenths of the spacing
    DISTANCE_FIELD_RANGE = 5,        // in spacings; a greater distance reads as this one
};

// How far a reading may be from the truth, in spacings: half a diagonal to the nearest node, one step, and
// a little for rounding.
#define DISTANCE_FIELD_ERROR 0.78

// Node (column, row) stands at (column, row) × spacing. Unlike a grid's, row 0 is at the bottom.
typedef struct DistanceField {
    int8_t *steps;
    int columns, rows;
    int stride;
    double spacing;
} DistanceField;

// Free the field whatever the status.
BuildStatus distance_field_build(DistanceField *clearance, const World *world, const EdgeIndex *edges,
                                 double spacing, Arena *scratch, Stop stop);
void distance_field_free(DistanceField *clearance);
size_t distance_field_bytes(const DistanceField *clearance);

static inline int distance_field_units_at(const DistanceField *clearance, int column, int row) {
    return clearance->steps[row * clearance->stride + column];
}

// The reading at the nearest node, in metres.
static inline double distance_field_at(const DistanceField *clearance, Vec point) {
    int column = (int)clamp(point.x / clearance->spacing + 0.5, 0, clearance->columns - 1);
    int row = (int)clamp(point.y / clearance->spacing + 0.5, 0, clearance->rows - 1);
    return distance_field_units_at(clearance, column, row) *
           (clearance->spacing / DISTANCE_UNITS_PER_SPACING);
}
