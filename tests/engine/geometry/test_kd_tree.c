#include "tests/support/suite.h"

#include <stdlib.h>

#include "engine/geometry/kd_tree.h"
#include "engine/support/random.h"

enum { MOST_POINTS = 400, MOST_WANTED = 20 };

// Whole numbers give duplicates and ties.
static Vec random_position(Random *random, bool is_whole) {
    double x = random_between(random, 0, 10), y = random_between(random, 0, 10);
    return is_whole ? (Vec){floor(x), floor(y)} : (Vec){x, y};
}

static int by_distance_then_id(const void *a, const void *b) {
    const KdNeighbour *first = a, *second = b;
    int order = compare_doubles(&first->distance_squared, &second->distance_squared);
    return order ? order : first->id - second->id;
}

static int sort_those_within(const Vec *positions, int count, Vec centre, double radius,
                             KdNeighbour *sorted) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        Vec offset = vec_sub(positions[i], centre);
        if (vec_dot(offset, offset) <= radius * radius)
            sorted[found++] = (KdNeighbour){vec_dot(offset, offset), i};
    }
    qsort(sorted, (size_t)found, sizeof *sorted, by_distance_then_id);
    return found;
}

START_TEST(neighbours_match_brute_force) {
    Random random = random_from_seed(1);
    Vec positions[MOST_POINTS];
    KdPoint points[MOST_POINTS];
    for (int count = 0; count < MOST_POINTS; count += 1 + count / 8) {
        for (int i = 0; i < count; i++) points[i] = (KdPoint){positions[i] = random_position(&random, _i), i};
        KdTree tree = kd_tree_build(points, count);
        for (int wanted = 0; wanted <= MOST_WANTED; wanted++) {
            Vec centre = random_position(&random, _i);
            double radius = wanted % 3 ? random_below(&random, 6) : HUGE_VAL;
            KdNeighbour sorted[MOST_POINTS], nearest[MOST_WANTED];
            int within = sort_those_within(positions, count, centre, radius, sorted);
            int found = kd_tree_nearest(tree, centre, radius, wanted, nearest);
            ck_assert_int_eq(found, within < wanted ? within : wanted);
            for (int i = 0; i < found; i++) ck_assert_int_eq(nearest[i].id, sorted[i].id);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, neighbours_match_brute_force, 0, 2);
}
