// The obstacle heuristic against ways whose lengths are known.
#include "tests/engine/planner/rooms.h"

#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/hybrid/obstacle_heuristic.h"

static const Vehicle SMALL_CAR = {
    &car_kind, {.rear = 0.12, .front = 0.46, .half_width = 0.155}, .turning_radius = 0.76};

static double heuristic_of(const CollisionMap *map, const Vehicle *vehicle, Problem problem, int coarseness) {
    PlannerContext context = context_for_vehicle(vehicle, map, 1, test_arena(), (Stop){0});
    ObstacleHeuristic heuristic;
    Pose start = problem.start.vehicle.pose;
    ck_assert(obstacle_heuristic_create(&heuristic, &context, start, problem.goal.vehicle.pose, coarseness));
    return obstacle_heuristic_at(&heuristic, start);
}

// Three lanes of 30 m, joined at alternate ends, with walls of 1 cm. The way is about 84 m long.
static const Bounds LANES[] = {{{0, 0}, {30, 0.01}},    {{0, 2}, {28, 2.01}},   {{2, 4}, {30, 4.01}},
                               {{0, 6}, {30.01, 6.01}}, {{0, 0}, {0.01, 6.01}}, {{30, 0}, {30.01, 6.01}}};

START_TEST(thin_walls_hold_whatever_ground_lies_beside_them) {
    const double sides[] = {45, 160, 1000};
    Pose frame = {8, 8, _i < 3 ? 0 : 0.23};
    CollisionMap *map = map_for(world_of_walls(sides[_i % 3], frame, LANES, 6), &SMALL_CAR);
    Problem problem = problem_between((Pose){1, 1, 0}, (Pose){29, 5, 0}, frame);
    for (int coarseness = 1; coarseness <= 4; coarseness++)
        ck_assert_double_eq_tol(heuristic_of(map, &SMALL_CAR, problem, coarseness), 84, 5);

    PlannerContext context = context_for_vehicle(&SMALL_CAR, map, 1, test_arena(), (Stop){0});
    PlanOptions options = planner_default_options(&hybrid_astar_planner, PRESET_DEFAULT, &context.space);
    ck_assert_int_eq(plan_search(&context, &problem, &options).status, PLAN_SOLVED);
    ck_assert_int_lt(context.expansions, 2500);
    collision_map_destroy(map);
}
END_TEST

// The straight way is through the wall, so the heuristic must close links, but none of those in the door.
START_TEST(a_door_that_the_disc_just_fits_stays_open) {
    Random random = random_from_seed(5);
    const Vehicle disc = {&point_kind, .body = body_disc(0.2)};
    for (int i = 0; i < 40; i++) {
        double door = random_between(&random, 18, 19);
        const Bounds walls[] = {{{0, 0}, {20, 0.01}}, {{0, 2}, {door, 2.01}}, {{door + 0.401, 2}, {20, 2.01}},
                                {{0, 4}, {20, 4.01}}, {{0, 0}, {0.01, 4}},    {{20, 0}, {20.01, 4.01}}};
        Pose frame = {25, 25, i % 2 ? random_between(&random, -PI, PI) : 0};
        CollisionMap *map = map_for(world_of_walls(50, frame, walls, 6), &disc);
        Problem problem = problem_between((Pose){1, 1, 0}, (Pose){1, 3, 0}, frame);
        ck_assert_double_eq_tol(heuristic_of(map, &disc, problem, 1 + i / 2 % 4), 2 * door, 4);
        collision_map_destroy(map);
    }
}
END_TEST

// A band of dear cells, 10 m wide, leaves a gap of 10 m at one side of the world.
START_TEST(dear_cells_are_crossed_or_avoided) {
    const Vehicle disc = {&point_kind, .body = body_disc(0.3)};
    const double costs[] = {1.5, 3, 20, WORLD_MAX_COST};
    World *world = world_create_grid(50, 50, 1);
    for (int row = 10; row < 50; row++) {
        for (int column = 20; column < 30; column++)
            ck_assert(world_set_cost(world, (Cell){column, row}, costs[_i]));
    }
    CollisionMap *map = map_for(world, &disc);
    Problem problem = problem_between((Pose){5, 5, 0}, (Pose){45, 5, 0}, (Pose){0});
    double cheapest = min_of(30 + 10 * costs[_i], 10 + 2 * hypot(15, 35));
    for (int coarseness = 1; coarseness <= 3; coarseness++)
        ck_assert_double_eq_tol(heuristic_of(map, &disc, problem, coarseness), cheapest, 0.07 * cheapest);
    collision_map_destroy(map);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, thin_walls_hold_whatever_ground_lies_beside_them, 0, 6);
    tcase_add_test(tests, a_door_that_the_disc_just_fits_stays_open);
    tcase_add_loop_test(tests, dear_cells_are_crossed_or_avoided, 0, 4);
}
