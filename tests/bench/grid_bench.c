// Jump point search against plain A*, on the same queries. Every length is checked, and every query starts
// from nothing but the JumpMap, whose time is shown apart.
// Usage: grid_bench [N] to take every Nth scenario of the public maps, by default every 20th
#include <string.h>

#include "engine/support/random.h"
#include "tests/bench/workload.h"
#include "tests/support/grid_plans.h"
#include "tests/support/samples.h"

enum { GENERATED_QUERIES = 300, BATCH = 50, DEFAULT_EVERY = 20 };

typedef struct Bench {
    Arena arena;
    int every;
} Bench;

// Returns the nanoseconds for one batch of queries.
static double time_batch(Bench *bench, const Scene *scene, GridPlanner *planner, int first,
                         double lengths[BATCH]) {
    uint64_t began = cpu_clock_ns();
    for (int i = 0, at = first; i < BATCH && at < scene_problem_count(scene); i++, at += bench->every) {
        SceneProblem problem = scene_problem(scene, at);
        arena_rewind(&bench->arena, 0);
        lengths[i] = grid_planner_run(planner, problem.start_cell, problem.goal_cell, &bench->arena).length;
        require(!(fabs(lengths[i] - problem.optimal_length) > 1e-3), "a length is not the published one");
    }
    return ns_since(began);
}

// The planners take turns, so that a change in the machine's speed hits both.
static void compare(Bench *bench, const char *name, Scene scene) {
    uint64_t began = cpu_clock_ns();
    GridPlanner jps = grid_planner_create("jps", scene.world);
    double build_ns = ns_since(began), astar_ns = 0, jps_ns = 0;
    require(jps.precomputed, "out of memory");
    GridPlanner astar = grid_planner_create("grid_astar", scene.world);
    for (int first = 0; first < scene_problem_count(&scene); first += BATCH * bench->every) {
        double plain[BATCH] = {0}, jumping[BATCH] = {0};
        astar_ns += time_batch(bench, &scene, &astar, first, plain);
        jps_ns += time_batch(bench, &scene, &jps, first, jumping);
        for (int i = 0; i < BATCH; i++) require(plain[i] == jumping[i], "the planners' lengths differ");
    }
    int queries = (scene_problem_count(&scene) + bench->every - 1) / bench->every;
    printf("| %s | %d | %.0f | %.1f | %.0f× | %.0f |\n", name, queries, astar_ns / queries / 1e3,
           jps_ns / queries / 1e3, astar_ns / jps_ns, build_ns / 1e3);
    grid_planner_destroy(&jps);
    scene_free(&scene);
}

static Cell free_cell(const Grid *grid, Random *random) {
    for (;;) {
        Cell cell = grid_cell(grid, random_below(random, grid_cell_count(grid)));
        if (grid_is_free(grid, cell)) return cell;
    }
}

// Rectangles of up to `largest` cells a side, which cover about a quarter of the map.
static Scene generate_blocks(int side, int largest) {
    World *world = world_create_grid(side, side, 1);
    require(world, "out of memory");
    Random random = random_from_seed(1);
    for (int area = 0; area < side * side / 4;) {
        int width = 1 + random_below(&random, largest), height = 1 + random_below(&random, largest);
        int column = random_below(&random, side - width), top = random_below(&random, side - height);
        for (int row = top; row < top + height; row++)
            memset(world->grid.cells + row * side + column, CELL_BLOCKED, (size_t)width);
        area += width * height;
    }
    Scene scene = {.world = world};
    for (int i = 0; i < GENERATED_QUERIES; i++) {
        SceneProblem problem = {.start_cell = free_cell(&world->grid, &random), .optimal_length = NAN};
        problem.goal_cell = free_cell(&world->grid, &random);
        scene_add_problem(&scene, problem);
    }
    return scene;
}

int main(int argc, char **argv) {
    long every = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_EVERY;
    require(every >= 1 && every <= 100, "N must be from 1 to 100");
    Bench bench = {bench_arena(), .every = 1};

    puts("| Mean µs | Queries | `grid_astar` | `jps` | Ratio | Preparing the map, once |\n"
         "|---|--:|--:|--:|--:|--:|");
    compare(&bench, "256 × 256, single cells", generate_blocks(256, 1));
    compare(&bench, "256 × 256, blocks up to 32", generate_blocks(256, 32));
    compare(&bench, "512 × 512, blocks up to 64", generate_blocks(512, 64));
    bench.every = (int)every;
    for (int i = 0, count = samples_are_present() ? MOVINGAI_SAMPLES : 0; i < count; i++) {
        const char *map = movingai_samples[i].map;
        compare(&bench, strchr(map, '/') + 1, sample_read(map, movingai_samples[i].scenarios));
    }
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
