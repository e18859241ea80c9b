// Standing and driving, for every shape of vehicle, against GEOS.
#include "tests/support/suite.h"

#include "engine/robot/motion_validator.h"
#include "engine/world/obstacle_distance.h"
#include "tests/engine/oracle.h"

enum { WORLDS = 4, SIDE = 60 };

static const Vehicle vehicles[] = {
    {&point_kind, .body = {1, 1, 1, .is_disc = true}},
    {&point_kind, .body = {0.01, 0.01, 0.01, .is_disc = true}},
    {&point_kind, .body = {4, 4, 4, .is_disc = true}},
    {&diff_drive_kind, .body = {0.35, 0.35, 0.285, .is_disc = false}},
    {&diff_drive_kind, .body = {1, 4, 1, .is_disc = false}},
    {&diff_drive_kind, .body = {0, 14, 0.1, .is_disc = false}},
    {&diff_drive_kind, .body = {0.2, 0.3, 4, .is_disc = false}},
    {&trailer_kind,
     {2, 3.4, 1, .is_disc = false},
     4.86,
     .trailer = {{2.25, 2.25, 1, .is_disc = false}, 5, 0, PI / 2}},
    {&trailer_kind,
     {0.5, 2, 0.5, .is_disc = false},
     2,
     .trailer = {{1, 1, 1.5, .is_disc = false}, 4, 1.5, 1}},
    {&trailer_kind, {1, 2, 1, .is_disc = false}, 3, .trailer = {{3, 1, 0.4, .is_disc = false}, 1.5, -0.5, 3}},
};

enum { VEHICLES = sizeof vehicles / sizeof *vehicles, RIGID_VEHICLES = 7 };

// A third of them are square to the grid.
static VehicleState random_state(Random *random, const Scene *scene) {
    Pose pose = random_pose(random, scene->map->world);
    if (random_below(random, 3) == 0) pose.heading = round(pose.heading) * PI / 2;
    return (VehicleState){pose, pose.heading + random_between(random, -1.2, 1.2)};
}

static Segment random_segment(Random *random, const Vehicle *vehicle) {
    double length = random_between(random, -25, 25), bend = random_between(random, -1, 1);
    switch (random_below(random, vehicle_trailer(vehicle) ? 3 : 5)) {
    case 0:
        return (Segment){.length = length};
    case 1:
        return (Segment){length, bend * pow(10, -random_between(random, 2, 16)), 0};
    case 2:
        return (Segment){length, bend / 3, 0};
    case 3:
        return (Segment){length / 20, bend * 10, 0};
    default:
        return (Segment){.turn = 7 * bend};
    }
}

static MotionValidator mover_without_filters(const Vehicle *vehicle, const Scene *scene, int skipped) {
    MotionValidator validator = motion_validator_create(vehicle, scene->map, COLLISION_OVERLAP);
    validator.checker.skips_free_filter = skipped & 1;
    validator.checker.skips_blocked_filter = skipped & 2;
    return validator;
}

START_TEST(standing_matches_geos_with_any_filters) {
    const Vehicle *vehicle = &vehicles[_i];
    Random random = random_from_seed((uint64_t)_i);
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        Scene scene = scene_create(random_world(seed, SIDE), vehicle->body);
        for (int i = 0; i < 200; i++) {
            VehicleState state = random_state(&random, &scene);
            bool is_free = oracle_room(&scene, vehicle, state) >= 0;
            for (int skipped = 0; skipped < 4; skipped++) {
                MotionValidator validator = mover_without_filters(vehicle, &scene, skipped);
                ck_assert_int_eq(validator_state_is_valid(&validator, state, NULL), is_free);
            }
        }
        scene_destroy(scene);
    }
}
END_TEST

// Returns the fraction that can be driven, on which every mix of filters must agree.
static double free_fraction(const Vehicle *vehicle, const Scene *scene, VehicleState start, Segment segment,
                            Contact *contact) {
    double fractions[4];
    for (int skipped = 0; skipped < 4; skipped++) {
        MotionValidator validator = mover_without_filters(vehicle, scene, skipped);
        bool met = validator_first_contact(&validator, start, segment, contact);
        fractions[skipped] = met ? contact->fraction : 1;
        Segment halves[] = {segment_part(segment, 0.3), segment_part(segment, 0.7)};
        ck_assert(validator_path_is_valid(&validator, start, (Path){halves, 2}) == !met &&
                  fabs(fractions[skipped] - fractions[0]) < 1e-9);
    }
    return fractions[0];
}

static void expect_trouble(const Vehicle *vehicle, const Scene *scene, VehicleState state, Contact contact) {
    if (contact.kind == CONTACT_JACKKNIFE) {
        ck_assert_double_eq_tol(fabs(vehicle_hitch_angle(vehicle, state)), vehicle->trailer.max_hitch_angle,
                                1e-6);
        return;
    }
    VehiclePart parts[VEHICLE_MAX_PARTS];
    vehicle->kind->parts(vehicle, state, parts);
    ck_assert_double_le(oracle_distance(scene, parts[contact.part].body, parts[contact.part].pose), 2e-6);
}

