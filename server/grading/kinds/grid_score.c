#include "server/grading/kinds/grid_score.h"

#include <stdlib.h>

#include "server/grading/answer.h"
#include "server/grading/rubric.h"
#include "server/plans/cell_checking.h"
#include "server/plans/submission.h"

enum { COLLISION_FREE, MOVES, ENDS, COST, CRITERION_COUNT };

// In blocked cells. One that the way could have walked around is a graze. Any other counts as THROUGH.
enum { GRAZE = 1, THROUGH = 3 };

// A walk ends at this. It is more than THROUGH, because there are several ways to round a line to cells.
enum { SURELY_THROUGH = 2 * THROUGH };

// Gaps are filled in with straight lines. This bounds the work.
enum { MAX_SKIPPED_CELLS = 1000000 };

static int steps_apart(Cell a, Cell b) {
    int columns = abs(a.column - b.column), rows = abs(a.row - b.row);
    return columns > rows ? columns : rows;
}

static Cell on_line(Cell from, Cell to, int step) {
    double fraction = (double)step / steps_apart(from, to);
    return (Cell){from.column + (int)lround((to.column - from.column) * fraction),
                  from.row + (int)lround((to.row - from.row) * fraction)};
}

// Whether free cells lead from `before` to `after`, on the ring of eight around the blocked cell.
static bool can_walk_around(const Grid *grid, Cell before, Cell blocked, Cell after) {
    static const int ring[MOVE_COUNT] = {0, 4, 1, 5, 2, 6, 3, 7};
    for (int first = 0; first < MOVE_COUNT; first++) {
        Cell end = cell_neighbour(blocked, ring[first]);
        if (!cell_equals(end, before) && !cell_equals(end, after)) continue;
        for (int i = 1; i < MOVE_COUNT; i++) {
            Cell cell = cell_neighbour(blocked, ring[(first + i) % MOVE_COUNT]);
            if (!grid_is_free(grid, cell)) break;
            if (grid_is_free(grid, end) && (cell_equals(cell, before) || cell_equals(cell, after)))
                return true;
        }
    }
    return cell_equals(before, after);
}

// Follows a way, and counts its faults.
typedef struct Walk {
    const Grid *grid;
    Moves moves;
    Cell before, at;
    int blocked, cut_corners, wrong_steps, skipped;
} Walk;

static Walk walk_from(const Grid *grid, Moves moves, Cell start) {
    return (Walk){grid, moves, start, start, .blocked = grid_is_free(grid, start) ? 0 : THROUGH};
}

static void step_to(Walk *walk, Cell next) {
    const Grid *grid = walk->grid;
    if (!grid_is_free(grid, walk->at) && !can_walk_around(grid, walk->before, walk->at, next))
        walk->blocked += THROUGH - GRAZE;
    if (!grid_is_free(grid, next))
        walk->blocked += GRAZE;
    else if (walk->moves.neighbours == 4)
        walk->wrong_steps += step_is_diagonal(walk->at, next);
    else
        walk->cut_corners += !step_is_allowed(grid, walk->moves, walk->at, next);
    walk->before = walk->at;
    walk->at = next;
}

static void walk_to(Walk *walk, Cell to) {
    Cell from = walk->at;
    int steps = steps_apart(from, to);
    if (steps > 1) walk->skipped += steps - 1;
    if (walk->skipped > MAX_SKIPPED_CELLS) walk->blocked += THROUGH;
    for (int step = 1; step <= steps && walk->blocked < SURELY_THROUGH; step++)
        step_to(walk, on_line(from, to, step));
}

static GoalMiss goal_miss(Cell start, Cell end, Cell goal) {
    int whole = steps_apart(start, goal);
    return (GoalMiss){steps_apart(end, goal), .slight = whole < 20 ? 1 : 2, .whole = whole, .unit = "cells"};
}

Difficulty grid_difficulty(const Grid *grid, Cell start, Cell goal) {
    int columns = goal.column - start.column, rows = goal.row - start.row;
    int diagonals = abs(columns) < abs(rows) ? abs(columns) : abs(rows);
    Cell diagonal = {columns < 0 ? -diagonals : diagonals, rows < 0 ? -diagonals : diagonals};
    // The straight line, and the ways with one bend.
    const Cell bends[] = {start,
                          {start.column, goal.row},
                          {goal.column, start.row},
                          {start.column + diagonal.column, start.row + diagonal.row},
                          {goal.column - diagonal.column, goal.row - diagonal.row}};
    Difficulty difficulty = NEEDS_PLANNING;
    for (size_t i = 0; i < sizeof bends / sizeof *bends; i++) {
        Walk walk = walk_from(grid, DEFAULT_MOVES, start);
        walk_to(&walk, bends[i]);
        walk_to(&walk, goal);
        if (i == 0 && walk.blocked < THROUGH) return NEEDS_NO_PLANNING;
        // The walk has ended where it was surely through an obstacle. That must be far from the goal.
        GoalMiss miss = goal_miss(start, walk.at, goal);
        if (miss.left < goal_miss_severe(miss)) difficulty = BLOCKS_DIRECT_WAY;
    }
    return difficulty;
}

