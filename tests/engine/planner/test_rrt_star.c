// RRT* and informed RRT*, against the visibility graph, GEOS and their own traces.
#include "tests/support/suite.h"

#include "engine/planner/planner.h"
#include "engine/planner/sampling/informed_set.h"
#include "engine/planner/sampling/tree.h"
#include "tests/engine/oracle.h"

extern const Planner rrt_star_planner, informed_rrt_star_planner, visibility_graph_planner;
static const Planner *const stars[] = {&rrt_star_planner, &informed_rrt_star_planner};

// A wall from below and a wall from above, which a path from left to right must pass in an S.
static World *two_walls(void) {
    static const Vec vertices[] = {{30, 0},  {36, 0},  {36, 65},  {30, 60},
                                   {62, 40}, {68, 35}, {68, 100}, {62, 100}};
    World *world = world_create_polygons((Vec){100, 100}, 2, 8);
    memcpy(world->vertices, vertices, sizeof vertices);
    world->polygons[0] = (Polygon){world->vertices, 4};
    world->polygons[1] = (Polygon){world->vertices + 4, 4};
    return world;
}

static Problem between(Pose start, Pose goal) {
    return vehicle_problem((VehicleState){.pose = start}, (VehicleState){.pose = goal}, DEFAULT_TOLERANCE);
}

static Plan run(PlannerContext *context, const Planner *planner, const Problem *problem, int iterations) {
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &context->space);
    options.shortcuts = 0;
    if (iterations) options.max_expansions = iterations;
    return plan_path(context, problem, &options);
}

START_TEST(converges_on_the_visibility_graphs_length) {
    const Vehicle *disc = vehicle_preset("point");
    Scene scene = scene_create(_i < 2 ? two_walls() : random_world((uint64_t)_i / 2, 50), disc->body);
    Arena *arena = test_arena();
    Random random = random_from_seed(5);
    Problem problem;
    Plan shortest = {.status = PLAN_NO_PATH};
    while (shortest.status != PLAN_SOLVED || shortest.path.count < 5 || shortest.length < 25) {
        Pose start = random_pose(&random, scene.map->world);
        problem = between(start, random_pose(&random, scene.map->world));
        PlannerContext context = context_for_vehicle(disc, scene.map, 0, arena, (Stop){0});
        shortest = run(&context, &visibility_graph_planner, &problem, 0);
    }

    PlannerContext context = context_for_vehicle(disc, scene.map, 1, arena, (Stop){0});
    bool is_long_run = _i == 0; // its path turns sharply, where a node must fall in a very small area
    Plan plan = run(&context, stars[_i % 2], &problem, is_long_run ? 100000 : 10000);
    ck_assert_int_eq(plan.status, PLAN_SOLVED);
    ck_assert_double_ge(plan.length, shortest.length - 1e-4);
    ck_assert_double_le(plan.length, shortest.length * (is_long_run ? 1.005 : 1.015));

    const Progress *progress = context.progress;
    ck_assert_int_gt(context.progress_count, 2);
    for (int i = 1; i < context.progress_count; i++)
        ck_assert(progress[i].cost < progress[i - 1].cost &&
                  progress[i].expansions > progress[i - 1].expansions);
    ck_assert_double_eq_tol(progress[context.progress_count - 1].cost, plan.length, 1e-9);
    scene_destroy(scene);
}
END_TEST

static bool has_improved_five_times(void *context) {
    return ((PlannerContext *)context)->progress_count >= 5;
}

// The budget is time or memory. Either way, the answer is that of a search that was asked for no more.
START_TEST(a_budget_keeps_the_best_path) {
    const Vehicle *disc = vehicle_preset("point");
    Scene scene = scene_create(two_walls(), disc->body);
    Problem problem = between((Pose){12, 20, 0}, (Pose){85, 80, 0});
    bool is_time = _i < 2;
    Arena *arena = test_arena();
    Arena small = arena_from_memory(arena_alloc(arena, 1, 400000), 400000);
    PlannerContext context;
    context = is_time
                  ? context_for_vehicle(disc, scene.map, 1, arena, (Stop){has_improved_five_times, &context})
                  : context_for_vehicle(disc, scene.map, 1, &small, (Stop){0});
    Plan plan = run(&context, stars[_i % 2], &problem, 1000000);
    ck_assert(is_time ? context_poller(&context)->stopped : context.out_of_memory);
    ck_assert_int_eq(plan.status, PLAN_SOLVED);
    oracle_expect_solution(&scene, disc, &problem, plan.path);

    int last_gain = (int)context.progress[context.progress_count - 1].expansions;
    PlannerContext unhurried = context_for_vehicle(disc, scene.map, 1, arena, (Stop){0});
    ck_assert_double_eq_tol(plan.length, run(&unhurried, stars[_i % 2], &problem, last_gain).length, 1e-9);
    scene_destroy(scene);
}
END_TEST

