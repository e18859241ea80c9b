// Curves that are adjusted to align the trailer, against Runge-Kutta.
#include "tests/support/suite.h"

#include "engine/planner/context.h"
#include "tests/engine/oracle.h"

enum { TRIES = 200 };

static VehicleState driven(const Vehicle *vehicle, VehicleState state, Path path) {
    for (int i = 0; i < path.count; i++) state = oracle_advance(vehicle, state, path.segments[i]);
    return state;
}

// Each target is where the direct curve ends, but for a trailer that is up to 6° off.
START_TEST(an_adjusted_curve_is_drivable_and_places_truck_and_trailer) {
    Vehicle vehicle = *vehicle_preset("trailer");
    vehicle.trailer.hitch_offset = _i - 1;
    Scene scene = scene_create(world_create_grid(20, 20, 5), vehicle.body);
    PlannerContext query = context_for_vehicle(&vehicle, scene.map, 1, test_arena(), (Stop){0});
    Random random = random_from_seed((uint64_t)_i);
    int adjusted = 0;
    for (int i = 0; i < TRIES; i++) {
        VehicleState from = {{40, 50, 0}, random_between(&random, -0.5, 0.5)};
        Pose pose = {60, random_between(&random, 40, 60), 0};
        pose.heading = random_between(&random, -1, 1);
        Curve direct, curve;
        vehicle.kind->connect(&vehicle, from.pose, pose, INFINITY, &direct, 1);
        VehicleState to = driven(&vehicle, from, curve_path(&direct));
        to.trailer_heading += random_between(&random, -0.1, 0.1);
        if (!vehicle.kind->adjust_curve(&query.validator, &query.random, from, to, curve_path(&direct),
                                        &curve))
            continue;

        VehicleState end = driven(&vehicle, from, curve_path(&curve));
        ck_assert_double_lt(vec_distance(pose_position(end.pose), pose_position(pose)), 1e-7);
        ck_assert_double_eq_tol(angle_wrap(end.pose.heading - pose.heading), 0, 1e-7);
        ck_assert_double_eq_tol(angle_wrap(end.trailer_heading - to.trailer_heading), 0, 2e-5);
        for (int n = 0; n < curve.count; n++)
            ck_assert_double_le(fabs(curve.segments[n].curvature) * vehicle.turning_radius, 1 + 1e-12);
        adjusted++;
    }
    ck_assert_int_gt(adjusted, TRIES / 4);
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_adjusted_curve_is_drivable_and_places_truck_and_trailer, 0, 3);
}
