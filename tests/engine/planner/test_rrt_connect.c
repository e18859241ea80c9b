// Paths are judged by GEOS for vehicles, and by small steps through plain formulas for arms.
#include "tests/support/suite.h"

#include "engine/planner/planner.h"
#include "engine/planner/smoothing/state_shortcut.h"
#include "tests/engine/oracle.h"

extern const Planner rrt_connect_planner;

static Plan plan_with(PlannerContext *context, const Problem *problem, int shortcuts) {
    PlanOptions options = planner_default_options(&rrt_connect_planner, PRESET_DEFAULT, &context->space);
    options.shortcuts = shortcuts;
    return plan_path(context, problem, &options);
}

static World *world_of_boxes(Vec size, const Bounds *boxes, int count) {
    World *world = world_create_polygons(size, count, 4 * count);
    for (int i = 0; i < count; i++) {
        Vec low = boxes[i].low, high = boxes[i].high, *corners = &world->vertices[4 * i];
        memcpy(corners, (Vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4 * sizeof(Vec));
        world->polygons[i] = (Polygon){corners, 4};
    }
    return world;
}

// Two walls make a zigzag, so both trees must grow.
START_TEST(vehicles_pass_two_walls) {
    Vehicle vehicle = *vehicle_preset((const char *[]){"point", "diff_drive", "car"}[_i % 3]);
    vehicle.forward_only = _i > 3;
    Bounds walls[] = {{{25, 0}, {27, 40}}, {{53, 20}, {55, 60}}};
    Scene scene = scene_create(world_of_boxes((Vec){80, 60}, walls, 2), vehicle.body);
    Problem problem = vehicle_problem((VehicleState){.pose = {12, 20, -1}},
                                      (VehicleState){.pose = {68, 40, -2}}, DEFAULT_TOLERANCE);
    for (uint64_t seed = 0; seed < 4; seed++) {
        PlannerContext context = context_for_vehicle(&vehicle, scene.map, seed, test_arena(), (Stop){0});
        Plan plan = plan_with(&context, &problem, seed % 2 ? SHORTCUT_ROUNDS_AUTOMATIC : 0);
        ck_assert_msg(plan.status == PLAN_SOLVED, "%s", plan.reason);
        oracle_expect_solution(&scene, &vehicle, &problem, plan.path);
    }
    scene_destroy(scene);
}

START_TEST(the_trace_tells_the_two_trees_apart) {
    const Vehicle *vehicle = vehicle_preset("point");
    Bounds wall = {{19, 0}, {21, 30}};
    Scene scene = scene_create(world_of_boxes((Vec){40, 30}, &wall, 1), vehicle->body);
    Problem problem = vehicle_problem((VehicleState){.pose = {5, 5, 0}}, (VehicleState){.pose = {35, 5, 0}},
                                      DEFAULT_TOLERANCE);
    PlannerContext context = context_for_vehicle(vehicle, scene.map, 1, test_arena(), (Stop){0});
    Trace trace;
    ck_assert(trace_create(&trace, &context.space, 2000, context.arena));
    context.trace = &trace;
    PlanOptions options = planner_default_options(&rrt_connect_planner, PRESET_DEFAULT, &context.space);
    options.max_expansions = 200;
    ck_assert_int_eq(plan_path(&context, &problem, &options).status, PLAN_OUT_OF_EXPANSIONS);
    ck_assert_int_eq(context.expansions, 200);

    int nodes[2] = {0, 0};
    for (const TraceEvent *event = trace.events; event < trace.events + trace.count; event++) {
        if (event->type != TRACE_NODE) continue;
        ck_assert_int_eq(trace_event_state(&trace, event, event->state_count - 1).values[0] > 20,
                         event->from_goal);
        nodes[event->from_goal]++;
    }
    ck_assert(nodes[0] > 20 && nodes[1] > 20);
    scene_destroy(scene);
}

static const Bounds POSTS[] = {{{4.7, 7.8}, {5.3, 8.4}}, {{4.7, 1.6}, {5.3, 2.2}}};

static Arm arm_of(int joints, bool is_limited) {
    Arm arm = {{5, 5}, joints, .width = 0.1};
    for (int i = 0; i < joints; i++) {
        arm.links[i] = 4.5 / joints;
        arm.limits[i] = (JointLimits){is_limited, -2.8, 2.8};
    }
    return arm;
}

static double turn_of(const Arm *arm, int joint, const State *from, const State *to) {
    double turn = to->values[joint] - from->values[joint];
    return arm->limits[joint].is_limited ? turn : remainder(turn, 2 * PI);
}

// The least distance from the posts of many points along the arm.
static double room_of(const Arm *arm, const State *from, const State *to, double fraction) {
    double room = INFINITY, heading = 0;
    Vec at = arm->base;
    for (int i = 0; i < arm->link_count; i++) {
        double angle = from->values[i] + fraction * turn_of(arm, i, from, to);
        if (arm->limits[i].is_limited && fabs(angle) > 2.8) return -1;
        heading += angle;
        Vec step = vec_scale((Vec){cos(heading), sin(heading)}, arm->links[i] / 10);
        for (int j = 0; j < 10; j++) {
            at = vec_add(at, step);
            for (const Bounds *post = POSTS; post < POSTS + 2; post++) {
                Vec nearest = {clamp(at.x, post->low.x, post->high.x),
                               clamp(at.y, post->low.y, post->high.y)};
                room = min_of(room, vec_length(vec_sub(at, nearest)) - arm->width / 2);
            }
        }
    }
    return room;
}

static void expect_arm_solution(const Arm *arm, const Problem *problem, const Plan *plan) {
    ck_assert_msg(plan->status == PLAN_SOLVED, "%s", plan->reason);
    size_t bytes = (size_t)arm->link_count * sizeof(double);
    ck_assert_mem_eq(plan->states, &problem->start, bytes);
    ck_assert_mem_eq(&plan->states[plan->state_count - 1], &problem->goal, bytes);
    double length = 0, room = INFINITY;
    for (const State *from = plan->states; from + 1 < plan->states + plan->state_count; from++) {
        double squared = 0;
        for (int i = 0; i < arm->link_count; i++) squared += pow(turn_of(arm, i, from, from + 1), 2);
        length += sqrt(squared);
        for (int i = 0; i <= 100; i++) room = min_of(room, room_of(arm, from, from + 1, i / 100.0));
    }
    ck_assert_double_ge(room, -COLLISION_OVERLAP);
    ck_assert_double_eq_tol(plan->length, length, 1e-9);
    ck_assert_double_eq(plan->cost, plan->length);
}

START_TEST(an_arm_folds_to_pass_a_post_and_shortcuts_shorten_its_path) {
    Arm arm = arm_of((int[]){2, 4, 7, 12}[_i / 2], _i % 2);
    Scene scene = scene_create(world_of_boxes((Vec){10, 10}, POSTS, 2), vehicle_preset("point")->body);
    Problem problem = {.start.values = {0.3}, .goal.values = {2.7}, DEFAULT_TOLERANCE};
    double raw_sum = 0, smooth_sum = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        PlannerContext context = context_for_arm(&arm, scene.map, seed, test_arena(), (Stop){0});
        Plan raw = plan_with(&context, &problem, 0), smooth = raw;
        shortcut_states(&context, &smooth, 0);
        ck_assert_ptr_eq(smooth.states, raw.states);
        shortcut_states(&context, &smooth, SHORTCUT_ROUNDS_AUTOMATIC);
        expect_arm_solution(&arm, &problem, &raw);
        expect_arm_solution(&arm, &problem, &smooth);
        ck_assert_double_le(smooth.length, raw.length + 1e-9);
        raw_sum += raw.length, smooth_sum += smooth.length;
    }
    ck_assert_double_lt(smooth_sum, 0.9 * raw_sum);
    scene_destroy(scene);
}

// The path winds across ±π, and repeats a state.
START_TEST(without_obstacles_shortcuts_leave_one_motion) {
    Arm arm = arm_of(2, false);
    Scene scene = scene_create(world_of_boxes((Vec){10, 10}, NULL, 0), vehicle_preset("point")->body);
    PlannerContext context = context_for_arm(&arm, scene.map, 1, test_arena(), (Stop){0});
    State states[] = {{{3, 0}}, {{-3, 1}}, {{-3, 1}}, {{2, -1}}, {{-2, 2}}, {{-3, 0}}};
    Plan plan = {.states = states, .state_count = 6};
    shortcut_states(&context, &plan, SHORTCUT_ROUNDS_AUTOMATIC);
    ck_assert_int_eq(plan.state_count, 2);
    ck_assert_double_eq_tol(plan.length, 2 * PI - 6, 1e-12);
    scene_destroy(scene);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, vehicles_pass_two_walls, 0, 6);
    tcase_add_test(tests, the_trace_tells_the_two_trees_apart);
    tcase_add_loop_test(tests, an_arm_folds_to_pass_a_post_and_shortcuts_shorten_its_path, 0, 8);
    tcase_add_test(tests, without_obstacles_shortcuts_leave_one_motion);
}
