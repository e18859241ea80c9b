// The index of nearest states, against trying every state.
#include "tests/support/suite.h"

#include "engine/planner/sampling/nearest.h"

enum { STATES = 600 };

static double distance_of(const Vehicle *vehicle, Direction direction, const State *stored,
                          const State *asked) {
    return direction == TO_THE_STATE
               ? vehicle->kind->distance(vehicle, stored->vehicle.pose, asked->vehicle.pose)
               : vehicle->kind->distance(vehicle, asked->vehicle.pose, stored->vehicle.pose);
}

START_TEST(finds_the_nearest_in_both_directions) {
    Vehicle vehicle = *vehicle_preset(_i == 0 ? "point" : "firetruck");
    vehicle.forward_only = _i == 2;
    PlannerContext context = {vehicle_space(&vehicle, &(World){.size = {40, 30}}), .arena = test_arena()};
    static State states[STATES];
    NearestIndex index = {0};
    for (int count = 1; count <= STATES; count++) {
        // More equal states than a cell holds.
        states[count - 1] =
            count > 1 && count < 40 ? states[0] : space_sample(&context.space, &context.random);
        nearest_add(&index, &context, &states[count - 1], count - 1);

        State asked = space_sample(&context.space, &context.random);
        Direction direction = count % 2 ? TO_THE_STATE : FROM_THE_STATE;
        double least = INFINITY;
        for (int i = 0; i < count; i++)
            least = min_of(least, distance_of(&vehicle, direction, &states[i], &asked));
        int found = nearest_find(&index, &context, direction, &asked);
        ck_assert_double_eq_tol(distance_of(&vehicle, direction, &states[found], &asked), least, 1e-9);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, finds_the_nearest_in_both_directions, 0, 3);
}
