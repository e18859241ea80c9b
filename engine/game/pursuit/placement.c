// Users store and share seeds. So the order in which random numbers are used here must never change.
#include "engine/game/pursuit/placement.h"

#include <limits.h>
#include <string.h>

#include "engine/game/pursuit/chasers.h"
#include "engine/game/pursuit/step_counts.h"

// ---- The field ----

PursuitGenerator pursuit_preset_generator(PursuitPreset preset) {
    static const double densities[] = {
        [PURSUIT_EXPLORE] = 0.3, [PURSUIT_INTERCEPT] = 0.1, [PURSUIT_EVADE] = 0.2};
    return (PursuitGenerator){{.columns = 64, .rows = 64, .cell_size = 1, .density = densities[preset]},
                              .max_cost = preset == PURSUIT_INTERCEPT ? 20 : 1,
                              .chasers = preset == PURSUIT_EVADE ? 10 : 0};
}

// Value noise: random heights from 0 to 1 at every eighth cell, and linear interpolation between them.
enum { HILL_SPACING = 8 };

static double height_at_corner(uint64_t seed, int column, int row) {
    Random random = random_from_seed(random_derive_seed(seed, (uint64_t)row << 32 | (uint64_t)column));
    return random_between(&random, 0, 1);
}

static double height_at(uint64_t seed, Cell cell) {
    int column = cell.column / HILL_SPACING, row = cell.row / HILL_SPACING;
    double x = (double)(cell.column % HILL_SPACING) / HILL_SPACING,
           y = (double)(cell.row % HILL_SPACING) / HILL_SPACING;
    double top = (1 - x) * height_at_corner(seed, column, row) + x * height_at_corner(seed, column + 1, row);
    double bottom =
        (1 - x) * height_at_corner(seed, column, row + 1) + x * height_at_corner(seed, column + 1, row + 1);
    return (1 - y) * top + y * bottom;
}

World *pursuit_generate_field(GeneratorOptions options, int max_cost) {
    World *world = world_create_grid(options.columns, options.rows, options.cell_size);
    if (!world) return NULL;
    Random random = random_from_seed(options.seed);
    uint64_t hill_seed = random_next(&random);
    grid_scatter_tetrominoes(&world->grid, options.density, &random);
    for (int i = 0; max_cost > 1 && i < grid_cell_count(&world->grid); i++) {
        Cell cell = grid_cell(&world->grid, i);
        // The lowest ground is a plain of cost 1, and the highest has the full cost.
        double slope = clamp((height_at(hill_seed, cell) - 0.25) / 0.6, 0, 1);
        if (world_set_cost(world, cell, 1 + round((max_cost - 1) * slope * slope))) continue;
        world_release(world);
        return NULL;
    }
    return world;
}

// ---- The places ----

typedef struct Placer {
    PursuitRules *rules;
    const Grid *grid;
    StepCounts counts;
    Random random;
    Arena *arena;
} Placer;

// One of the cells that were reached, from the farthest `share` of them. It is not the first, if there are
// more.
static Cell pick_far_cell(Placer *placer, double share) {
    int count = placer->counts.count, choices = (int)max_of((count - 1) * share, 1);
    return grid_cell(placer->grid,
                     placer->counts.reached[count - 1 - random_below(&placer->random, choices)]);
}

static bool find_largest_region(Placer *placer, Cell *inside) {
    const Grid *grid = placer->grid;
    bool *marks = ARENA_ALLOC_ZEROED(placer->arena, bool, grid_cell_count(grid));
    int *queue = ARENA_ALLOC(placer->arena, int, grid_cell_count(grid));
    if (!marks || !queue) return false;
    for (int i = 0, largest = 0; i < grid_cell_count(grid); i++) {
        int size = grid_mark_region(grid, grid_cell(grid, i), marks, queue);
        if (size <= largest) continue;
        largest = size;
        *inside = grid_cell(grid, queue[random_below(&placer->random, size)]);
    }
    return true;
}

// A goal is far away. A target must be near enough to catch.
static int most_steps_apart(const PursuitRules *rules) {
    return pursuit_has_target(rules) ? (pursuit_last_tick(rules) + 1) / 2 : INT_MAX;
}

