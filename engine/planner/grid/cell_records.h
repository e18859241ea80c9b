// A record for each cell, for the searches that need to know more than grid_nodes.h keeps. These too are kept
// in tiles, made when first touched.
#pragma once

#include "engine/planner/grid/grid_nodes.h"
#include "engine/support/indexed_heap.h"

typedef struct CellRecord {
    double g; // infinite at first
    union {
        double rhs; // D* Lite's; infinite at first
        Cell parent;
    };
    int place;     // in the open list, which is an IndexedHeap
    int closed_in; // the number of the last search that expanded it, or 0
} CellRecord;

#define UNTOUCHED_RECORD ((CellRecord){.g = INFINITY, .rhs = INFINITY})

typedef struct CellRecords {
    PlannerContext *context;
    CellRecord **tiles;
    size_t tiles_per_row;
    CellRecord spare; // stands in for any record when the arena is full
} CellRecords;

// If the arena is full, the context says so, and the records must not be used.
static inline CellRecords cell_records_create(PlannerContext *context, const Grid *grid) {
    size_t across = (size_t)grid->columns / GRID_TILE_SIDE + 1,
           down = (size_t)grid->rows / GRID_TILE_SIDE + 1;
    CellRecord **tiles = ARENA_ALLOC_ZEROED(context->arena, CellRecord *, across * down);
    context_had_memory(context, tiles != NULL);
    return (CellRecords){context, tiles, .tiles_per_row = across};
}

static inline CellRecord **cell_records_tile(const CellRecords *records, Cell cell) {
    return &records->tiles[(size_t)cell.row / GRID_TILE_SIDE * records->tiles_per_row +
                           (size_t)cell.column / GRID_TILE_SIDE];
}

static inline size_t index_in_tile(Cell cell) {
    return (size_t)cell.row % GRID_TILE_SIDE * GRID_TILE_SIDE + (size_t)cell.column % GRID_TILE_SIDE;
}

// Reads a record without making its tile.
static inline CellRecord cell_record_peek(const CellRecords *records, Cell cell) {
    const CellRecord *tile = *cell_records_tile(records, cell);
    return tile ? tile[index_in_tile(cell)] : UNTOUCHED_RECORD;
}

// Never NULL. If the arena is full, the search ends when it next asks context_must_stop.
static inline CellRecord *cell_record(CellRecords *records, Cell cell) {
    CellRecord **tile = cell_records_tile(records, cell);
    if (!*tile) {
        *tile = CONTEXT_ALLOC(records->context, CellRecord, GRID_TILE_SIDE * GRID_TILE_SIDE);
        records->spare = UNTOUCHED_RECORD;
        if (!*tile) return &records->spare;
        for (int i = 0; i < GRID_TILE_SIDE * GRID_TILE_SIDE; i++) (*tile)[i] = UNTOUCHED_RECORD;
    }
    return &(*tile)[index_in_tile(cell)];
}

// An item of the open list holds a cell's row and column side by side.
static inline int item_of_cell(Cell cell) {
    return cell.row * WORLD_MAX_SIDE + cell.column;
}

static inline Cell cell_of_item(int item) {
    return (Cell){item % WORLD_MAX_SIDE, item / WORLD_MAX_SIDE};
}

// Puts the cell on the open list, or changes its key there.
static inline void open_cell(CellRecords *records, IndexedHeap *open, Cell cell, Key key) {
    IndexedEntry entry = {key, &cell_record(records, cell)->place, item_of_cell(cell)};
    if (!records->context->out_of_memory) context_had_memory(records->context, indexed_heap_set(open, entry));
}

// Takes the cell with the least key off the open list.
static inline Cell pop_cell(IndexedHeap *open) {
    IndexedEntry top = indexed_heap_top(open);
    indexed_heap_remove(open, top.place);
    return cell_of_item(top.item);
}

// The cells from `start` to `end`, each the parent of the next. NULL when the arena is full.
static inline Cell *chain_of_parents(CellRecords *records, Cell start, Cell end, int *count) {
    *count = 1;
    for (Cell cell = end; !cell_equals(cell, start); cell = cell_record(records, cell)->parent) ++*count;
    Cell *cells = CONTEXT_ALLOC(records->context, Cell, *count);
    if (!cells) return NULL;
    cells[*count - 1] = end;
    for (int i = *count - 1; i > 0; i--) cells[i - 1] = cell_record(records, cells[i])->parent;
    return cells;
}

// Whether h never falls by more than a step costs. A search that expands each cell only once needs that.
static inline bool heuristic_is_consistent(Heuristic heuristic, Moves moves) {
    return heuristic != HEURISTIC_MANHATTAN || moves.neighbours == 4;
}
