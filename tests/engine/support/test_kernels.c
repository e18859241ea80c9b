// The AVX2 version of each kernel gives the same bits as its portable version.
#include "tests/support/suite.h"

#include <string.h>

#include "engine/geometry/reeds_shepp_kernel.h"
#include "engine/world/arc_kernels.h"
#include "tests/engine/oracle.h"

#define EXPECT_SAME_BITS(a, b) ck_assert_mem_eq(&(a), &(b), sizeof(a))

static Pose nearby_pose(Random *random, bool is_whole) {
    double x = random_between(random, -4, 4), y = random_between(random, -4, 4);
    double heading = random_between(random, -7, 7);
    return is_whole ? (Pose){round(x), round(y), round(heading) * PI / 2} : (Pose){x, y, heading};
}

START_TEST(reeds_shepp_versions_agree) {
    Random random = random_from_seed(1);
    for (int i = 0; i < 3000; i++) {
        Pose from = nearby_pose(&random, i % 2), to = nearby_pose(&random, i % 2);
        double radius = 1 + i % 3;
        ShapeLengths shapes[2][SHAPE_COUNT];
        int count = KERNEL(reeds_shepp_solve)(&from, &to, radius, shapes[0]);
        ck_assert_int_eq(reeds_shepp_solve_portable(&from, &to, radius, shapes[1]), count);
        int best = KERNEL(reeds_shepp_find_shortest)(shapes[0], count);
        ck_assert_int_eq(reeds_shepp_find_shortest_portable(shapes[1], count), best);
        double least = shapes[0][best / VERSION_COUNT].total[best % VERSION_COUNT];
        ck_assert(KERNEL(reeds_shepp_min_length)(&from, &to, radius) == least);
        ck_assert(reeds_shepp_min_length_portable(&from, &to, radius) == least);
        for (int n = 0; n < count * VERSION_COUNT; n++) {
            const ShapeLengths *a = &shapes[0][n / VERSION_COUNT], *b = &shapes[1][n / VERSION_COUNT];
            int v = n % VERSION_COUNT;
            ck_assert(a->total[v] == b->total[v]);
            ck_assert(a->total[v] == INFINITY || (a->first[v] == b->first[v] &&
                                                  a->middle[v] == b->middle[v] && a->last[v] == b->last[v]));
        }
    }
}
END_TEST

START_TEST(distance_field_versions_agree) {
    Scene scene = scene_create(random_world((uint64_t)_i, 50), body_disc(0.4));
    DistanceField fields[] = {scene.map->distance_field, scene.map->distance_field};
    size_t bytes = distance_field_bytes(fields);
    Arena *arena = test_arena();
    for (int i = 0; i < 2; i++) {
        fields[i].units = ARENA_ALLOC(arena, int8_t, bytes);
        for (size_t n = 0; n < bytes; n++) fields[i].units[n] = n % 3 ? 80 : -80;
    }
    KERNEL(distance_field_add_edges)(&fields[0], scene.map->edges.edges, scene.map->edges.count);
    distance_field_add_edges_portable(&fields[1], scene.map->edges.edges, scene.map->edges.count);
    ck_assert(memchr(fields[0].units, 7, bytes) && memcmp(fields[0].units, fields[1].units, bytes) == 0);
    scene_destroy(scene);
}
END_TEST

START_TEST(arc_filter_and_sweep_versions_agree) {
    Body body = _i < 2 ? body_box(5, 2, 1) : body_disc(1);
    Scene scene = scene_create(random_world((uint64_t)_i, 50), body);
    CollisionChecker checker = {.map = scene.map};
    Footprint footprint = footprint_of(body, scene.map);
    Random random = random_from_seed(2);
    int contacts = 0;
    for (int i = 0; i < 2000; i++) {
        Pose pose = random_pose(&random, scene.map->world);
        Arc arc = {.position = pose_position(pose), .facing = angle_direction(pose.heading)};
        if (i % 3 != 0) arc.length = random_between(&random, -9, 9);
        if (i % 3 != 1) arc.turn = random_between(&random, -1.5, 1.5);
        FilterResult a, b;
        KERNEL(arc_filter)(&checker, &footprint, &arc, &a);
        arc_filter_portable(&checker, &footprint, &arc, &b);
        ck_assert(a.surely_blocked == b.surely_blocked && a.is_uncertain == b.is_uncertain);
        EXPECT_SAME_BITS(a.bounds, b.bounds);

        Contact avx2 = {0}, portable = {0};
        EdgeCursor cursor = edges_near(&scene.map->edges, a.bounds, &checker.poller),
                   portable_cursor = cursor;
        contacts += KERNEL(arc_hits_edge)(&cursor, &body, &arc, &avx2);
        arc_hits_edge_portable(&portable_cursor, &body, &arc, &portable);
        ck_assert_ptr_eq(avx2.edge, portable.edge);
        EXPECT_SAME_BITS(avx2.fraction, portable.fraction);
    }
    ck_assert_int_gt(contacts, 100);
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    if (KERNEL(reeds_shepp_min_length) == reeds_shepp_min_length_portable) {
        printf("skipped: needs AVX2\n");
        return;
    }
    tcase_add_test(tests, reeds_shepp_versions_agree);
    tcase_add_loop_test(tests, distance_field_versions_agree, 0, 2);
    tcase_add_loop_test(tests, arc_filter_and_sweep_versions_agree, 0, 4);
}