// The way round the first wall fills a small part of the world.
START_TEST(informed_draws_shorten_a_path_sooner) {
    const Vehicle *disc = vehicle_preset("point");
    Scene scene = scene_create(two_walls(), disc->body);
    Problem problem = between((Pose){25, 55, 0}, (Pose){41, 55, 0});
    int informed_wins = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        double lengths[2];
        for (int i = 0; i < 2; i++) {
            PlannerContext context = context_for_vehicle(disc, scene.map, seed, test_arena(), (Stop){0});
            Plan plan = run(&context, stars[i], &problem, 600);
            ck_assert_int_eq(plan.status, PLAN_SOLVED);
            lengths[i] = plan.length;
        }
        informed_wins += lengths[1] < lengths[0];
    }
    ck_assert_int_ge(informed_wins, 9);
    scene_destroy(scene);
}
END_TEST

// The tree is built again from the trace. Each edge must lead from the parent to the node, and each rewiring
// must shorten the node's path.
START_TEST(every_edge_can_be_driven_and_every_rewiring_gains) {
    enum { ITERATIONS = 1200 };
    Vehicle vehicle = *vehicle_preset(_i / 2 == 0 ? "diff_drive" : "car");
    vehicle.forward_only = _i / 2 == 2;
    Scene scene = scene_create(two_walls(), vehicle.body);
    PlannerContext context = context_for_vehicle(&vehicle, scene.map, 1, test_arena(), (Stop){0});
    Trace trace;
    ck_assert(trace_create(&trace, &context.space, 20 * ITERATIONS, context.arena));
    context.trace = &trace;
    Problem problem = between((Pose){12, 20, 0}, (Pose){85, 80, 2});
    Plan plan = run(&context, stars[_i % 2], &problem, ITERATIONS);
    ck_assert_int_eq(plan.status, PLAN_SOLVED);
    oracle_expect_solution(&scene, &vehicle, &problem, plan.path);

    static struct {
        Pose pose;
        int parent;
        double length;
    } nodes[ITERATIONS + 2];
    int rewirings = 0, ellipses = 0;
    ck_assert(trace.count == trace.total);
    for (const TraceEvent *event = trace.events; event < trace.events + trace.count; event++) {
        ellipses += event->type == TRACE_ELLIPSE;
        if (event->type != TRACE_NODE && event->type != TRACE_REWIRE) continue;
        Pose pose = trace_event_state(&trace, event, event->state_count - 1).vehicle.pose;
        if (event->parent != NO_NODE) {
            Pose end = nodes[event->parent].pose;
            for (int i = 0; i < event->arcs.count; i++)
                end = oracle_segment_end(end, event->arcs.segments[i]);
            ck_assert_double_lt(pose_difference(end, pose), 1e-6);
        }
        if (event->type == TRACE_REWIRE) {
            double gain = -path_length(event->arcs);
            for (int n = event->node; n != 0; n = nodes[n].parent) gain += nodes[n].length;
            for (int n = event->parent; n != 0; n = nodes[n].parent) gain -= nodes[n].length;
            ck_assert_double_gt(gain, 0);
            rewirings++;
        }
        nodes[event->node].pose = pose;
        nodes[event->node].parent = event->parent;
        nodes[event->node].length = path_length(event->arcs);
    }
    ck_assert_int_gt(rewirings, 20);
    ck_assert_int_eq(ellipses > 0, _i % 2);
    scene_destroy(scene);
}
END_TEST

START_TEST(a_straight_path_ends_the_search) {
    const Vehicle *disc = vehicle_preset("point");
    Scene scene = scene_create(two_walls(), disc->body);
    PlannerContext context = context_for_vehicle(disc, scene.map, 1, test_arena(), (Stop){0});
    Problem problem = between((Pose){10, 10, 0}, (Pose){10, 10 + 5 * (_i >> 1), 0});
    Plan plan = run(&context, stars[_i % 2], &problem, 0);
    ck_assert(plan.status == PLAN_SOLVED && context.expansions == 0);
    ck_assert_double_eq_tol(plan.length, 5 * (_i >> 1), 1e-12);
    scene_destroy(scene);
}
END_TEST

