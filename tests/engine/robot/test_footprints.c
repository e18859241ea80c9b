// Margins, and round, off-centre and polygonal footprints, against GEOS.
#include "tests/support/suite.h"

#include "engine/planner/hybrid/obstacle_heuristic.h"
#include "engine/planner/planner.h"
#include "engine/referee/referee.h"
#include "tests/engine/oracle.h"

enum { WORLDS = 4, SIDE = 60 };

typedef enum Shape { BOX, OFF_CENTRE_DISC, FORK, FAR_TRIANGLE, STAR, TRUCK, SHAPES } Shape;

// Each shape without a margin, with a tiny one, and with one that is as large as the vehicle.
enum { CASES = 3 * SHAPES };

static Vehicle with_outline(Vehicle vehicle, const Vec *vertices, int count) {
    ck_assert_int_eq(outline_create(&vehicle.outline, vertices, count).status, OUTLINE_OK);
    vehicle.body = body_around(&vehicle.outline);
    return vehicle;
}

// Its pose lies between its prongs.
static Vehicle fork_of(Vehicle vehicle) {
    const Vec vertices[] = {{-2, -1.5}, {3, -1.5}, {3, -1.4}, {-1, -1.4},
                            {-1, 1},    {2, 1},    {2, 1.5},  {-2, 1.5}};
    return with_outline(vehicle, vertices, 8);
}

static Vehicle vehicle_of_shape(Shape shape, Random *random) {
    Vehicle vehicle = *vehicle_preset("diff_drive");
    if (shape == BOX) vehicle.body = body_box(4, 1.5, 0.5);
    if (shape == OFF_CENTRE_DISC) vehicle.body = (Body){0.3, 2.7, 1.5, .is_disc = true};
    if (shape == FORK) return fork_of(vehicle);
    if (shape == TRUCK) return fork_of(*vehicle_preset("trailer"));
    if (shape == FAR_TRIANGLE) return with_outline(vehicle, (Vec[]){{1, 1}, {1.5, 3}, {4, 1.5}}, 3);
    if (shape != STAR) return vehicle;
    Vec star[OUTLINE_MAX_VERTICES];
    int count = 5 + random_below(random, OUTLINE_MAX_VERTICES - 4);
    double way_round = random_below(random, 2) ? 2 * PI : -2 * PI;
    for (int i = 0; i < count; i++)
        star[i] = vec_scale(angle_direction(way_round * i / count), random_between(random, 0.5, 3));
    return with_outline(vehicle, star, count);
}

static Vehicle vehicle_of_case(int index, Random *random) {
    Vehicle vehicle = vehicle_of_shape((Shape)(index % SHAPES), random);
    vehicle.margin = (double[]){0, 1e-4, 1.3}[index / SHAPES];
    return vehicle;
}

static VehicleState random_state(Random *random, const Scene *scene) {
    Pose pose = random_pose(random, scene->map->world);
    if (random_below(random, 3) == 0) pose.heading = round(pose.heading) * PI / 2;
    return (VehicleState){pose, pose.heading + random_between(random, -0.3, 0.3)};
}

static Segment random_segment(Random *random, const Vehicle *vehicle) {
    double length = random_between(random, -15, 15), bend = random_between(random, -1, 1);
    if (vehicle_trailer(vehicle)) return (Segment){fabs(length), bend / 10, 0};
    const Segment segments[] = {{.length = length},
                                {length, bend * pow(10, -random_between(random, 2, 16)), 0},
                                {length, bend / 3, 0},
                                {length / 20, bend * 10, 0},
                                {.turn = 7 * bend}};
    return segments[random_below(random, 5)];
}

static MotionValidator validator_of(const Vehicle *vehicle, const Scene *scene, bool skips_filters) {
    MotionValidator validator = motion_validator_create(vehicle, scene->map, COLLISION_OVERLAP);
    validator.checker.skips_free_filter = validator.checker.skips_blocked_filter = skips_filters;
    return validator;
}

