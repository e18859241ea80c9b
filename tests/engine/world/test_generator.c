// Generated fields and parking lots.
#include "engine/world/generator.h"

#include <stdlib.h>

#include "tests/support/grid_plans.h"
#include "tests/support/suite.h"

// Adds the cells to an FNV-1a hash, and releases the world.
static uint64_t hash_into(uint64_t hash, World *world) {
    for (int i = 0; i < grid_cell_count(&world->grid); i++)
        hash = (hash ^ world->grid.cells[i]) * 0x100000001b3U;
    world_release(world);
    return hash;
}

// Users have stored seeds. If this fails, fix the generator: the expected numbers must never change.
START_TEST(seeds_keep_their_fields_for_ever) {
    uint64_t fields = hash_into(1, generate_wildfire_field(wildfire_field_defaults(3235666703U)));
    uint64_t lots = 1, dense = 1;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        fields = hash_into(fields, generate_wildfire_field(wildfire_field_defaults(seed)));
        lots = hash_into(lots, generate_valet_lot(valet_lot_defaults(seed << 42), seed % 2));
    }
    for (uint64_t seed = 0; seed < 20; seed++) { // so dense that they need several attempts
        dense = hash_into(dense, generate_wildfire_field((GeneratorOptions){seed, 60, 17, 2, 0.45}));
    }
    ck_assert_uint_eq(fields, 0xb7908d717a4b74eeU);
    ck_assert_uint_eq(lots, 0x0ef0ece67d345569U);
    ck_assert_uint_eq(dense, 0xed4121a4f3d462d2U);
}

static int blocked_in(const Grid *grid, Cell top_left, int columns, int rows) {
    int count = 0;
    for (int i = 0; i < columns * rows; i++) {
        count += !grid_is_free(grid, (Cell){top_left.column + i % columns, top_left.row + i / columns});
    }
    return count;
}

static void check_field(GeneratorOptions options) {
    World *world = generate_wildfire_field(options);
    const Grid *grid = &world->grid;
    ck_assert_int_eq(blocked_in(grid, (Cell){0, options.rows - 5}, 5, 5), 0);
    ck_assert_int_eq(blocked_in(grid, (Cell){options.columns - 3, 0}, 3, 3), 0);
    GridPlanner astar = grid_planner_create("grid_astar", world);
    Cell start = {0, options.rows - 1}, goal = {options.columns - 1, 0};
    ck_assert_int_eq(grid_planner_run(&astar, start, goal, test_arena()).status, PLAN_SOLVED);
    world_release(world);
}

START_TEST(the_starts_are_free_and_connected) {
    for (uint64_t seed = 0; seed < 200; seed++)
        check_field((GeneratorOptions){seed, 30, 20, 5, 0.0025 * (double)seed});
    check_field((GeneratorOptions){1, GENERATOR_MIN_SIDE, GENERATOR_MAX_SIDE, 5, GENERATOR_MAX_DENSITY});
    check_field((GeneratorOptions){1, GENERATOR_MAX_SIDE, GENERATOR_MAX_SIDE, 5, GENERATOR_MAX_DENSITY});
}

// The last piece adds up to three cells too many, and the cleared corners take a few away.
START_TEST(a_tenth_of_the_field_is_blocked) {
    int total = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        World *world = generate_wildfire_field(wildfire_field_defaults(seed));
        int blocked = blocked_in(&world->grid, (Cell){0, 0}, 50, 50);
        ck_assert(blocked >= 250 - 34 && blocked <= 253);
        total += blocked;
        world_release(world);
    }
    ck_assert_int_ge(total, 100 * 247);
}

// A shape as 4 × 4 bits, or 0 unless the field holds exactly four blocked cells within such a square.
static unsigned single_shape(const Grid *grid) {
    Cell corner = {grid->columns, grid->rows};
    for (int i = 0; i < grid_cell_count(grid); i++) {
        Cell cell = grid_cell(grid, i);
        if (grid->cells[i] && cell.column < corner.column) corner.column = cell.column;
        if (grid->cells[i] && cell.row < corner.row) corner.row = cell.row;
    }
    unsigned shape = 0;
    for (int bit = 0; bit < 16; bit++) {
        Cell cell = {corner.column + bit % 4, corner.row + bit / 4};
        if (grid_contains(grid, cell) && !grid_is_free(grid, cell)) shape |= 1U << bit;
    }
    return __builtin_popcount(shape) == 4 ? shape : 0;
}

START_TEST(all_nineteen_rotated_tetrominoes_occur) {
    static bool seen[1 << 16];
    int shapes = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        World *world = generate_wildfire_field((GeneratorOptions){seed, 20, 20, 5, 0.001});
        unsigned shape = single_shape(&world->grid);
        shapes += shape && !seen[shape];
        seen[shape] = true;
        world_release(world);
    }
    ck_assert_int_eq(shapes, 19);
}

START_TEST(a_lot_has_its_start_and_its_slot) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        bool for_trailer = seed % 2;
        World *world = generate_valet_lot(valet_lot_defaults(seed), for_trailer);
        const Grid *grid = &world->grid;
        ck_assert_double_eq(world->size.x, 36);
        ck_assert_int_eq(blocked_in(grid, (Cell){0, 0}, for_trailer ? 4 : 2, 1), 0);
        ck_assert_int_eq(blocked_in(grid, (Cell){6, 10}, 6, 1), 0);
        ck_assert_int_eq(blocked_in(grid, (Cell){6, 11}, 2, 1), for_trailer ? 0 : 2);
        ck_assert_int_eq(blocked_in(grid, (Cell){8, 11}, 2, 1), 0);
        ck_assert_int_eq(blocked_in(grid, (Cell){10, 11}, 2, 1), 2);
        world_release(world);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, seeds_keep_their_fields_for_ever);
    tcase_add_test(tests, the_starts_are_free_and_connected);
    tcase_add_test(tests, a_tenth_of_the_field_is_blocked);
    tcase_add_test(tests, all_nineteen_rotated_tetrominoes_occur);
    tcase_add_test(tests, a_lot_has_its_start_and_its_slot);
}
