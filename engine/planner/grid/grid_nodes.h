// What a grid search knows about each cell. It is kept in square tiles, made when first touched, so that a
// short query on a huge map takes little time and memory.
#pragma once

#include "engine/planner/grid/grid_search.h"

enum { GRID_TILE_SIDE = 16 };

// Packed, because a search may hold tens of millions.
typedef struct __attribute__((packed)) GridNode {
    double g;         // the cost of the best known path from the start; infinite at first
    uint8_t move : 7; // the direction of the last step of that path
    bool closed : 1;
} GridNode;

// An open node.
static inline GridNode grid_node_reached(double g, int move) {
    return (GridNode){.g = g, .move = (unsigned)move % MOVE_COUNT};
}

typedef struct GridNodes {
    GridNode **tiles;
    int tiles_per_row;
    Arena *arena;
} GridNodes;

// False when the arena is full.
static inline bool grid_nodes_create(GridNodes *nodes, const Grid *grid, Arena *arena) {
    int across = grid->columns / GRID_TILE_SIDE + 1, down = grid->rows / GRID_TILE_SIDE + 1;
    *nodes = (GridNodes){ARENA_ALLOC_ZEROED(arena, GridNode *, across * down), across, arena};
    return nodes->tiles != NULL;
}

static inline GridNode *grid_tile_create(Arena *arena) {
    GridNode *tile = ARENA_ALLOC(arena, GridNode, GRID_TILE_SIDE * GRID_TILE_SIDE);
    for (int i = 0; tile && i < GRID_TILE_SIDE * GRID_TILE_SIDE; i++) tile[i] = (GridNode){.g = INFINITY};
    return tile;
}

// NULL when the arena is full, which cannot happen for a cell that was asked for before.
static inline GridNode *grid_node(GridNodes *nodes, Cell cell) {
    size_t column = (size_t)cell.column, row = (size_t)cell.row;
    GridNode **tile =
        &nodes->tiles[row / GRID_TILE_SIDE * (size_t)nodes->tiles_per_row + column / GRID_TILE_SIDE];
    if (!*tile && !(*tile = grid_tile_create(nodes->arena))) return NULL;
    return &(*tile)[row % GRID_TILE_SIDE * GRID_TILE_SIDE + column % GRID_TILE_SIDE];
}

// The solved plan that the parents lead along, from `end` back to `start`.
Plan grid_nodes_plan(PlannerContext *context, GridNodes *nodes, Cell start, Cell end);

// A queue or a stack. All zeroes is empty.
typedef struct CellList {
    Cell *cells;
    int count, capacity;
} CellList;

// If the arena is full, the context remembers that.
static inline void cell_list_append(PlannerContext *context, CellList *list, Cell cell) {
    Cell *cells = context_grow(context, list->cells, list->count, &list->capacity, sizeof cell);
    if (!cells) return;
    list->cells = cells;
    cells[list->count++] = cell;
}
