// Ends each planner early, at many moments, by each of its budgets. A path that it had must be the answer.
#include "tests/engine/planner/rooms.h"

#include <stdlib.h>

#include "engine/planner/route/route.h"
#include "engine/planner/sampling/roadmap.h"

enum { SIDE = 40, MEMORY = 8 << 20, STEPS = 6 };

typedef struct Budget {
    int64_t polls, expansions;
    size_t bytes;
} Budget;

typedef struct Outcome {
    PlanStatus status;
    bool had_path; // the trace shows one
    Budget used;
} Outcome;

static bool has_no_polls_left(void *polls_left) {
    return --*(int64_t *)polls_left < 0;
}

static World *yard(void) {
    World *world = world_create_grid(SIDE, SIDE, 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        world->grid.cells[i] = i % SIDE == SIDE / 2 && i / SIDE > 16 ? CELL_BLOCKED : CELL_FREE;
    return world;
}

static Goal goal_at(const Planner *planner, int x, int y, bool any_heading) {
    if (planner->needs & ROBOT_ON_CELLS) return (Goal){.state.cell = {x, SIDE - y}};
    return (Goal){{.vehicle.pose = {x, y, 0}}, .any_heading = any_heading};
}

static bool is_at(const Trace *trace, const TraceEvent *event, const State *state, const Planner *planner) {
    State first = trace_event_state(trace, event, 0);
    return planner->needs & ROBOT_ON_CELLS ? cell_equals(first.cell, state->cell)
                                           : first.vehicle.pose.x == state->vehicle.pose.x;
}

static Outcome run(const Planner *planner, const Vehicle *vehicle, const CollisionMap *map, bool has_waypoint,
                   Budget budget) {
    Arena *whole = test_arena();
    Arena arena = arena_from_memory(arena_alloc(whole, 1, MEMORY), budget.bytes);
    int64_t polls_left = budget.polls;
    PlannerContext context = planner->needs & ROBOT_ON_CELLS
                                 ? context_for_cells(map->world, &map->world->grid, &arena, (Stop){0})
                                 : context_for_vehicle(vehicle, map, 1, &arena, (Stop){0});
    void *precomputed = planner->precomputation ? planner->precomputation->create(&context) : NULL;
    context.precomputed = precomputed;
    *context_poller(&context) = poller_of((Stop){has_no_polls_left, &polls_left});
    Trace trace;
    ck_assert(trace_create(&trace, &context.space, strcmp(planner->name, "prm") == 0 ? 30000 : 6000, whole));
    context.trace = &trace;
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &context.space);
    options.max_expansions = budget.expansions;

    Goal goals[] = {goal_at(planner, 30, 8, true), goal_at(planner, 30, 30, false)};
    Route route = {goal_at(planner, 8, 8, false).state, &goals[!has_waypoint], 1 + has_waypoint,
                   DEFAULT_TOLERANCE};
    Arrivals arrivals;
    Plan plan = plan_route(&context, &route, &options, &arrivals);
    Outcome outcome = {plan.status, false, {budget.polls - polls_left, context.expansions, arena.peak}};
    for (int i = 0; i < trace.count; i++) {
        // A leg's own path begins at the waypoint, so there is a whole route once there is one such path.
        const TraceEvent *event = &trace.events[i];
        bool is_last_leg = !has_waypoint || !is_at(&trace, event, &route.start, planner);
        outcome.had_path |= event->type == TRACE_PATH && is_last_leg;
    }
    roadmap_destroy(trace.roadmap);
    if (precomputed) planner->precomputation->destroy(precomputed);
    return outcome;
}

static void cut_short(const Planner *planner, bool has_waypoint) {
    const Vehicle *vehicle =
        vehicle_preset(planner->needs & (ROBOT_IS_POINT | ROBOT_STEERS_EXACTLY) ? "point" : "diff_drive");
    CollisionMap *map = map_for(yard(), vehicle);
    const Budget ample = {INT32_MAX, strstr(planner->name, "rrt_star") ? 200 : 20000, MEMORY};
    Outcome whole = run(planner, vehicle, map, has_waypoint, ample);
    ck_assert_msg(whole.status == PLAN_SOLVED && whole.had_path, "%s", planner->name);

    for (int i = 0; i < 3 * STEPS; i++) {
        // Most lie near the end, where a path is likely to be in hand.
        int step = i / 3 + 1;
        double rest = (double)step / (STEPS + 1), share = 1 - rest * rest;
        Budget budget = ample;
        if (i % 3 == 0) budget.polls = (int64_t)(share * (double)whole.used.polls);
        if (i % 3 == 1) budget.expansions = 1 + (int64_t)(share * (double)whole.used.expansions);
        if (i % 3 == 2 && planner->precomputation) continue;
        if (i % 3 == 2) budget.bytes = (size_t)(share * (double)whole.used.bytes);
        Outcome cut = run(planner, vehicle, map, has_waypoint, budget);
        ck_assert_msg(cut.status == PLAN_SOLVED || (!cut.had_path && cut.status >= PLAN_OUT_OF_EXPANSIONS),
                      "%s, step %d: %s", planner->name, i, plan_status_name(cut.status));
        ck_assert_int_le(cut.used.expansions, budget.expansions);
    }
    collision_map_destroy(map);
}

START_TEST(a_budget_never_throws_away_a_path) {
    for (const Planner *const *planner = planners; *planner; planner++) cut_short(*planner, _i);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_budget_never_throws_away_a_path, 0, 2);
}
