// The index of nearest states, against trying every state.
#include "tests/support/suite.h"

#include "engine/planner/sampling/nearest_kernel.h"

enum { STATES = 1200, MOST_K = 20, VEHICLES = 3 };

static double distance_of(const StateSpace *space, Direction direction, const State *stored,
                          const State *asked) {
    const Vehicle *vehicle = space->vehicle;
    if (vehicle) {
        return direction == TO_THE_STATE
                   ? vehicle->kind->distance(vehicle, stored->vehicle.pose, asked->vehicle.pose)
                   : vehicle->kind->distance(vehicle, asked->vehicle.pose, stored->vehicle.pose);
    }
    double sum = 0;
    for (int i = 0; i < space->dimension; i++) {
        double gap = stored->values[i] - asked->values[i];
        sum += pow(space->axes[i].wraps ? remainder(gap, 2 * PI) : gap, 2);
    }
    return sqrt(sum);
}

// A point, a car and a car that cannot reverse. Then joints, of which every third has limits.
static StateSpace space_number(int number) {
    static const World world = {.size = {40, 30}};
    static Vehicle vehicle;
    vehicle = *vehicle_preset(number == 0 ? "point" : "firetruck");
    vehicle.forward_only = number == 2;
    if (number < VEHICLES) return vehicle_space(&vehicle, &world);
    StateSpace space = {.abilities = ROBOT_HAS_JOINTS,
                        .dimension = (int[]){1, 2, 7, 9, 20}[number - VEHICLES]};
    for (int i = 0; i < space.dimension; i++)
        space.axes[i] = i % 3 == 2 ? (Axis){-5, 4, false, 1} : (Axis){-PI, PI, true, 1};
    return space;
}

// Its angles lie up to a turn outside their bounds.
static State draw(PlannerContext *context) {
    State state = space_sample(&context->space, &context->random);
    for (int i = 0; i < context->space.dimension; i++) {
        if (context->space.axes[i].wraps) state.values[i] += 2 * PI * (random_below(&context->random, 3) - 1);
    }
    return state;
}

START_TEST(finds_the_k_nearest_in_both_directions) {
    PlannerContext context = {space_number(_i), .arena = test_arena()};
    const StateSpace *space = &context.space;
    static State states[STATES];
    NearestIndex index = {0};
    int misses = 0;
    for (int count = 1; count <= STATES; count++) {
        // More equal states than a cell holds.
        states[count - 1] = count > 1 && count < 100 ? states[0] : draw(&context);
        nearest_add(&index, &context, &states[count - 1], count - 1);
        if (count > 3 && count % 11) continue;

        State asked = count % 5 ? draw(&context) : states[count - 1];
        Direction direction = count % 2 ? TO_THE_STATE : FROM_THE_STATE;
        static double sorted[STATES];
        for (int i = 0; i < count; i++) sorted[i] = distance_of(space, direction, &states[i], &asked);
        qsort(sorted, (size_t)count, sizeof *sorted, compare_doubles);
        int nearest = nearest_find(&index, &context, direction, &asked);
        double distance = distance_of(space, direction, &states[nearest], &asked);
        ck_assert_double_le(distance, ROUGH_FACTOR * sorted[0] + 1e-4);
        misses += distance > sorted[0] + 1e-4;

        int k = 1 + random_below(&context.random, MOST_K), expected = 0;
        double radius = count % 3 ? INFINITY : sorted[count / 200] + 0.01;
        while (expected < k && expected < count && sorted[expected] < radius) expected++;
        Neighbour found[MOST_K];
        ck_assert_int_eq(nearest_find_k(&index, &context, direction, &asked, k, radius, found), expected);
        for (int i = 0; i < expected; i++) {
            ck_assert_double_eq_tol(found[i].distance, sorted[i], 1e-4);
            ck_assert_double_eq_tol(distance_of(space, direction, &states[found[i].id], &asked), sorted[i],
                                    1e-4);
            for (int j = 0; j < i; j++) ck_assert(found[i].id != found[j].id);
        }
    }
    if (_i == 0) ck_assert_int_le(misses, 1); // in the plane it is almost always the nearest
}
END_TEST

START_TEST(kernel_versions_agree) {
    PlannerContext context = {space_number(_i), .arena = test_arena()};
    NearestIndex index = {0};
    for (int i = 0; i < STATES; i++) {
        State state = draw(&context);
        nearest_add(&index, &context, &state, i);
    }
    for (int round = 0; round < 20; round++) {
        State asked = draw(&context);
        Neighbour found[2][MOST_K];
        NearestSearch searches[2];
        for (int i = 0; i < 2; i++)
            nearest_search_begin(&searches[i], &context, TO_THE_STATE, &asked, MOST_K, INFINITY, found[i]);
        KERNEL(nearest_search)(&searches[0], index.root);
        nearest_search_portable(&searches[1], index.root);
        for (int i = 0; i < MOST_K; i++)
            ck_assert(found[0][i].id == found[1][i].id && found[0][i].distance == found[1][i].distance);
    }
}
END_TEST

// A limit just above a pair's distance must not rule the pair out, however near the two are.
START_TEST(a_cars_bounds_rule_out_only_farther_states) {
    StateSpace space = space_number(_i);
    ck_assert_ptr_nonnull(space.kind);
    Random random = random_from_seed(3);
    for (int i = 0; i < 20000; i++) {
        State a = space_sample(&space, &random), b = a;
        double scale = random_between(&random, 0, 1), found;
        for (int axis = 0; axis < 3; axis++)
            b.values[axis] += scale * scale * random_between(&random, -1, 1) * (axis < 2 ? 20 : 3);
        double length = space_shortest_motion(&space, &a, &b).length;
        space.kind->distances(&space, a.values, 1, TO_THE_STATE, &b, length + 1e-3, &found);
        ck_assert(fabs(found - length) < 1e-3);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_cars_bounds_rule_out_only_farther_states, 1, VEHICLES);
    tcase_add_loop_test(tests, finds_the_k_nearest_in_both_directions, 0, VEHICLES + 5);
    tcase_add_loop_test(tests, kernel_versions_agree, 0, VEHICLES + 5);
}
