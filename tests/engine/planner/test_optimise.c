// The optimiser against paths whose best cost is known, and its quadratic program against small changes.
#include "tests/support/suite.h"

#include "engine/game/valet/lot.h"
#include "engine/planner/planner.h"
#include "engine/planner/smoothing/control_qp.h"
#include "engine/planner/smoothing/optimise.h"
#include "tests/engine/oracle.h"

enum { STAGES = 4, PER_STAGE = 3 };

// Fills in the states that the controls in `z` lead to.
static double objective(const ControlQp *qp, double z[STAGES][QP_VARIABLES]) {
    double sum = 0;
    for (int i = 0; i < STAGES; i++) {
        const QpStage *stage = &qp->stages[i];
        for (int k = 0; i + 1 < STAGES && k < QP_STATES; k++) {
            z[i + 1][k] = stage->defect[k];
            for (int j = 0; j < QP_VARIABLES; j++) z[i + 1][k] += stage->dynamics[k][j] * z[i][j];
        }
        for (int j = 0; j < QP_VARIABLES; j++)
            sum += (stage->gradient[j] + stage->weight[j] * z[i][j] / 2) * z[i][j];
        for (int k = 0; k < PER_STAGE; k++) {
            const QpConstraint *constraint = &qp->constraints[i * PER_STAGE + k];
            double value = constraint->value;
            for (int j = 0; j < QP_VARIABLES; j++) value += constraint->normal[j] * z[i][j];
            if (value < 0 || constraint->is_equality) sum += value * value / (2 * constraint->softness);
        }
    }
    return sum;
}

// The program is convex, so a point that no small change improves is the best of all.
START_TEST(no_change_of_a_control_improves_the_solution) {
    Random random = random_from_seed((uint64_t)_i);
    QpStage stages[STAGES] = {0};
    QpConstraint constraints[STAGES * PER_STAGE] = {0};
    for (int i = 0; i < STAGES; i++) {
        stages[i].constraint_count = PER_STAGE;
        for (int j = 0; j < QP_VARIABLES; j++) {
            stages[i].gradient[j] = random_between(&random, -1, 1);
            stages[i].weight[j] = random_between(&random, 0.1, 2);
            for (int k = 0; k < QP_STATES; k++) stages[i].dynamics[k][j] = random_between(&random, -1, 1);
            for (int k = 0; k < PER_STAGE; k++)
                constraints[i * PER_STAGE + k].normal[j] = random_between(&random, -1, 1);
        }
        for (int k = 0; k < QP_STATES; k++) stages[i].defect[k] = random_between(&random, -0.1, 0.1);
    }
    for (int i = 0; i < STAGES * PER_STAGE; i++) {
        constraints[i].value = random_between(&random, -0.1, 0.3);
        constraints[i].softness = 0.01;
        constraints[i].is_equality = i % 5 == 4;
    }
    ControlQp qp = {stages, constraints, STAGES, STAGES * PER_STAGE};
    control_qp_solve(&qp, 1e-12);

    double z[STAGES][QP_VARIABLES] = {0};
    for (int i = 0; i < STAGES; i++) {
        for (int j = QP_STATES; j < QP_VARIABLES; j++) z[i][j] = stages[i].z[j];
    }
    double least = objective(&qp, z);
    ck_assert_double_eq_tol(z[STAGES - 1][0], stages[STAGES - 1].z[0], 1e-6);
    for (int i = 0; i < STAGES * QP_CONTROLS * 2; i++) {
        double *control = &z[i / 4][QP_STATES + i / 2 % 2], change = i % 2 ? 1e-4 : -1e-4;
        *control += change;
        ck_assert_double_gt(objective(&qp, z), least);
        *control -= change;
    }
}
END_TEST

static Problem problem_of_path(const Vehicle *vehicle, VehicleState start, Path path) {
    return vehicle_problem(start, vehicle_drive(vehicle, start, path), DEFAULT_TOLERANCE);
}