// Up to its first contact the way is free, and there the vehicle touches.
START_TEST(sweeps_match_geos_with_any_filters) {
    const Vehicle *vehicle = &vehicles[_i];
    Random random = random_from_seed((uint64_t)_i);
    int drives = 0, contacts = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        Scene scene = scene_create(random_world(seed, SIDE), vehicle->body);
        for (int i = 0; i < 100; i++) {
            VehicleState start = random_state(&random, &scene);
            if (oracle_room(&scene, vehicle, start) <= 0) continue;
            Segment segment = random_segment(&random, vehicle);
            Contact contact;
            double fraction = free_fraction(vehicle, &scene, start, segment, &contact);
            Segment back = segment_part(segment, -fraction * (1 - 1e-5));
            VehicleState end = oracle_advance(vehicle, start, segment_reversed(back));
            ck_assert_double_ge(oracle_least_room(&scene, vehicle, end, (Path){&back, 1}, 0.1), 0);
            end = oracle_advance(vehicle, start, segment_part(segment, fraction));
            if (fraction < 1) expect_trouble(vehicle, &scene, end, contact);
            drives++;
            contacts += fraction < 1;
        }
        scene_destroy(scene);
    }
    ck_assert(contacts > 20 && drives - contacts > 20);
}
END_TEST

START_TEST(slack_brings_a_contact_forward_by_no_more_than_itself) {
    const Vehicle *vehicle = &vehicles[_i];
    Random random = random_from_seed((uint64_t)_i);
    Scene scene = scene_create(random_world(1, SIDE), vehicle->body);
    MotionValidator exact = motion_validator_create(vehicle, scene.map, COLLISION_OVERLAP), rough = exact;
    rough.contact_tolerance = 0.1;
    int early = 0;
    for (int i = 0; i < 1000; i++) {
        VehicleState start = random_state(&random, &scene);
        if (!validator_state_is_valid(&exact, start, NULL)) continue;
        Segment segment = random_segment(&random, vehicle);
        Contact truth = {.fraction = 1}, contact = truth;
        ck_assert(validator_first_contact(&exact, start, segment, &truth) ==
                  validator_first_contact(&rough, start, segment, &contact));
        double metres = (truth.fraction - contact.fraction) * fabs(segment.length);
        ck_assert(metres > -1e-5 && metres < rough.contact_tolerance + 1e-5);
        early += metres > 1e-3;
    }
    ck_assert_int_gt(early, 20);
    scene_destroy(scene);
}
END_TEST

START_TEST(gaps_match_geos) {
    Body body = vehicles[_i].body;
    Random random = random_from_seed((uint64_t)_i);
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        Scene scene = scene_create(random_world(seed, SIDE), body);
        for (int i = 0; i < 200; i++) {
            Pose pose = random_state(&random, &scene).pose;
            double within = i % 2 ? 100 : 1,
                   gap =
                       obstacle_distance(&(CollisionChecker){.map = scene.map}, body, pose, within).distance;
            ck_assert_double_eq_tol(fmax(gap, 0), fmin(oracle_distance(&scene, body, pose), within), 1e-9);
            if (gap >= 0) continue;
            ck_assert(oracle_overlaps(&scene, body, pose, -gap - 1e-7));
            if (-gap < body_inner_radius(body) - 1e-6)
                ck_assert(!oracle_overlaps(&scene, body, pose, -gap + 1e-7));
        }
        scene_destroy(scene);
    }
}
END_TEST

// A corridor of 2 m, for a box and a disc that are just as wide, and then a hair wider.
START_TEST(touching_is_allowed_and_no_more) {
    World *world = world_create_grid(30, 4, 1);
    for (int column = 10; column < 20; column++)
        world->grid.cells[column] = world->grid.cells[3 * 30 + column] = CELL_BLOCKED;
    Scene scene = scene_create(world, body_disc(1));
    for (int i = 0; i < 4; i++) {
        double width = i < 2 ? 2 : 2 + 3 * COLLISION_OVERLAP;
        Vehicle vehicle = {&diff_drive_kind, .body = i % 2 ? body_disc(width / 2) : body_box(3, width, 1)};
        MotionValidator validator = motion_validator_create(&vehicle, scene.map, COLLISION_OVERLAP);
        Segment through = {.length = 22};
        ck_assert_int_eq(validator_state_is_valid(&validator, (VehicleState){.pose = {15, 2, PI}}, NULL),
                         i < 2);
        ck_assert_int_eq(
            validator_path_is_valid(&validator, (VehicleState){.pose = {4, 2, 0}}, (Path){&through, 1}),
            i < 2);
    }
    scene_destroy(scene);
}
END_TEST

START_TEST(the_trailer_follows_as_runge_kutta_says) {
    const Vehicle *vehicle = &vehicles[_i];
    Random random = random_from_seed((uint64_t)_i);
    for (int i = 0; i < 300; i++) {
        VehicleState start = {{1, 2, random_between(&random, -4, 4)}, random_between(&random, -4, 4)};
        Segment segment = random_segment(&random, vehicle);
        if (i % 10 == 0) segment.curvature = 1 / vehicle->trailer.hitch_to_axle; // the edge of a steady fold
        double difference = vehicle_advance(vehicle, start, segment).trailer_heading -
                            oracle_advance(vehicle, start, segment).trailer_heading;
        ck_assert_double_eq_tol(remainder(difference, 2 * PI), 0, 1e-9);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, standing_matches_geos_with_any_filters, 0, VEHICLES);
    tcase_add_loop_test(tests, sweeps_match_geos_with_any_filters, 0, VEHICLES);
    tcase_add_loop_test(tests, slack_brings_a_contact_forward_by_no_more_than_itself, RIGID_VEHICLES,
                        VEHICLES);
    tcase_add_loop_test(tests, gaps_match_geos, 0, RIGID_VEHICLES);
    tcase_add_test(tests, touching_is_allowed_and_no_more);
    tcase_add_loop_test(tests, the_trailer_follows_as_runge_kutta_says, RIGID_VEHICLES, VEHICLES);
}