static bool place_start(Placer *placer, bool has_destination) {
    PursuitRules *rules = placer->rules;
    Cell from = has_destination ? pursuit_destination(rules, pursuit_last_tick(rules)) : (Cell){0, 0};
    if (!grid_is_free(placer->grid, from) || !has_destination)
        if (!find_largest_region(placer, &from)) return false;
    step_counts_fill(&placer->counts, from, has_destination ? most_steps_apart(rules) : INT_MAX);
    rules->start = pick_far_cell(placer, 0.1);
    return true;
}

// A neighbour that is one step nearer to the cell from which the steps were counted.
static Cell step_back(const StepCounts *counts, Cell cell) {
    for (MoveSet moves = allowed_moves(counts->grid, counts->moves, cell); moves;) {
        Cell next = cell_neighbour(cell, take_move(&moves));
        if (step_count_at(counts, next) == step_count_at(counts, cell) - 1) return next;
    }
    return cell;
}

// The target walks from one random waypoint to the next, in the farther half of the cells that the robot can
// reach in half the time. So the robot can be at the end of the route in time.
static bool place_route(Placer *placer) {
    enum { MAX_WAYPOINTS = 200 };
    int length = pursuit_last_tick(placer->rules) + 1, count = 0;
    Cell *route = ARENA_ALLOC(placer->arena, Cell, length);
    StepCounts to_waypoint;
    if (!route || !step_counts_create(&to_waypoint, placer->grid, placer->rules->moves, placer->arena))
        return false;
    route[count++] = pick_far_cell(placer, 0.5);
    for (int i = 0; i < MAX_WAYPOINTS && count < length; i++) {
        step_counts_fill(&to_waypoint, pick_far_cell(placer, 0.5), length);
        for (; count < length && step_count_at(&to_waypoint, route[count - 1]) > 0; count++)
            route[count] = step_back(&to_waypoint, route[count - 1]);
    }
    placer->rules->route = (CellArray){route, count};
    return true;
}

// For how many ticks a chaser from this cell would follow the robot if that stood still.
static int ticks_to_crash(const Placer *placer, Cell cell) {
    Chaser chaser = {.cell = cell};
    int ticks = 0;
    while (!chaser.has_crashed &&
           !chasers_step(placer->grid, placer->rules->moves, &chaser, 1, placer->rules->start))
        ticks++;
    return ticks;
}

// Most cells would let a chaser crash at once. So each takes the best of several that are a few steps from
// the robot. `cells` is scratch memory for as many indices as there are cells.
static void draw_chasers(Placer *placer, Cell *starts, int count, int *cells) {
    enum { NEAREST = 5, CELLS_PER_CHASER = 40, CANDIDATES = 8 };
    const StepCounts *counts = &placer->counts;
    int first = 1;
    while (first < counts->count - count && counts->steps[counts->reached[first]] < NEAREST) first++;
    int cell_count = (int)min_of(counts->count - first, count * CELLS_PER_CHASER);
    memcpy(cells, counts->reached + first, (size_t)cell_count * sizeof *cells);
    for (int i = 0; i < count; i++) {
        int best = 0, best_ticks = -1;
        for (int candidate = 0; candidate < CANDIDATES; candidate++) {
            int index = random_below(&placer->random, cell_count);
            int ticks = ticks_to_crash(placer, grid_cell(placer->grid, cells[index]));
            if (ticks > best_ticks) best = index, best_ticks = ticks;
        }
        starts[i] = grid_cell(placer->grid, cells[best]);
        cells[best] = cells[--cell_count];
    }
}

enum { MAX_STEPS_TO_HIDE = 8 };

// Whether all chasers crash if the robot takes the fewest steps to this cell and waits there. It leaves their
// wrecks in `chasers` and in the grid.
static bool is_hiding_place(const Placer *placer, Cell place, Chaser *chasers, Grid *grid) {
    const PursuitRules *rules = placer->rules;
    int steps = step_count_at(&placer->counts, place), count = rules->chaser_starts.count;
    Cell way[MAX_STEPS_TO_HIDE + 1];
    way[steps] = place;
    for (int i = steps; i > 0; i--) way[i - 1] = step_back(&placer->counts, way[i]);
    for (int i = 0; i < count; i++) chasers[i] = (Chaser){.cell = rules->chaser_starts.cells[i]};
    for (int tick = 1; !chasers_have_all_crashed(chasers, count); tick++) {
        if (tick <= steps && !step_is_allowed(grid, rules->moves, way[tick - 1], way[tick])) return false;
        if (chasers_step(grid, rules->moves, chasers, count, tick <= steps ? way[tick] : place)) return false;
        chasers_mark_wrecks(chasers, count, grid, CELL_BLOCKED);
    }
    return true;
}

