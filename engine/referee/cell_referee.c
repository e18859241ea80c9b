#include "engine/referee/cell_referee.h"

#include <stdio.h>

// `from` is free.
static CellFault judge_step(const CellWay *way, Cell from, Cell to) {
    if (abs(to.column - from.column) > 1 || abs(to.row - from.row) > 1) return CELL_FAULT_JUMP;
    if (step_is_allowed(way->grid, way->moves, from, to)) return CELL_FAULT_NONE;
    return way->moves.neighbours == 4 ? CELL_FAULT_DIAGONAL : CELL_FAULT_CORNER;
}

// The cells before this one have no fault.
static CellFault judge_cell(const CellWay *way, int index) {
    Cell cell = way->cells[index];
    if (index == 0 && !cell_equals(cell, way->start)) return CELL_FAULT_START_MISSED;
    if (!grid_contains(way->grid, cell)) return CELL_FAULT_OUTSIDE;
    if (!grid_is_free(way->grid, cell)) return CELL_FAULT_BLOCKED;
    return index == 0 ? CELL_FAULT_NONE : judge_step(way, way->cells[index - 1], cell);
}

CellVerdict referee_judge_cells(const CellWay *way) {
    CellVerdict verdict = {CELL_FAULT_NONE};
    for (; verdict.index < way->count; verdict.index++) {
        verdict.fault = judge_cell(way, verdict.index);
        if (verdict.fault != CELL_FAULT_NONE) break;
    }
    WayMeasures measures = way_measure(way->grid, way->cells, verdict.index);
    verdict.length = measures.length;
    verdict.cost = measures.cost;
    if (verdict.fault != CELL_FAULT_NONE) return verdict;
    verdict.index = way->count - 1;
    if (!cell_equals(way->cells[verdict.index], way->goal)) verdict.fault = CELL_FAULT_GOAL_MISSED;
    return verdict;
}

const char *cell_fault_name(CellFault fault) {
    static const char *const names[] = {
        [CELL_FAULT_NONE] = "none",
        [CELL_FAULT_OUTSIDE] = "collision",
        [CELL_FAULT_BLOCKED] = "collision",
        [CELL_FAULT_JUMP] = "jump",
        [CELL_FAULT_DIAGONAL] = "diagonal",
        [CELL_FAULT_CORNER] = "corner",
        [CELL_FAULT_START_MISSED] = "start_missed",
        [CELL_FAULT_GOAL_MISSED] = "goal_missed",
    };
    return names[fault];
}

#define SAY(...) (void)snprintf(detail, CELL_FAULT_DETAIL_BYTES, __VA_ARGS__)

static void describe_step(const CellWay *way, CellVerdict verdict, char detail[CELL_FAULT_DETAIL_BYTES]) {
    Cell from = way->cells[verdict.index - 1], to = way->cells[verdict.index];
    bool is_between_two = !grid_is_free(way->grid, (Cell){to.column, from.row}) &&
                          !grid_is_free(way->grid, (Cell){from.column, to.row});
    const char *what = "cuts the corner of a blocked cell, which needs \"cut_corners\" in \"moves\"";
    if (is_between_two) what = "passes between two blocked cells, which needs \"squeeze\" in \"moves\"";
    if (verdict.fault == CELL_FAULT_DIAGONAL) what = "is diagonal, but \"moves\" allows only 4 neighbours";
    if (verdict.fault == CELL_FAULT_JUMP) what = "does not go to a neighbour. List every cell on the way";
    SAY("The step from [%d, %d] to [%d, %d] %s.", from.column, from.row, to.column, to.row, what);
}

void cell_fault_describe(const CellWay *way, CellVerdict verdict, char detail[CELL_FAULT_DETAIL_BYTES]) {
    const Grid *grid = way->grid;
    Cell cell = way->cells[verdict.index];
    switch (verdict.fault) {
    case CELL_FAULT_NONE:
        SAY("The way is valid.");
        break;
    case CELL_FAULT_OUTSIDE:
        SAY("Cell [%d, %d] lies outside the grid, whose cells go from [0, 0] to [%d, %d].", cell.column,
            cell.row, grid->columns - 1, grid->rows - 1);
        break;
    case CELL_FAULT_BLOCKED:
        SAY("Cell [%d, %d] is %s.", cell.column, cell.row,
            grid->cells[grid_index(grid, cell)] == CELL_UNKNOWN ? "unknown, which counts as blocked"
                                                                : "blocked");
        break;
    case CELL_FAULT_START_MISSED:
        SAY("The way begins in cell [%d, %d], but the start is [%d, %d].", cell.column, cell.row,
            way->start.column, way->start.row);
        break;
    case CELL_FAULT_GOAL_MISSED:
        SAY("The way ends in cell [%d, %d], but the goal is [%d, %d].", cell.column, cell.row,
            way->goal.column, way->goal.row);
        break;
    default:
        describe_step(way, verdict, detail);
    }
}
