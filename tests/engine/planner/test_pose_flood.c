// The proof that a vehicle is boxed in, against geometry whose answer is known and against another planner.
#include "tests/engine/planner/rooms.h"

#include "engine/planner/hybrid/pose_flood.h"

static FloodResult flood(const CollisionMap *map, const Vehicle *vehicle, Problem problem, Arena *arena) {
    PlannerContext context = context_for_vehicle(vehicle, map, 1, arena, (Stop){0});
    ck_assert(context_state_is_valid(&context, &problem.start) &&
              context_state_is_valid(&context, &problem.goal));
    size_t used = arena->used;
    FloodResult result =
        flood_poses(&context, (FloodQuery){problem.start.vehicle.pose, problem.goal.vehicle.pose,
                                           bounds_around((Vec){0, 0}, INFINITY), 150000});
    ck_assert_uint_eq(arena->used, used);
    return result;
}

static Pose random_frame(Random *random, int i) {
    double x = random_between(random, 19, 21), y = random_between(random, 19, 21);
    return (Pose){x, y, i % 3 ? random_between(random, -PI, PI) : 0};
}

// Two corridors, 3 m wide, meet at a right angle.
static const Bounds CORNER[] = {
    {{-1, -1}, {10, 0}}, {{-1, -1}, {0, 10}}, {{3, 3}, {10, 10}}, {{9, -1}, {10, 4}}, {{-1, 9}, {4, 10}}};

// The longest box of width w that gets round the corner is 2·(3·√2 - w) long.
static FloodResult flood_round_corner(double width, double extra_length, Pose frame, Arena *arena) {
    double length = 2 * (3 * sqrt(2) - width) + extra_length;
    Vehicle car = {&car_kind, body_box(length, width, 0.5), .turning_radius = 3};
    CollisionMap *map = map_for(world_of_walls(40, frame, CORNER, 5), &car);
    FloodResult result =
        flood(map, &car, problem_between((Pose){1, 1.5, 0}, (Pose){1.5, 8, -PI / 2}, frame), arena);
    collision_map_destroy(map);
    return result;
}

START_TEST(a_corner_is_closed_only_to_a_box_that_is_too_long) {
    Random random = random_from_seed(1);
    for (int i = 0; i < 12; i++) {
        double width = random_between(&random, 1.5, 2.1);
        Pose frame = random_frame(&random, i);
        ck_assert_int_ne(flood_round_corner(width, -1e-6, frame, test_arena()), FLOOD_CLOSED);
        ck_assert_int_eq(flood_round_corner(width, 0.3, frame, test_arena()), FLOOD_CLOSED);
    }
}
END_TEST

// Each of these is 1 m wide, with its margin.
static Vehicle vehicle_of_shape(int shape) {
    Vehicle vehicle = {&diff_drive_kind, .body = body_box(1.5, 1, 0.2)};
    if (shape == 1) vehicle.body = body_disc(0.5);
    if (shape == 2) vehicle.body = (Body){0.1, 0.9, 0.5, .is_disc = true};
    if (shape == 3) vehicle.body = body_box(1, 0.6, 0.5), vehicle.margin = 0.2;
    if (shape >= 4) {
        const Vec convex[] = {{-0.5, -0.5}, {0.7, -0.5}, {1.1, 0}, {0.7, 0.5}, {-0.5, 0.5}};
        const Vec concave[] = {{-0.5, -0.5}, {1.1, -0.5}, {0.7, 0}, {1.1, 0.5}, {-0.5, 0.5}};
        ck_assert_int_eq(outline_create(&vehicle.outline, shape == 4 ? convex : concave, 5).status,
                         OUTLINE_OK);
        vehicle.body = body_around(&vehicle.outline);
        vehicle.body.outline = NULL;
    }
    return vehicle;
}

enum { SHAPES = 6 };

