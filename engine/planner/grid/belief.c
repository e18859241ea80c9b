#include "engine/planner/grid/belief.h"

enum { WORK_PER_OBSTACLE = 64 };

// Just over √2.
#define SIGHT_OF_NEIGHBOURS 1.5

Belief belief_create(PlannerContext *context, const Grid *truth, double sight) {
    Belief belief = {*truth, truth, .sight = clamp(sight, SIGHT_OF_NEIGHBOURS, truth->columns + truth->rows)};
    belief.grid.cells = CONTEXT_ALLOC(context, uint8_t, grid_cell_count(truth));
    for (int row = 0; row < truth->rows && !context_must_stop(context, 1 + truth->columns / 8); row++)
        memset(&belief.grid.cells[grid_index(truth, (Cell){0, row})], CELL_FREE, (size_t)truth->columns);
    return belief;
}

// The columns of one row, from `first` to `last`. There are none if `last` is the lower.
typedef struct Span {
    int first, last;
} Span;

static Span span_in_sight(const Belief *belief, Cell from, int row) {
    double squared = belief->sight * belief->sight - (row - from.row) * (row - from.row);
    if (squared < 0) return (Span){0, -1};
    int reach = (int)sqrt(squared);
    return (Span){(int)max_of(from.column - reach, 0),
                  (int)min_of(from.column + reach, belief->grid.columns - 1)};
}

// It skips what the last look saw, so a step takes time for the rim of the circle and not for its area.
int belief_look(Belief *belief, PlannerContext *context, Cell from, ChangeListener listener) {
    int found = 0, reach = (int)belief->sight,
        last_row = (int)min_of(from.row + reach, belief->grid.rows - 1);
    for (int row = (int)max_of(from.row - reach, 0); row <= last_row; row++) {
        Span span = span_in_sight(belief, from, row);
        Span seen = belief->has_looked ? span_in_sight(belief, belief->looked_from, row) : (Span){0, -1};
        for (Cell cell = {span.first, row}; cell.column <= span.last; cell.column++) {
            if (context_must_stop(context, 1)) return found;
            if (cell.column >= seen.first && cell.column <= seen.last) {
                cell.column = seen.last;
            } else if (!grid_is_free(belief->truth, cell) && grid_is_free(&belief->grid, cell)) {
                belief->grid.cells[grid_index(&belief->grid, cell)] = CELL_BLOCKED;
                found++;
                trace_state(context->trace, (TraceEvent){TRACE_OBSTACLE, NO_NODE, .parent = NO_NODE},
                            &(State){.cell = cell});
                if (listener.cell_changed) listener.cell_changed(listener.self, cell);
                context_must_stop(context, WORK_PER_OBSTACLE);
            }
        }
    }
    belief->has_looked = true;
    belief->looked_from = from;
    return found;
}