START_TEST(standing_matches_geos) {
    Random random = random_from_seed((uint64_t)_i);
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        Vehicle vehicle = vehicle_of_case(_i, &random);
        Scene scene = scene_create(random_world(seed, SIDE), vehicle_padded_body(&vehicle));
        for (int i = 0; i < 60; i++) {
            VehicleState state = random_state(&random, &scene);
            double distance = oracle_distance(&scene, vehicle_body(&vehicle), state.pose);
            bool is_free = oracle_room(&scene, &vehicle, state) >= vehicle.margin;
            for (int skips = 0; skips < 2; skips++) {
                MotionValidator validator = validator_of(&vehicle, &scene, skips);
                ck_assert_int_eq(validator_state_is_valid(&validator, state, NULL), is_free);
                ObstacleDistance ours =
                    obstacle_distance(&validator.checker, vehicle_body(&vehicle), state.pose, SIDE);
                ck_assert_double_eq_tol(fmax(ours.distance, 0), distance, 1e-9);
            }
        }
        scene_destroy(scene);
    }
}
END_TEST

// Up to its first contact the vehicle keeps its margin, and there it has just that much room.
START_TEST(sweeps_match_geos) {
    Random random = random_from_seed((uint64_t)_i);
    int drives = 0, contacts = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        Vehicle vehicle = vehicle_of_case(_i, &random);
        Scene scene = scene_create(random_world(seed, SIDE), vehicle_padded_body(&vehicle));
        MotionValidator filtered = validator_of(&vehicle, &scene, false),
                        exact = validator_of(&vehicle, &scene, true);
        while (drives < 12 * ((int)seed + 1)) {
            VehicleState start = random_state(&random, &scene);
            if (!validator_state_is_valid(&filtered, start, NULL)) continue;
            Segment segment = random_segment(&random, &vehicle);
            Contact contact, exact_contact;
            bool hits = validator_first_contact(&filtered, start, segment, &contact);
            ck_assert(validator_first_contact(&exact, start, segment, &exact_contact) == hits);
            ck_assert(validator_path_is_valid(&filtered, start, (Path){&segment, 1}) == !hits);
            if (hits) {
                ck_assert_double_eq_tol(contact.fraction, exact_contact.fraction, 1e-9);
                VehicleState end = oracle_advance(&vehicle, start, segment_part(segment, contact.fraction));
                ck_assert_double_eq_tol(fmax(oracle_room(&scene, &vehicle, end), 0), vehicle.margin, 2e-6);
                segment = segment_part(segment, contact.fraction * (1 - 1e-4));
            }
            Segment back = segment_reversed(segment);
            VehicleState end = oracle_advance(&vehicle, start, segment);
            ck_assert_double_ge(oracle_least_room(&scene, &vehicle, end, (Path){&back, 1}, 0.2),
                                fmax(vehicle.margin - 2e-6, 0));
            drives++;
            contacts += hits;
        }
        scene_destroy(scene);
    }
    ck_assert(contacts > 5 && drives - contacts > 5);
}
END_TEST

// The referee forgives a list of poses some overlap. It must never forgive more than the allowance.
START_TEST(a_shrunk_polygon_hides_no_deep_overlap) {
    const double allowance = 0.02;
    Random random = random_from_seed((uint64_t)_i);
    Vehicle vehicle = vehicle_of_shape((Shape)_i, &random);
    Scene scene = scene_create(random_world(1, SIDE), vehicle_body(&vehicle));
    MotionValidator validator = motion_validator_create(&vehicle, scene.map, allowance);
    for (int contacts = 0; contacts < 40;) {
        VehicleState start = random_state(&random, &scene);
        Segment segment = random_segment(&random, &vehicle);
        Contact contact;
        if (!validator_state_is_valid(&validator, start, NULL) ||
            !validator_first_contact(&validator, start, segment, &contact))
            continue;
        Pose end = oracle_segment_end(start.pose, segment_part(segment, contact.fraction));
        ck_assert(oracle_overlaps(&scene, vehicle_body(&vehicle), end, 1e-4));
        ck_assert(!oracle_overlaps(&scene, vehicle_body(&vehicle), end, 1.5 * allowance));
        contacts++;
    }
    scene_destroy(scene);
}
END_TEST