START_TEST(costs_add_up_after_rewiring) {
    enum { NODES = 400 };
    PlannerContext context = {vehicle_space(vehicle_preset("point"), &(World){.size = {9, 9}}),
                              .arena = test_arena()};
    Random *random = &context.random;
    Tree tree = tree_create(&context, &(State){.values = {1, 1}});
    int parents[NODES] = {NO_NODE};
    double lengths[NODES] = {0};
    for (int step = 1; step < 5 * NODES; step++) {
        // A parent has a lower number than its child, so there is no cycle.
        int node = step < NODES ? step : 1 + random_below(random, NODES - 1);
        parents[node] = node - 1 - random_below(random, node < 9 ? node : 9);
        lengths[node] = random_between(random, 0, 1);
        Motion motion = {space_sample(&context.space, random), .length = lengths[node]};
        if (step < NODES) {
            ck_assert_int_eq(tree_add(&tree, parents[node], &motion), node);
        } else {
            tree_rewire(&tree, node, parents[node], &motion);
        }
        int asked = random_below(random, tree.count);
        double sum = 0;
        for (int n = asked; n != NO_NODE; n = parents[n]) sum += lengths[n];
        ck_assert_double_eq_tol(tree_node(&tree, asked)->cost, sum, 1e-9);
    }
}
END_TEST

// The informed set.

static double detour(const StateSpace *space, const Problem *problem, const State *state) {
    return space_shortest_motion(space, &problem->start, state).length +
           space_shortest_motion(space, state, &problem->goal).length;
}

// One of 8 bins, by the side of the start on the first two axes, and by whether the detour is short.
static int bin_of(const StateSpace *space, const Problem *problem, const State *state, double short_detour) {
    int bin = detour(space, problem, state) < short_detour;
    for (int i = 0; i < 2; i++) {
        double step = state->values[i] - problem->start.values[i];
        bin = 2 * bin + ((space->axes[i].wraps ? remainder(step, 2 * PI) : step) > 0);
    }
    return bin;
}

// Its draws fill the bins as do uniform states that happen to lie in the set.
START_TEST(informed_draws_are_uniform_in_the_set) {
    enum { DRAWS = 4000, BINS = 8 };
    World world = {.size = {40, 30}};
    Vehicle car = *vehicle_preset(_i == 0 ? "point" : "car");
    car.forward_only = _i == 2;
    Arm arm = {.link_count = _i - 1, .limits[2] = {true, -1, 2}};
    PlannerContext context = {_i < 3 ? vehicle_space(&car, &world) : arm_space(&arm, &world),
                              .arena = test_arena()};
    const StateSpace *space = &context.space;
    // The first joint's short way crosses ±π, and its long way is hardly longer.
    Problem problem = {.start.values = {1.7, 2, 0, 3, -1}, .goal.values = {-1.7, -2.5, 0.5, 2.5, -1}};
    if (_i < 3) problem = between((Pose){8, 4, 0.5}, (Pose){30, 14, 0});
    double least = detour(space, &problem, &problem.goal), cost = least * (_i == 3 ? 1.2 : 1.35);
    static InformedSet set;
    set = (InformedSet){&problem, .cost = INFINITY};
    informed_set_shrink(&set, &context, cost);
    ck_assert_int_ge(set.count, _i < 3 ? 1 : 2);

    int drawn[BINS] = {0}, expected[BINS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        State state;
        while (!informed_set_draw(&set, &context, &state)) continue;
        ck_assert(detour(space, &problem, &state) < cost + 1e-9);
        for (int axis = 0; axis < space->dimension; axis++)
            ck_assert(state.values[axis] >= space->axes[axis].low &&
                      state.values[axis] <= space->axes[axis].high);
        drawn[bin_of(space, &problem, &state, (least + 2 * cost) / 3)]++;
        do state = space_sample(space, &context.random);
        while (detour(space, &problem, &state) >= cost);
        expected[bin_of(space, &problem, &state, (least + 2 * cost) / 3)]++;
    }
    for (int i = 0; i < BINS; i++)
        ck_assert_double_le(abs(drawn[i] - expected[i]), 4 * sqrt(drawn[i] + expected[i]));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, converges_on_the_visibility_graphs_length, 0, 8);
    tcase_add_loop_test(tests, a_budget_keeps_the_best_path, 0, 4);
    tcase_add_test(tests, informed_draws_shorten_a_path_sooner);
    tcase_add_loop_test(tests, every_edge_can_be_driven_and_every_rewiring_gains, 0, 6);
    tcase_add_loop_test(tests, a_straight_path_ends_the_search, 0, 4);
    tcase_add_test(tests, costs_add_up_after_rewiring);
    tcase_add_loop_test(tests, informed_draws_are_uniform_in_the_set, 0, 7);
}
