// Rasterising polygons, compared with the geometry library GEOS.
#include "engine/world/raster.h"

#include <geos_c.h>

#include "engine/support/random.h"
#include "tests/support/suite.h"

enum { POLYGONS = 4, CORNERS = 7 };

// Concave stars, clockwise and counter-clockwise, that overlap each other and the wall. With `snapped`, their
// corners lie on corners of cells, so that many cells are only touched.
static World *random_stars(Random *random, bool snapped) {
    Vec size = {snapped ? 12 : random_between(random, 8, 12), snapped ? 9 : random_between(random, 8, 12)};
    World *world = world_create_polygons(size, POLYGONS, POLYGONS * CORNERS);
    world->origin = (Pose){3, -4, 1};
    for (int p = 0; p < POLYGONS; p++) {
        world->polygons[p] = (Polygon){world->vertices + p * CORNERS, CORNERS};
        Vec centre = {random_between(random, 0, size.x), random_between(random, 0, size.y)};
        for (int i = 0; i < CORNERS; i++) {
            Vec ray = angle_direction((p % 2 ? 2 : -2) * PI * i / CORNERS);
            Vec corner = vec_add(centre, vec_scale(ray, random_between(random, snapped ? 1.5 : 0.1, 4)));
            world->polygons[p].vertices[i] =
                snapped ? (Vec){round(2 * corner.x) / 2, round(2 * corner.y) / 2} : corner;
        }
    }
    return world;
}

static GEOSGeometry *shape_of(Polygon polygon) {
    GEOSCoordSequence *ring = GEOSCoordSeq_create((unsigned)polygon.count + 1, 2);
    for (int i = 0; i <= polygon.count; i++) {
        Vec corner = polygon.vertices[i % polygon.count];
        GEOSCoordSeq_setXY(ring, (unsigned)i, corner.x, corner.y);
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

static bool geos_blocks(const World *world, GEOSGeometry *const *shapes, Vec centre, double half) {
    Vec low = {centre.x - half, centre.y - half}, high = {centre.x + half, centre.y + half};
    GEOSGeometry *square = shape_of((Polygon){(Vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4});
    bool blocked = high.x > world->size.x || high.y > world->size.y;
    for (int p = 0; p < POLYGONS && !blocked; p++)
        blocked = GEOSIntersects(shapes[p], square) == 1 && GEOSTouches(shapes[p], square) == 0;
    GEOSGeom_destroy(square);
    return blocked;
}

START_TEST(blocks_the_cells_that_geos_finds_overlapped) {
    initGEOS(NULL, NULL);
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_from_seed(seed);
        World *world = random_stars(&random, seed % 2);
        double cell_size = seed % 2 ? 0.5 : random_between(&random, 0.3, 2);
        World *raster;
        ck_assert_int_eq(world_rasterise(world, cell_size, test_arena(), (Stop){0}, &raster), BUILD_OK);
        const Grid *grid = &raster->grid;
        ck_assert(grid->columns == ceil(world->size.x / cell_size) &&
                  grid->rows == ceil(world->size.y / cell_size));
        ck_assert(raster->origin.x == 3 && raster->origin.y == -4 && raster->origin.heading == 1);
        GEOSGeometry *shapes[POLYGONS];
        for (int p = 0; p < POLYGONS; p++) shapes[p] = shape_of(world->polygons[p]);
        for (int i = 0; i < grid_cell_count(grid); i++) {
            bool blocked = geos_blocks(world, shapes, grid_centre(grid, grid_cell(grid, i)), cell_size / 2);
            ck_assert_msg(grid->cells[i] == blocked, "seed %d, cell %d", (int)seed, i);
        }
        for (int p = 0; p < POLYGONS; p++) GEOSGeom_destroy(shapes[p]);
        world_release(raster);
        world_release(world);
    }
    finishGEOS();
}

static World *one_box(void) {
    World *world = world_create_polygons((Vec){1.1, 0.7}, 1, 4);
    world->polygons[0] = (Polygon){world->vertices, 4};
    for (int i = 0; i < 4; i++) world->vertices[i] = (Vec){i % 3 ? 0.7 : 0.3, i / 2 ? 0.6 : 0.3};
    return world;
}

START_TEST(rounding_does_not_block_a_cell_that_is_only_touched) {
    World *world = one_box(), *raster;
    ck_assert_int_eq(world_rasterise(world, 0.1, test_arena(), (Stop){0}, &raster), BUILD_OK);
    ck_assert(raster->grid.columns == 11 && raster->grid.rows == 7);
    for (int i = 0; i < 77; i++)
        ck_assert_int_eq(raster->grid.cells[i], i % 11 >= 3 && i % 11 < 7 && i / 11 >= 1 && i / 11 < 4);
    world_release(raster);
    world_release(world);
}

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(each_failure_has_its_own_status) {
    World *world = one_box();
    Arena small = arena_from_memory(arena_alloc(test_arena(), 64, 1), 64);
    World *raster;
    ck_assert_int_eq(world_rasterise(world, 0.1, &small, (Stop){0}, &raster), BUILD_OUT_OF_MEMORY);
    ck_assert_int_eq(world_rasterise(world, 1e-12, test_arena(), (Stop){0}, &raster), BUILD_TOO_LARGE);
    ck_assert_int_eq(world_rasterise(world, 0.1, test_arena(), (Stop){always, NULL}, &raster), BUILD_STOPPED);
    ck_assert_ptr_null(raster);
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, blocks_the_cells_that_geos_finds_overlapped);
    tcase_add_test(tests, rounding_does_not_block_a_cell_that_is_only_touched);
    tcase_add_test(tests, each_failure_has_its_own_status);
}
