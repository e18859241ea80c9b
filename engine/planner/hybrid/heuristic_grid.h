// The square grid of nodes on which the obstacle heuristic is computed: what it costs a disc to cross each
// node, and which links between neighbours are closed.
//
// The grid is filled in tile by tile, when a tile is first needed. So ground that the heuristic never reaches
// costs almost no time.
#pragma once

#include "engine/planner/context.h"

// A node's cost is one byte. A node where the disc does not fit, though it might fit close by, costs more
// than NODE_FREE. That keeps the search away from gaps which may exist only at this resolution.
enum { NODE_BLOCKED = 0, NODE_FREE = 1, NODE_MAX_COST = 8, NODE_NOT_FILLED = 0x7F };

// A cell that costs more counts as this much, which keeps the heuristic's queue short.
enum { HEURISTIC_MAX_CELL_COST = 60 };

// One bit for each of a node's four links.
enum { LINK_WEST = 1, LINK_EAST = 2, LINK_SOUTH = 4, LINK_NORTH = 8 };

#define UNREACHED 1e30F

// Each node is moved by this fraction of the spacing. Otherwise many nodes would lie exactly on the walls of
// a tidy world, and belong to both sides.
#define NODE_SHIFT ((Vec){0.00113, 0.00071})

// It has a border of one blocked node all round.
typedef struct HeuristicGrid {
    const CollisionMap *map;
    StopPoller *poller;
    int coarseness; // only every nth node of the map's distance field is used in x and in y
    double spacing; // of the nodes, in metres
    int columns, rows;
    int filled_nodes;
    uint8_t cost_of_reading[UINT8_MAX + 1]; // a node's cost, by its value in the distance field

    uint8_t *costs;
    float *distances;      // UNREACHED in and around a new tile; the heuristic does the rest
    float *cell_costs;     // of the world's cell at each node; NULL if all are 1
    uint8_t *closed_links; // those that cross an obstacle's edge; NULL if the grid closes none
} HeuristicGrid;

typedef struct HeuristicGridOptions {
    double radius; // of the disc
    int coarseness;
    bool closes_links;
} HeuristicGridOptions;

// False if the query is interrupted.
bool heuristic_grid_create(HeuristicGrid *grid, PlannerContext *context, HeuristicGridOptions options);

void heuristic_grid_fill_tile(HeuristicGrid *grid, int node);

// Call this before reading anything about a node.
static inline void heuristic_grid_need(HeuristicGrid *grid, int node) {
    if (grid->costs[node] == NODE_NOT_FILLED) heuristic_grid_fill_tile(grid, node);
}

// Whether the straight line from the point to the node crosses no obstacle's edge.
bool heuristic_grid_sees(const HeuristicGrid *grid, Vec point, int node);

// The same for the link between two neighbours.
bool heuristic_grid_link_is_clear(const HeuristicGrid *grid, int node, int neighbour);

// The largest spacing at which closed links never close a way that the disc can take.
double heuristic_grid_safe_spacing(const World *world, double radius);
