#include "engine/referee/cell_referee.h"

#include <stdio.h>

// `from` is free, or is the same cell as `to`.
static CellFault judge_step(const Grid *grid, Moves moves, Cell from, Cell to) {
    if (!grid_contains(grid, to)) return CELL_FAULT_OUTSIDE;
    if (!grid_is_free(grid, to)) return CELL_FAULT_BLOCKED;
    if (abs(to.column - from.column) > 1 || abs(to.row - from.row) > 1) return CELL_FAULT_JUMP;
    if (step_is_allowed(grid, moves, from, to)) return CELL_FAULT_NONE;
    return moves.neighbours == 4 ? CELL_FAULT_DIAGONAL : CELL_FAULT_CORNER;
}

CellVerdict referee_judge_cells(const CellWay *way) {
    if (!cell_equals(way->cells[0], way->start)) return (CellVerdict){.fault = CELL_FAULT_START_MISSED};
    Cell reached = way->start;
    int passed = 0;
    for (int i = 0; i < way->count; i++) {
        CellFault fault = judge_step(way->grid, way->moves, reached, way->cells[i]);
        if (fault != CELL_FAULT_NONE) return (CellVerdict){fault, i, passed};
        reached = way->cells[i];
        while (passed < way->waypoints.count && cell_equals(reached, way->waypoints.items[passed].state.cell))
            passed++;
    }
    CellFault fault = passed < way->waypoints.count     ? CELL_FAULT_WAYPOINT_MISSED
                      : cell_equals(reached, way->goal) ? CELL_FAULT_NONE
                                                        : CELL_FAULT_GOAL_MISSED;
    return (CellVerdict){fault, way->count - 1, passed};
}

WayMeasures cell_way_measure(const CellWay *way, CellVerdict verdict) {
    bool has_only_good_steps = verdict.fault == CELL_FAULT_NONE || verdict.fault == CELL_FAULT_GOAL_MISSED ||
                               verdict.fault == CELL_FAULT_WAYPOINT_MISSED;
    return way_measure(way->grid, way->cells, has_only_good_steps ? way->count : verdict.index);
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
        [CELL_FAULT_WAYPOINT_MISSED] = "waypoint_missed",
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
    case CELL_FAULT_WAYPOINT_MISSED:
        cell = way->waypoints.items[verdict.waypoint].state.cell;
        SAY("The way does not pass waypoint %d, which is cell [%d, %d]%s.", verdict.waypoint, cell.column,
            cell.row, verdict.waypoint > 0 ? ", after the waypoint before it" : "");
        break;
    default:
        describe_step(way, verdict, detail);
    }
}
