#include "engine/planner/grid/grid_nodes.h"

static Cell parent_of(GridNodes *nodes, Cell cell) {
    Cell step = cell_neighbour((Cell){0, 0}, grid_node(nodes, cell)->move);
    return (Cell){cell.column - step.column, cell.row - step.row};
}

Plan grid_nodes_plan(PlannerContext *context, GridNodes *nodes, Cell start, Cell end) {
    int steps = 0;
    for (Cell cell = end; !cell_equals(cell, start); cell = parent_of(nodes, cell)) steps++;
    Cell *cells = CONTEXT_ALLOC(context, Cell, steps + 1);
    if (!cells) return plan_interrupted(context);
    cells[steps] = end;
    for (int i = steps; i > 0; i--) cells[i - 1] = parent_of(nodes, cells[i]);
    return grid_plan_of(context->validator.grid, cells, steps + 1);
}
