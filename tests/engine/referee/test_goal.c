// The first arrival at a goal, against many small steps along the motion.
#include "tests/support/suite.h"

#include "engine/referee/goal.h"

enum { STEPS = 2000 };

static bool has_arrived(const Goal *goal, Tolerance tolerance, const Vehicle *vehicle, VehicleState state,
                        double slack) {
    VehicleState wanted = goal->state.vehicle;
    Pose pose = state.pose;
    double distance = hypot(pose.x + goal->ahead * cos(pose.heading) - wanted.pose.x,
                            pose.y + goal->ahead * sin(pose.heading) - wanted.pose.y);
    bool faces = fabs(remainder(pose.heading - wanted.pose.heading, 2 * PI)) <= tolerance.heading + slack &&
                 (!vehicle_trailer(vehicle) || fabs(remainder(state.trailer_heading - wanted.trailer_heading,
                                                              2 * PI)) <= tolerance.trailer_heading + slack);
    return distance <= tolerance.position + slack && (goal->any_heading || faces);
}

START_TEST(no_step_arrives_sooner) {
    const Vehicle *vehicle = vehicle_preset(_i ? "trailer" : "diff_drive");
    Random random = random_from_seed(1);
    int arrivals = 0;
    for (int trial = 0; trial < 300; trial++) {
        VehicleState from = {{3, -2, random_between(&random, -PI, PI)}, 0};
        from.trailer_heading = from.pose.heading + random_between(&random, -1, 1);
        Segment segment = {random_between(&random, -20, 20),
                           trial % 3 ? random_between(&random, -0.6, 0.6) : 0, 0};
        if (trial % 7 == 0 && !_i) segment = (Segment){.turn = segment.length / 2};
        Goal goal = {{.vehicle = vehicle_advance(vehicle, from,
                                                 segment_part(segment, random_between(&random, 0, 1.1)))},
                     trial % 2,
                     trial % 4 == 1 ? 0.4 : 0};
        for (int i = 0; i < 4; i++) goal.state.values[i] += random_between(&random, -0.4, 0.4);
        Tolerance tolerance = {0.4, 0.3, 0.25};

        WaypointCounter counter = {.waypoints = {&goal, 1}};
        waypoints_follow(&counter, tolerance, vehicle, from, segment, 0, 0, &(StopPoller){0});
        double first = goal_first_arrival(&goal, tolerance, vehicle, from, segment, &(StopPoller){0});
        ck_assert(counter.passed == (first != NO_ARRIVAL));
        arrivals += counter.passed;
        if (counter.passed)
            ck_assert(has_arrived(&goal, tolerance, vehicle,
                                  vehicle_advance(vehicle, from, segment_part(segment, first)), 1e-8));
        bool is_first = true, is_nearest = true;
        for (int step = 0; step <= STEPS && (double)step / STEPS < first; step++) {
            VehicleState state = vehicle_advance(vehicle, from, segment_part(segment, (double)step / STEPS));
            is_first &= !has_arrived(&goal, tolerance, vehicle, state, -1e-8);
            is_nearest &= goal_error(&goal, vehicle, state).position > counter.error.position - 1e-9;
        }
        ck_assert_msg(is_first && (counter.passed || is_nearest), "trial %d", trial);
    }
    ck_assert(arrivals > 60 && arrivals < 270);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_step_arrives_sooner, 0, 2);
}
