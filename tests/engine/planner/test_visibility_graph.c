// The shortest path lies between two brute-force answers, in which each corner's circle is a polygon: one
// inside the circle, and one around it.
#include "tests/support/suite.h"

#include "engine/planner/planner.h"

extern const Planner visibility_graph_planner;

enum { SIDES = 24, MAX_EDGES = 256, MAX_POINTS = 2 + SIDES * MAX_EDGES };

typedef struct Outlines {
    Edge edges[MAX_EDGES];
    int count;
} Outlines;

static void add_outline(Outlines *outlines, const Vec *vertices, int count) {
    for (int i = 0; i < count; i++)
        outlines->edges[outlines->count++] = (Edge){vertices[i], vertices[(i + 1) % count], 0};
}

static void add_box(Outlines *outlines, Vec low, Vec high) {
    add_outline(outlines, (Vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
}

static Outlines outlines_of(const World *world) {
    Outlines outlines = {.count = 0};
    for (int i = 0; i < world->polygon_count; i++)
        add_outline(&outlines, world->polygons[i].vertices, world->polygons[i].count);
    const Grid *grid = &world->grid;
    for (int i = 0; i < grid_cell_count(grid); i++) {
        Vec centre = grid_centre(grid, grid_cell(grid, i)), half = {grid->cell_size / 2, grid->cell_size / 2};
        if (grid->cells[i]) add_box(&outlines, vec_sub(centre, half), vec_add(centre, half));
    }
    add_box(&outlines, (Vec){0, 0}, world->size);
    return outlines;
}

static bool straddles(Vec a, Vec b, Vec c, Vec d) {
    return vec_cross(vec_sub(b, a), vec_sub(c, a)) * vec_cross(vec_sub(b, a), vec_sub(d, a)) < 0;
}

// Whether the line from a to b keeps the clearance, given that a does.
static bool is_clear(const Outlines *outlines, Vec a, Vec b, double clearance) {
    for (const Edge *e = outlines->edges; e < outlines->edges + outlines->count; e++) {
        if ((straddles(a, b, e->from, e->to) && straddles(e->from, e->to, a, b)) ||
            distance_to_line_segment(e->from, a, b) < clearance - 1e-9 ||
            distance_to_line_segment(b, e->from, e->to) < clearance - 1e-9)
            return false;
    }
    return true;
}

// Dijkstra's algorithm over all pairs of points.
static double brute_force(const World *world, Vec start, Vec goal, double clearance) {
    Outlines outlines = outlines_of(world);
    Vec points[MAX_POINTS] = {start, goal};
    int count = 2;
    for (int i = 0; i < outlines.count * SIDES; i++) {
        Vec out = {cos(i * 2 * PI / SIDES), sin(i * 2 * PI / SIDES)};
        Vec point = vec_add(outlines.edges[i / SIDES].from, vec_scale(out, clearance / cos(PI / SIDES)));
        if (!world_is_blocked_at(world, point) && is_clear(&outlines, point, point, clearance))
            points[count++] = point;
    }
    double g[MAX_POINTS] = {0};
    bool done[MAX_POINTS] = {false};
    for (int i = 1; i < count; i++) g[i] = INFINITY;
    for (;;) {
        int next = 1;
        for (int i = 0; i < count; i++) next = !done[i] && g[i] < g[next] ? i : next;
        if (next == 1) return g[1];
        done[next] = true;
        for (int i = 0; i < count; i++) {
            double through = g[next] + vec_distance(points[next], points[i]);
            if (through < g[i] && is_clear(&outlines, points[next], points[i], clearance)) g[i] = through;
        }
    }
}

// The referee judges the path too.
static Plan plan_for_disc(const World *world, double radius, Vec start, Vec goal) {
    Vehicle disc = {&point_kind, body_disc(radius), .speed = 1};
    Arena *arena = test_arena();
    CollisionMap *map;
    ck_assert(collision_map_create(world, collision_map_spacing(world, disc.body), arena, (Stop){0}, &map) ==
              BUILD_OK);
    PlannerContext context = context_for_vehicle(&disc, map, 0, arena, (Stop){0});
    PlanOptions options = planner_default_options(&visibility_graph_planner, PRESET_DEFAULT, &context.space);
    Problem problem = vehicle_problem((VehicleState){.pose = {start.x, start.y, 1}},
                                      (VehicleState){.pose = {goal.x, goal.y, 0}}, DEFAULT_TOLERANCE);
    Plan plan = plan_path(&context, &problem, &options);
    collision_map_destroy(map);
    return plan;
}

static World *polygons_of(Vec size, const Vec *vertices, int polygons, int each) {
    World *world = world_create_polygons(size, polygons, polygons * each);
    memcpy(world->vertices, vertices, (size_t)(polygons * each) * sizeof(Vec));
    for (int i = 0; i < polygons; i++) world->polygons[i] = (Polygon){world->vertices + i * each, each};
    return world;
}

// Whole numbers make polygons touch, share corners and repeat vertices. They also cross themselves.
static World *random_obstacles(Random *random, int kind) {
    if (kind == 0) {
        World *world = world_create_grid(8, 8, 2.5);
        for (int i = 0; i < 12; i++) world->grid.cells[random_below(random, 64)] = CELL_BLOCKED;
        return world;
    }
    Vec vertices[25], centre = {0, 0};
    for (int i = 0; i < 25; i++) {
        if (i % 5 == 0) centre = (Vec){random_between(random, 2, 18), random_between(random, 2, 18)};
        Vec v = vec_add(centre, (Vec){random_between(random, -4, 4), random_between(random, -4, 4)});
        vertices[i] = kind == 1 ? v : (Vec){2 * round(v.x / 2), 2 * round(v.y / 2)};
    }
    return polygons_of((Vec){20, 20}, vertices, 5, 5);
}

START_TEST(is_as_short_as_brute_force) {
    int bent = 0, walled_off = 0;
    for (int seed = 0; seed < 150; seed++) {
        Random random = random_from_seed((uint64_t)seed);
        World *world = random_obstacles(&random, seed % 3);
        double r = (double[]){0.001, 0.3, 1, 1.25, 1.6}[seed % 5];
        Vec start = {random_between(&random, r, 3), random_between(&random, r, 20 - r)};
        Vec goal = {random_between(&random, 17, 20 - r), random_between(&random, r, 20 - r)};
        Plan plan = plan_for_disc(world, r, start, goal);
        if (plan.status == PLAN_SOLVED || plan.status == PLAN_NO_PATH) {
            double length = plan.status == PLAN_SOLVED ? plan.length : INFINITY;
            ck_assert_msg(length <= brute_force(world, start, goal, r) + 1e-7, "seed %d", seed);
            ck_assert_msg(length >= brute_force(world, start, goal, r * cos(PI / SIDES)) - 1e-7, "seed %d",
                          seed);
            bent += plan.path.count > 2;
            walled_off += isinf(length) != 0;
        }
        world_release(world);
    }
    ck_assert_msg(bent > 40 && walled_off > 2, "%d bent, %d walled off", bent, walled_off);
}

START_TEST(passes_a_gap_as_wide_as_the_disc) {
    Vec walls[] = {{9, 0}, {11, 0}, {11, 9}, {9, 9}, {9, 11}, {9, 20}, {11, 20}, {11, 11}};
    World *world = polygons_of((Vec){20, 20}, walls, 2, 4);
    // It starts and ends touching the lower wall: 4 m up, a quarter circle, 2 m across, and down again.
    ck_assert_double_eq_tol(plan_for_disc(world, 1, (Vec){8, 5}, (Vec){12, 5}).length, 10 + PI, 1e-9);
    ck_assert_double_eq_tol(plan_for_disc(world, 1, (Vec){8, 9}, (Vec){12, 9}).length, 2 + PI, 1e-7);
    ck_assert_int_eq(plan_for_disc(world, 1.00001, (Vec){5, 5}, (Vec){15, 5}).status, PLAN_NO_PATH);
    ck_assert_int_eq(plan_for_disc(world, 1, (Vec){5, 5}, (Vec){5, 5}).status, PLAN_SOLVED);
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, is_as_short_as_brute_force);
    tcase_add_test(tests, passes_a_gap_as_wide_as_the_disc);
}
