// Hybrid A* with its default options on public maps. Times are of CPU, with shortcuts and the referee.
#include <string.h>

#include "tests/bench/workload.h"
#include "tests/support/samples.h"

enum { SEEDS = 5, CROSSINGS = 41 };

typedef struct Outcome {
    PlanStatus status;
    double ms, length;
    double longest; // of several seeds
} Outcome;

static CollisionMap *create_map(const World *world, const Vehicle *vehicle, Arena *arena, double *ms) {
    arena_rewind(arena, 0);
    uint64_t began = cpu_clock_ns();
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, vehicle->body), arena, (Stop){0}, &map);
    *ms = ns_since(began) / 1e6;
    require(map, "out of memory");
    return map;
}

static Outcome solve(const CollisionMap *map, const Vehicle *vehicle, Problem problem, int seed,
                     Arena *arena) {
    arena_rewind(arena, 0);
    uint64_t began = cpu_clock_ns();
    PlannerContext query = context_for_vehicle(vehicle, map, (uint64_t)seed, arena, (Stop){0});
    PlanOptions options = plan_default_options(&query.space);
    Plan plan = plan_path(&query, &problem, &options);
    return (Outcome){plan.status, ns_since(began) / 1e6, path_length(plan.path), 0};
}

// The medians over several seeds, each with a CollisionMap of its own.
static Outcome solve_cold(const char *file, Arena *arena) {
    Scene scene = sample_read(file, NULL);
    SceneProblem given = scene_problem(&scene, 0);
    Problem problem = vehicle_problem(state_within(scene.world, given.start),
                                      state_within(scene.world, given.goal), DEFAULT_TOLERANCE);
    double ms[SEEDS], lengths[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
        CollisionMap *map = create_map(scene.world, &given.vehicle, arena, &ms[seed]);
        Outcome outcome = solve(map, &given.vehicle, problem, seed, arena);
        require(outcome.status == PLAN_SOLVED, "a sample was not solved");
        ms[seed] += outcome.ms;
        lengths[seed] = outcome.length;
        collision_map_destroy(map);
    }
    scene_free(&scene);
    double length = median(lengths, SEEDS);
    return (Outcome){PLAN_SOLVED, median(ms, SEEDS), length, lengths[SEEDS - 1]};
}

static void bench_tpcap(Arena *arena) {
    puts("| Median of 5 seeds | ms | m | Longest, m | Published, ms | Published, m "
         "|\n|---|--:|--:|--:|--:|--:|");
    for (int i = 0; i < TPCAP_SAMPLES; i++) {
        Outcome outcome = solve_cold(tpcap_samples[i].file, arena);
        printf("| TPCAP %s | %.2f | %.2f | %.2f | | |\n", strchr(tpcap_samples[i].file, '/') + 1, outcome.ms,
               outcome.length, outcome.longest);
    }
}

static void bench_dynobench(Arena *arena) {
    for (int i = 0; i < DYNOBENCH_SAMPLES; i++) {
        Outcome outcome = solve_cold(dynobench_samples[i].file, arena);
        char published[16] = "";
        if (dynobench_samples[i].published_seconds > 0)
            snprintf(published, sizeof published, "%.0f", dynobench_samples[i].published_seconds * 1e3);
        printf("| dynobench %s | %.2f | %.2f | %.2f | %s | %.2f |\n",
               dynobench_samples[i].file + strlen("dynobench/envs/"), outcome.ms, outcome.length,
               outcome.longest, published, dynobench_samples[i].published_length);
    }
}

// Anywhere that the vehicle can stand, in one fifth of the map's longer side.
static VehicleState random_end(MotionValidator *validator, Random *random, int fifth) {
    Vec size = validator->checker.map->world->size;
    for (;;) {
        double along = (fifth + random_between(random, 0, 1)) / 5, across = random_between(random, 0, 1);
        Vec share = size.x > size.y ? (Vec){along, across} : (Vec){across, along};
        VehicleState state = {.pose = {share.x * size.x, share.y * size.y, random_between(random, -PI, PI)}};
        if (validator_state_is_valid(validator, state, NULL)) return state;
    }
}

// Some ends lie in closed rooms, so the times are of every answer and the lengths of the solved.
static void bench_crossings(const char *name, const char *yaml, const char *image, Arena *arena) {
    const Vehicle car = {
        &car_kind, {.rear = 0.15, .front = 0.75, .half_width = 0.3}, .turning_radius = 1, .speed = 1};
    uint64_t began = cpu_clock_ns();
    Scene scene = sample_read(yaml, image);
    double read_ms = ns_since(began) / 1e6, map_ms, ms[CROSSINGS], lengths[CROSSINGS] = {0};
    CollisionMap *map = create_map(scene.world, &car, arena, &map_ms);
    MotionValidator validator = motion_validator_create(&car, map, PLANNER_OVERLAP);
    Random random = random_from_seed(1);
    int solved = 0;
    for (int i = 0; i < CROSSINGS; i++) {
        Problem problem = {.start.vehicle = random_end(&validator, &random, 0),
                           .tolerance = DEFAULT_TOLERANCE};
        problem.goal.vehicle = random_end(&validator, &random, 4);
        Outcome outcome = solve(map, &car, problem, i, arena);
        ms[i] = outcome.ms;
        if (outcome.status == PLAN_SOLVED) lengths[solved++] = outcome.length;
    }
    double later_ms = median(ms + 1, CROSSINGS - 1);
    printf("| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %d of %d |\n", name, read_ms, map_ms + ms[0], later_ms,
           ms[CROSSINGS - 1], median(lengths, solved), solved, CROSSINGS);
    collision_map_destroy(map);
    scene_free(&scene);
}

int main(void) {
    if (!samples_are_present()) {
        puts("Skipped: the public maps, which are not part of Paddock.");
        return EXIT_SUCCESS;
    }
    Arena arena = bench_arena();
    bench_tpcap(&arena);
    bench_dynobench(&arena);
    puts("\n| A 0.9 × 0.6 m car | Reading, ms | First plan | Later, median | Slowest | Median m | Solved |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    bench_crossings("depot, 604 × 307", "ros/depot/depot.yaml", "ros/depot/depot.pgm", &arena);
    bench_crossings("car park, 2420 × 3347", "ros/izs-carpark-top/map.yaml", "ros/izs-carpark-top/map.png",
                    &arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
