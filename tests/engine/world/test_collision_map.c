// The ways in which building a collision map can fail. The tests of the robots check the maps themselves.
#include "engine/world/collision_map.h"

#include "tests/support/suite.h"

// Every border between two cells is an edge, so it has about 2 × side² edges.
static World *chequerboard(int side) {
    World *world = world_create_grid(side, side, 1);
    for (int i = 0; i < side * side; i++)
        world->grid.cells[i] = (i / side + i % side) % 2 ? CELL_BLOCKED : CELL_FREE;
    return world;
}

static BuildStatus status_for(int side, Arena *scratch, Stop stop) {
    World *world = chequerboard(side);
    CollisionMap *map;
    BuildStatus status = collision_map_create(world, 1, scratch, stop, &map);
    ck_assert((map != NULL) == (status == BUILD_OK));
    collision_map_destroy(map);
    world_release(world);
    return status;
}

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(each_failure_has_its_own_status) {
    Arena small = arena_from_memory(arena_alloc(test_arena(), 64, 1), 64);
    ck_assert_int_eq(status_for(20, test_arena(), (Stop){0}), BUILD_OK);
    ck_assert_int_eq(status_for(20, &small, (Stop){0}), BUILD_OUT_OF_MEMORY);
    ck_assert_int_eq(status_for(20, test_arena(), (Stop){always, NULL}), BUILD_STOPPED);
    ck_assert_int_eq(status_for(1500, test_arena(), (Stop){0}), BUILD_TOO_LARGE);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_failure_has_its_own_status);
}