// Whether the robot can get away from the nearest hiding place, when the wrecks lie round it. `after` counts
// on `grid`, which is a copy of the world's.
static bool has_escape(const Placer *placer, Grid *grid, StepCounts *after) {
    const StepCounts *counts = &placer->counts;
    Cell end = pursuit_destination(placer->rules, pursuit_last_tick(placer->rules));
    for (int i = 0; i < counts->count && counts->steps[counts->reached[i]] <= MAX_STEPS_TO_HIDE; i++) {
        Chaser chasers[PURSUIT_MAX_CHASERS];
        Cell place = grid_cell(grid, counts->reached[i]);
        bool is_safe = is_hiding_place(placer, place, chasers, grid);
        if (is_safe) step_counts_fill(after, place, INT_MAX);
        chasers_mark_wrecks(chasers, placer->rules->chaser_starts.count, grid, CELL_FREE);
        if (is_safe) return grid_contains(grid, end) && step_count_at(after, end) != UNREACHED;
    }
    return false;
}

// Chasers that leave the robot no chance are drawn again. On open ground all may be like that, so the last
// will do.
static bool place_chasers(Placer *placer, int count, RuleViolation *violation) {
    enum { MAX_DRAWS = 20 };
    if (placer->counts.count <= count)
        return report_violation(violation, "chasers",
                                "the free cells around the robot have room for %d, not %d",
                                placer->counts.count - 1, count);
    Grid grid = *placer->grid;
    size_t cell_count = (size_t)grid_cell_count(&grid);
    grid.cells = ARENA_ALLOC(placer->arena, uint8_t, cell_count);
    Cell *starts = ARENA_ALLOC(placer->arena, Cell, count);
    int *cells = ARENA_ALLOC(placer->arena, int, cell_count);
    StepCounts after;
    if (!grid.cells || !starts || !cells ||
        !step_counts_create(&after, &grid, placer->rules->moves, placer->arena))
        return false;
    memcpy(grid.cells, placer->grid->cells, cell_count);
    placer->rules->chaser_starts = (CellArray){starts, count};
    for (int draws = 0; draws == 0 || (draws < MAX_DRAWS && !has_escape(placer, &grid, &after)); draws++)
        draw_chasers(placer, starts, count, cells);
    return true;
}

bool pursuit_place(PursuitRules *rules, const Grid *grid, Placement placement, Arena *arena,
                   RuleViolation *violation) {
    if (!placement.start && !placement.destination && placement.chasers == 0) return true;
    Placer placer = {rules, grid, .random = random_from_seed(placement.seed), .arena = arena};
    if (!step_counts_create(&placer.counts, grid, rules->moves, arena) ||
        (placement.start && !place_start(&placer, !placement.destination)))
        return false;
    if (!grid_is_free(grid, rules->start))
        return !placement.start ||
               report_violation(violation, "world", "must have a free cell for the robot");

    if (placement.destination) {
        step_counts_fill(&placer.counts, rules->start, most_steps_apart(rules));
        if (placer.counts.count == 1)
            return report_violation(violation, placement.start ? "world" : "start",
                                    "the robot must have a free cell to step to");
        if (!pursuit_has_target(rules)) rules->goal = pick_far_cell(&placer, 0.1);
        if (pursuit_has_target(rules) && !place_route(&placer)) return false;
    }
    if (placement.chasers == 0) return true;
    // The start and the goal are known to the robot, and must tell it nothing of chasers in the fog.
    placer.random = random_from_seed(placement.chaser_seed);
    step_counts_fill(&placer.counts, rules->start, INT_MAX);
    return place_chasers(&placer, placement.chasers, violation);
}
