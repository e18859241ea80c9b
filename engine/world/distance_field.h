// A signed distance field: the distance to the nearest obstacle, stored at the nodes of a regular grid, and
// negative inside obstacles. It is approximate and takes one byte per node. Collision tests use it to decide
// most cases without looking at any edge.
#pragma once

#include "engine/support/kernel.h"
#include "engine/support/stop.h"
#include "engine/world/edge_index.h"

enum {
    DISTANCE_UNITS_PER_SPACING = 16, // a stored distance is a whole number of these units
    DISTANCE_FIELD_RANGE = 5,        // in spacings; any greater distance is stored as this one
};

// The largest error of a lookup, in spacings. It is the sum of the distance to the nearest node (√2 / 2), one
// unit (1 / 16), and a little for rounding.
#define DISTANCE_FIELD_ERROR 0.78

// Node (column, row) is at the point (column, row) × spacing. So row 0 is at the bottom, unlike in a Grid.
typedef struct DistanceField {
    int8_t *units; // the distance at each node, row by row
    int columns, rows;
    int stride;     // bytes from one row to the next
    double spacing; // metres between neighbouring nodes
} DistanceField;

// Free the field whatever the status.
BuildStatus distance_field_build(DistanceField *field, const World *world, const EdgeIndex *edges,
                                 double spacing, Arena *scratch, Stop stop);
void distance_field_free(DistanceField *field);
size_t distance_field_bytes(const DistanceField *field);

static inline int distance_field_units_at(const DistanceField *field, int column, int row) {
    return field->units[row * field->stride + column];
}

// The distance at the node nearest to the point, in metres.
static inline double distance_field_at(const DistanceField *field, Vec point) {
    int column = (int)clamp(point.x / field->spacing + 0.5, 0, field->columns - 1);
    int row = (int)clamp(point.y / field->spacing + 0.5, 0, field->rows - 1);
    return distance_field_units_at(field, column, row) * (field->spacing / DISTANCE_UNITS_PER_SPACING);
}

// The inner loop of distance_field_build. At each node in range of an edge, it lowers the absolute value to
// the distance from that edge, and keeps the sign.
KERNEL_DECLARE(void, distance_field_add_edges, DistanceField *field, const Edge *edges, int count);