static FloodResult flood_through_door(const Vehicle *vehicle, double door, Pose frame) {
    const Bounds walls[] = {{{-1, -1}, {3, 0}},
                            {{-1, 2}, {3, 3}},
                            {{-1, -1}, {0, 3}},
                            {{2.5, 0}, {3, 0.5}},
                            {{2.5, 0.5 + door}, {3, 2}}};
    CollisionMap *map = map_for(world_of_walls(40, frame, walls, 5), vehicle);
    FloodResult result =
        flood(map, vehicle, problem_between((Pose){1, 1, 0}, (Pose){6, 1, 0}, frame), test_arena());
    collision_map_destroy(map);
    return result;
}

START_TEST(a_door_is_closed_only_to_a_body_that_is_too_wide) {
    Random random = random_from_seed(2);
    Vehicle vehicle = vehicle_of_shape(_i);
    for (int i = 0; i < 4; i++) {
        Pose frame = random_frame(&random, i);
        ck_assert_int_ne(flood_through_door(&vehicle, 1, frame), FLOOD_CLOSED);
        ck_assert_int_eq(flood_through_door(&vehicle, 0.8, frame), FLOOD_CLOSED);
    }
}
END_TEST

// A row of posts across a world of 6 m, with gaps about as wide as the vehicle.
static World *random_fence(Random *random) {
    Bounds posts[5];
    double size = random_between(random, 0.15, 0.55);
    for (int i = 0; i < 5; i++) {
        double x = 1.2 * (i - 2) + random_between(random, -0.08, 0.08), y = random_between(random, -0.2, 0.2);
        posts[i] = bounds_around((Vec){x, y}, size / 2);
    }
    return world_of_walls(6, (Pose){3, 3, random_between(random, -0.15, 0.15)}, posts, 5);
}

// RRT-Connect shares no code with the flood. Its robot turns in place, so it gets almost everywhere.
START_TEST(no_path_is_found_where_the_flood_has_proved_that_there_is_none) {
    Vehicle vehicle = vehicle_of_shape(_i);
    int closed = 0, solved = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        Random random = random_from_seed(100 * (uint64_t)_i + seed);
        CollisionMap *map = map_for(random_fence(&random), &vehicle);
        PlannerContext context = context_for_vehicle(&vehicle, map, seed, test_arena(), (Stop){0});
        Problem problem = problem_between((Pose){3, 1, 0}, (Pose){3, 5, PI}, (Pose){0});
        PlanOptions options =
            planner_default_options(planner_named("rrt_connect"), PRESET_DEFAULT, &context.space);
        options.max_expansions = 3000;
        bool is_solved = plan_search(&context, &problem, &options).status == PLAN_SOLVED;
        bool is_closed = flood(map, &vehicle, problem, test_arena()) == FLOOD_CLOSED;
        ck_assert_msg(!(is_solved && is_closed), "seed %d", (int)seed);
        closed += is_closed;
        solved += is_solved;
        collision_map_destroy(map);
    }
    ck_assert_msg(closed >= 2 && solved >= 2, "%d closed, %d solved", closed, solved);
}
END_TEST

START_TEST(a_small_arena_proves_nothing) {
    for (size_t bytes = 16; bytes < 1 << 20; bytes *= 2) {
        Arena small = arena_from_memory(malloc(bytes), bytes);
        ck_assert_int_ne(flood_round_corner(1.8, -0.1, (Pose){20, 20, 0}, &small), FLOOD_CLOSED);
        arena_rewind(&small, 0);
        free(small.memory);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_corner_is_closed_only_to_a_box_that_is_too_long);
    tcase_add_loop_test(tests, a_door_is_closed_only_to_a_body_that_is_too_wide, 0, SHAPES);
    tcase_add_loop_test(tests, no_path_is_found_where_the_flood_has_proved_that_there_is_none, 0, SHAPES);
    tcase_add_test(tests, a_small_arena_proves_nothing);
}
