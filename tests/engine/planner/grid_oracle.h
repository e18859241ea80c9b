// Shortest ways on a small grid, by brute force.
#pragma once

#include <stdlib.h>

#include "tests/support/grid_plans.h"
#include "tests/support/suite.h"

enum { ORACLE_MAX_CELLS = 24 * 24 };

typedef struct GridQuery {
    Cell start, goal;
    bool ends_beside_goal;
} GridQuery;

// Infinite unless the step is allowed.
static inline double oracle_step_cost(const Grid *grid, Cell a, Cell b) {
    int across = abs(a.column - b.column), down = abs(a.row - b.row);
    if (across > 1 || down > 1 || across + down == 0) return INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        if (!grid_is_free(grid, (Cell){corner % 2 ? a.column : b.column, corner / 2 ? a.row : b.row}))
            return INFINITY;
    }
    return hypot(across, down) * grid->cell_size;
}

static inline bool arrives(GridQuery query, Cell cell) {
    double distance = hypot(cell.column - query.goal.column, cell.row - query.goal.row);
    return query.ends_beside_goal ? distance > 0 && distance < 2 : distance == 0;
}

static inline double dijkstra(const Grid *grid, GridQuery query) {
    double costs[ORACLE_MAX_CELLS];
    bool done[ORACLE_MAX_CELLS] = {0};
    for (int i = 0; i < ORACLE_MAX_CELLS; i++) costs[i] = i == grid_index(grid, query.start) ? 0 : INFINITY;
    for (;;) {
        int best = -1;
        for (int i = 0; i < grid_cell_count(grid); i++)
            best = !done[i] && (best < 0 || costs[i] < costs[best]) ? i : best;
        if (best < 0 || isinf(costs[best])) return INFINITY;
        Cell cell = grid_cell(grid, best);
        if (arrives(query, cell)) return costs[best];
        done[best] = true;
        for (int i = 0; i < 9; i++) {
            Cell next = {cell.column + i % 3 - 1, cell.row + i / 3 - 1};
            if (!grid_contains(grid, next)) continue;
            double *cost = &costs[grid_index(grid, next)];
            *cost = fmin(*cost, costs[best] + oracle_step_cost(grid, cell, next));
        }
    }
}

static inline void check_way(const Grid *grid, GridQuery query, Plan plan, double shortest) {
    double length = 0;
    for (int i = 1; i < plan.cell_count; i++)
        length += oracle_step_cost(grid, plan.cells[i - 1], plan.cells[i]);
    ck_assert(cell_equals(plan.cells[0], query.start) && arrives(query, plan.cells[plan.cell_count - 1]));
    ck_assert_double_eq_tol(length, shortest, 1e-9);
    ck_assert_double_eq_tol(plan.length, shortest, 1e-9);
}

static inline bool always(void *context) {
    (void)context;
    return true;
}

// The goal is walled off. The search must end after `expansions`, of which `second` is the second.
static inline void check_failures(GridPlanner *planner, GridQuery query, int expansions, Cell second) {
    Arena *arena = test_arena();
    Trace trace;
    StateSpace space = cell_space(planner->world);
    ck_assert(trace_create(&trace, &space, 2, arena));
    size_t before = arena->used;
    planner->trace = &trace;
    ck_assert_int_eq(grid_planner_run(planner, query.start, query.goal, arena).status, PLAN_NO_PATH);
    ck_assert(planner->expansions == expansions && trace.total == expansions && trace.count == 2);
    ck_assert(cell_equals(trace_event_state(&trace, &trace.events[0], 0).cell, query.start));
    ck_assert(cell_equals(trace_event_state(&trace, &trace.events[1], 0).cell, second));
    planner->trace = NULL;

    for (size_t bytes = 0, needed = arena->used - before; bytes < needed / 2; bytes += 1600) {
        Arena small = arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
        ck_assert_int_eq(grid_planner_run(planner, query.start, query.goal, &small).status,
                         PLAN_OUT_OF_MEMORY);
    }
    planner->options.max_expansions = 77;
    ck_assert_int_eq(grid_planner_run(planner, query.start, query.goal, test_arena()).status,
                     PLAN_OUT_OF_EXPANSIONS);
    ck_assert_int_eq(planner->expansions, 77);
    planner->stop.requested = always;
    ck_assert_int_eq(grid_planner_run(planner, query.start, query.goal, test_arena()).status, PLAN_STOPPED);
}