// A plan keeps its margin. Against a greater margin, the referee finds how much room it really has.
START_TEST(plans_keep_the_margin_and_the_referee_measures_it) {
    Random random = random_from_seed((uint64_t)_i);
    Vehicle vehicle = vehicle_of_shape((Shape)_i, &random);
    vehicle.margin = 0.4;
    Scene scene = scene_create(random_world((uint64_t)_i, 2 * SIDE), vehicle_padded_body(&vehicle));
    int solved = 0;
    for (int i = 0; i < 100 && solved < 2; i++) {
        Problem problem =
            vehicle_problem(random_state(&random, &scene), random_state(&random, &scene), DEFAULT_TOLERANCE);
        arena_rewind(test_arena(), 0);
        PlannerContext context = context_for_vehicle(&vehicle, scene.map, 0, test_arena(), (Stop){0});
        PlanOptions options = plan_default_options(&context.space);
        options.max_expansions = 2000;
        Plan plan = plan_path(&context, &problem, &options);
        if (plan.status != PLAN_SOLVED) continue;
        solved++;
        oracle_expect_solution(&scene, &vehicle, &problem, plan.path);

        double room = oracle_least_room(&scene, &vehicle, problem.start.vehicle, plan.path, 0.02);
        Vehicle wary = vehicle;
        wary.margin = room + 0.01;
        PathRequirements requirements =
            requirements_without_goal(&wary, scene.map, problem.start.vehicle, (Stop){0});
        Fault fault = referee_judge_segments(&requirements, plan.path).fault;
        ck_assert(fault.kind == FAULT_MARGIN && fault.limit == wary.margin);
        ck_assert_double_eq_tol(fault.size, room, 0.005 + room / 100);
    }
    ck_assert_int_eq(solved, 2);
    scene_destroy(scene);
}
END_TEST

// In open ground the steering function gives the shortest path. The heuristic's grid errs by a few spacings.
START_TEST(the_heuristic_is_a_lower_bound_for_a_footprint_far_from_its_pose) {
    Random random = random_from_seed((uint64_t)_i);
    Vehicle vehicle =
        with_outline(*vehicle_preset(_i ? "car" : "diff_drive"), (Vec[]){{3, 4}, {4, 4}, {3, 5}}, 3);
    Scene scene = scene_create(world_create_polygons((Vec){30, 30}, 0, 0), vehicle_body(&vehicle));
    PlannerContext context = context_for_vehicle(&vehicle, scene.map, 0, test_arena(), (Stop){0});
    Pose target = {15, 15, 1};
    ObstacleHeuristic heuristic;
    ck_assert(obstacle_heuristic_create(&heuristic, &context, target, target, FINEST_HEURISTIC_GRID));
    for (int i = 0; i < 200; i++) {
        Pose pose = {random_between(&random, 8, 22), random_between(&random, 8, 22),
                     random_between(&random, -PI, PI)};
        ck_assert_double_le(obstacle_heuristic_at(&heuristic, pose),
                            vehicle.kind->distance(&vehicle, pose, target) + 4 * heuristic.grid.spacing);
    }
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, standing_matches_geos, 0, CASES);
    tcase_add_loop_test(tests, sweeps_match_geos, 0, CASES);
    tcase_add_loop_test(tests, a_shrunk_polygon_hides_no_deep_overlap, FORK, TRUCK);
    tcase_add_loop_test(tests, plans_keep_the_margin_and_the_referee_measures_it, 0, SHAPES);
    tcase_add_loop_test(tests, the_heuristic_is_a_lower_bound_for_a_footprint_far_from_its_pose, 0, 2);
}