// Whether every cell is less than one cell away from the straight line.
static bool is_straight(const CellWay *way) {
    Vec line = {way->goal.column - way->start.column, way->goal.row - way->start.row};
    for (const Cell *cell = way->cells; cell < way->cells + way->count; cell++) {
        Vec offset = {cell->column - way->start.column, cell->row - way->start.row};
        if (fabs(vec_cross(line, offset)) >= vec_length(line)) return false;
    }
    return true;
}

// Returns the number of steps.
static int add_flaws(const CellWay *way, Rubric *rubric) {
    Walk walk = walk_from(way->grid, way->moves, way->cells[0]);
    int steps = 0;
    for (int i = 1; i < way->count && walk.blocked < THROUGH; i++) {
        steps += !cell_equals(walk.at, way->cells[i]);
        walk_to(&walk, way->cells[i]);
    }
    if (steps == 0 && walk.blocked == 0 && !rubric->is_valid)
        rubric_add_penalty(rubric, "The way does not move", 0);
    rubric_add_flaw(rubric, (Flaw){walk.blocked < THROUGH ? "The way enters a blocked cell"
                                                          : "The way goes through an obstacle",
                                   CRITERION(COLLISION_FREE), NULL, walk.blocked, GRAZE, THROUGH, 0});
    rubric_add_flaw(rubric, (Flaw){"The way cuts corners", CRITERION(COLLISION_FREE), NULL,
                                   walk.cut_corners > 0, 1, 1, 1});
    rubric_add_flaw(rubric, (Flaw){"The way skips cells, or makes steps that are not allowed",
                                   CRITERION(MOVES), "steps", walk.skipped + walk.wrong_steps, 1, 5, 0.5});
    if (is_straight(way)) rubric_add_no_planning(rubric);
    rubric_add_flaw(rubric, (Flaw){"The way begins away from the start", CRITERION(ENDS), "cells",
                                   steps_apart(way->cells[0], way->start), 1, 3, 0});
    rubric_add_goal_miss(rubric, CRITERION(ENDS),
                         goal_miss(way->start, way->cells[way->count - 1], way->goal));
    return steps;
}

static void add_search(const json_t *search, Rubric *rubric) {
    if (!search)
        rubric_add_penalty(rubric, "The answer has no \"search\" with the cells that were \"expanded\"", 0.5);
    else if (!json_is_true(json_object_get(search, "valid")))
        rubric_add_penalty(rubric, "The search is not the algorithm that was asked for", 0.6);
}

// A way that is not the best earns at most half of the credit for its cost, however small the difference.
static double efficiency_of(double cost, double best) {
    return cost <= best * (1 + 1e-9) ? 1 : best / cost / 2;
}

static bool mark(QueryContext *query, const PlanRequest *request, GridTask task, const json_t *reference,
                 Marks *marks) {
    CellWay way;
    if (!cell_way_read(request, &request->scene.world->grid, query->arena, &way, &query->error)) return false;
    json_t *verdict = verdict_parse(query);
    if (!verdict) return false;
    Rubric rubric = {CRITERION_COUNT,
                     {"collision_free", "moves", "ends", "cost"},
                     {30, 20, 30, 20},
                     .is_valid = referee_judge_cells(&way).fault == CELL_FAULT_NONE};
    int steps = add_flaws(&way, &rubric);
    double cost = task.counts_steps ? steps : json_number_value(json_object_get(verdict, "cost")),
           best = json_number_value(json_object_get(reference, task.counts_steps ? "steps" : "cost"));
    rubric.efficiency = efficiency_of(cost, best * task.bound);
    if (task.judges_search) add_search(json_object_get(verdict, "search"), &rubric);
    rubric_score(&rubric, verdict, marks);
    json_decref(verdict);
    return true;
}

bool grid_score(QueryContext *query, GridTask task, const json_t *reference, Marks *marks) {
    CheckResult result;
    bool is_marked = judge_check(query, &result) && mark(query, &result.plan_request, task, reference, marks);
    plan_request_free(&result.plan_request);
    return is_marked;
}