START_TEST(a_needless_stretch_in_reverse_shrinks_to_nothing) {
    const Vehicle *trailer = vehicle_preset("trailer");
    Scene scene = scene_create(world_create_grid(100, 100, 1), trailer->body);
    PlannerContext context = context_for_vehicle(trailer, scene.map, 0, test_arena(), (Stop){0});
    Path path = {
        (Segment[]){{.length = 20}, {.length = -9}, {4, 0.1, 0}, {8, -0.1, 0}, {4, 0.1, 0}, {.length = 20}},
        6};
    Problem problem = problem_of_path(trailer, (VehicleState){{20, 50, 0}, 0}, path);
    ck_assert(optimise_path(&context, &problem, driving_costs(trailer), &path));
    ck_assert_int_eq(path_direction_changes(path), 0);
    ck_assert_double_eq_tol(path_length(path), problem.goal.vehicle.pose.x - 20, 0.5);
    scene_destroy(scene);
}
END_TEST

// No shortcut can improve a straight line.
START_TEST(a_straight_path_bends_away_from_a_wall_or_from_dear_cells) {
    const Vehicle *car = vehicle_preset("car");
    World *world = world_create_grid(100, 30, 1);
    for (int column = 0; _i == 1 && column < 100; column++) world_set_cost(world, (Cell){column, 28}, 3);
    Scene scene = scene_create(world, car->body);
    PlannerContext context = context_for_vehicle(car, scene.map, 0, test_arena(), (Stop){0});
    Costs costs = {.clearance = _i == 0 ? 1.5 : 0, .clearance_weight = 4};
    Path path = {&(Segment){.length = 80}, 1};
    Problem problem = problem_of_path(car, (VehicleState){{10, 1.75, 0}, 0}, path);
    CostModel model = cost_model_create(costs, &context.validator);
    ck_assert_double_gt(whole_motion_cost(&model, problem.start.vehicle, path), 200);
    ck_assert(optimise_path(&context, &problem, costs, &path));
    ck_assert_double_lt(whole_motion_cost(&model, problem.start.vehicle, path), 115);
    scene_destroy(scene);
}
END_TEST

static bool stops_after(void *polls_left) {
    return --*(int *)polls_left < 0;
}

START_TEST(a_stop_or_a_full_arena_leaves_a_valid_path_that_is_no_dearer) {
    const Vehicle *trailer = vehicle_preset("trailer");
    Scene scene = scene_create(generate_valet_lot(valet_lot_defaults(7), true), trailer->body);
    Problem problem = lot_problem(scene.map->world, trailer, SLOT_KERB);
    PlannerContext search = context_for_vehicle(trailer, scene.map, 0, test_arena(), (Stop){0});
    PlanOptions options = plan_default_options(&search.space);
    options.costs.clearance = 0.5 * _i;
    Plan raw = plan_search(&search, &problem, &options), smooth = raw;
    ck_assert_int_eq(raw.status, PLAN_SOLVED);
    plan_smooth(&search, &problem, &options, &smooth);
    ck_assert_double_lt(smooth.cost, raw.cost);

    for (int i = 0; i < 16; i++) {
        int polls_left = i % 2 ? 1 << (i / 2) : 1 << 30;
        size_t bytes = i % 2 ? 1 << 20 : (size_t)1000 << (i / 2);
        Arena arena = arena_from_memory(arena_alloc(search.arena, bytes, 1), bytes);
        PlannerContext context =
            context_for_vehicle(trailer, scene.map, 0, &arena, (Stop){stops_after, &polls_left});
        Plan plan = raw;
        plan_smooth(&context, &problem, &options, &plan);
        ck_assert_double_le(plan.cost, raw.cost + 1e-9);
        VehicleState end = vehicle_drive(trailer, problem.start.vehicle, plan.path);
        ck_assert_double_lt(vec_distance(pose_position(end.pose), pose_position(problem.goal.vehicle.pose)),
                            1e-7);
        ck_assert(problem_is_solved_at(&problem, trailer, end));
        ck_assert(validator_path_is_valid(&search.validator, problem.start.vehicle, plan.path));
    }
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_change_of_a_control_improves_the_solution, 0, 20);
    tcase_add_test(tests, a_needless_stretch_in_reverse_shrinks_to_nothing);
    tcase_add_loop_test(tests, a_straight_path_bends_away_from_a_wall_or_from_dear_cells, 0, 2);
    tcase_add_loop_test(tests, a_stop_or_a_full_arena_leaves_a_valid_path_that_is_no_dearer, 0, 2);
}
