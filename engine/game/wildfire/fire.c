// Every fire spreads and burns out after the same delays. So in a list of fires from oldest to newest, a tick
// need look only at the next to spread and at the first.
#include "engine/game/wildfire/fire.h"

#include <stdlib.h>
#include <string.h>

#include "engine/world/region.h"

// A cell's byte holds its CellState and this flag.
enum { EXPOSED = 0x80 };

// In one tick a cell can be doused and then lit again. The one that the Wumpus lit first changes thrice.
static size_t max_changes(int obstacle_count) {
    return 2 * (size_t)obstacle_count + 1;
}

// Behind the struct lie the fires, the changes and the cells.
static Fire *fires_of(const WildfireState *state) {
    return (Fire *)(state + 1);
}

static CellChange *changes_of(const WildfireState *state) {
    return (CellChange *)(fires_of(state) + state->obstacle_count);
}

static uint8_t *byte_of(const WildfireState *state, Cell cell) {
    uint8_t *cells = (uint8_t *)(changes_of(state) + max_changes(state->obstacle_count));
    return &cells[cell.row * state->columns + cell.column];
}

static int count_obstacles(const Grid *grid) {
    int count = 0;
    for (int index = 0; index < grid_cell_count(grid); index++) count += grid->cells[index] != CELL_FREE;
    return count;
}

size_t fire_state_bytes(const Grid *grid) {
    int obstacles = count_obstacles(grid);
    return sizeof(WildfireState) + (size_t)obstacles * sizeof(Fire) +
           max_changes(obstacles) * sizeof(CellChange) + (size_t)grid_cell_count(grid);
}

const Fire *wildfire_fires(const WildfireState *state) {
    return fires_of(state);
}

const CellChange *wildfire_changes(const WildfireState *state) {
    return changes_of(state);
}

CellState wildfire_cell_state(const WildfireState *state, Cell cell) {
    return (CellState)(*byte_of(state, cell) & ~EXPOSED);
}

#define CELL_STATE_NAME(constant, name) name,
const char *cell_state_name(CellState state) {
    static const char *const names[] = {CELL_STATES(CELL_STATE_NAME)};
    return names[state];
}

bool fire_is_exposed(const WildfireState *state, Cell cell) {
    return *byte_of(state, cell) & EXPOSED;
}

bool fire_can_light(const MatchSetup *setup, const WildfireState *state, Cell cell) {
    CellState now = wildfire_cell_state(state, cell);
    return now == CELL_INTACT || (now == CELL_EXTINGUISHED && wildfire_rules(setup)->relight);
}

static bool has_marked_neighbour(const Grid *grid, const bool *marks, Cell cell) {
    for (int row = cell.row - 1; row <= cell.row + 1; row++) {
        for (int column = cell.column - 1; column <= cell.column + 1; column++) {
            Cell near = {column, row};
            if (grid_contains(grid, near) && marks[grid_index(grid, near)]) return true;
        }
    }
    return false;
}

static void place_obstacles(const Grid *grid, WildfireState *state, const bool *walkable) {
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        bool exposed = has_marked_neighbour(grid, walkable, cell);
        *byte_of(state, cell) = CELL_INTACT | (exposed ? EXPOSED : 0);
        state->lightable_count += exposed;
        state_digest(&state->game, (uint64_t)index);
    }
}

bool fire_start(const MatchSetup *setup, WildfireState *state) {
    const Grid *grid = &setup->world->grid;
    state->columns = grid->columns;
    state->obstacle_count = state->cell_counts[CELL_INTACT] = count_obstacles(grid);
    state->cell_counts[CELL_OPEN] = grid_cell_count(grid) - state->obstacle_count;

    // Diagonal steps cut no corners, so they lead nowhere that straight steps do not.
    bool *walkable = calloc((size_t)grid_cell_count(grid), sizeof *walkable);
    int *queue = malloc((size_t)grid_cell_count(grid) * sizeof *queue);
    bool has_memory = walkable && queue;
    if (has_memory) {
        region_mark(grid, wildfire_rules(setup)->wumpus_start, walkable, queue);
        place_obstacles(grid, state, walkable);
    }
    free(walkable);
    free(queue);
    return has_memory;
}

// The one place where a cell changes, and so where all that follows from its state is kept up.
static void change_cell(const MatchSetup *setup, WildfireState *state, Cell cell, CellState next) {
    bool exposed = fire_is_exposed(state, cell);
    state->lightable_count -= exposed && fire_can_light(setup, state, cell);
    state->cell_counts[wildfire_cell_state(state, cell)]--;
    *byte_of(state, cell) = (uint8_t)(next | (exposed ? EXPOSED : 0));
    state->cell_counts[next]++;
    state->lightable_count += exposed && fire_can_light(setup, state, cell);

    changes_of(state)[state->change_count++] = (CellChange){cell, next};
    state->events |= WAKE_ON(next);
    state->work_stale = true;
    if (cell_equals(cell, state->truck.work_cell)) state->truck.working = false;
    state_digest(&state->game, (uint64_t)grid_index(&setup->world->grid, cell) << 8 | next);
}

void fire_light(const MatchSetup *setup, WildfireState *state, Cell cell, bool by_wumpus) {
    Fire *fire = &fires_of(state)[state->cell_counts[CELL_BURNING]];
    fire->cell = cell;
    fire->lit_tick = state->game.tick;
    fire->lit_by_wumpus = by_wumpus;
    change_cell(setup, state, cell, CELL_BURNING);
}

// Takes `count` fires off the list, from `first` on.
static void end_fires(const MatchSetup *setup, WildfireState *state, int first, int count, CellState next) {
    Fire *fires = fires_of(state);
    int had_spread = state->fires_spread;
    for (int i = first; i < first + count; i++) {
        change_cell(setup, state, fires[i].cell, next);
        state->fires_spread -= i < had_spread;
    }
    size_t later = (size_t)(state->cell_counts[CELL_BURNING] - first);
    memmove(&fires[first], &fires[first + count], later * sizeof *fires);
}

void fire_extinguish(const MatchSetup *setup, WildfireState *state, Cell cell) {
    int place = 0;
    while (!cell_equals(fires_of(state)[place].cell, cell)) place++;
    end_fires(setup, state, place, 1, CELL_EXTINGUISHED);
}

static bool stretch_holds(const uint8_t *bytes, size_t count, CellState wanted) {
    return memchr(bytes, (int)wanted, count) || memchr(bytes, (int)wanted | EXPOSED, count);
}

// In a blaze most stretches have been lit already, and memchr says so far sooner than a look at each cell.
static void light_stretch(const MatchSetup *setup, WildfireState *state, Cell first, int last_column) {
    const uint8_t *bytes = byte_of(state, first);
    size_t count = (size_t)(last_column - first.column) + 1;
    bool relights = wildfire_rules(setup)->relight && stretch_holds(bytes, count, CELL_EXTINGUISHED);
    if (!relights && !stretch_holds(bytes, count, CELL_INTACT)) return;
    for (Cell cell = first; cell.column <= last_column; cell.column++) {
        if (fire_can_light(setup, state, cell)) fire_light(setup, state, cell, false);
    }
}

// Lights what lies within `radius` cells, row by row.
static void light_around(const MatchSetup *setup, WildfireState *state, Cell middle, double radius) {
    const Grid *grid = &setup->world->grid;
    int span = (int)radius;
    for (int down = -span; down <= span; down++) {
        int half_width = (int)sqrt(radius * radius - down * down);
        Cell first = {(int)max_of(middle.column - half_width, 0), middle.row + down};
        int last_column = (int)min_of(middle.column + half_width, grid->columns - 1);
        if (grid_contains(grid, first)) light_stretch(setup, state, first, last_column);
    }
}

double fire_spread_radius_in_cells(const MatchSetup *setup, bool lit_by_wumpus) {
    const WildfireRules *rules = wildfire_rules(setup);
    const double to_neighbours = 1.5;
    if (!lit_by_wumpus && !rules->chain_spread) return to_neighbours;
    return (rules->spread_radius + DISTANCE_SLACK) / setup->world->grid.cell_size;
}

void fire_spread(const MatchSetup *setup, WildfireState *state) {
    while (state->fires_spread < state->cell_counts[CELL_BURNING]) {
        Fire fire = fires_of(state)[state->fires_spread];
        if (state->game.tick < fire.lit_tick + state->ticks.spread) return;
        state->fires_spread++;
        light_around(setup, state, fire.cell, fire_spread_radius_in_cells(setup, fire.lit_by_wumpus));
    }
}

void fire_burn_out(const MatchSetup *setup, WildfireState *state) {
    int count = 0, lit_by = state->game.tick - state->ticks.burn;
    while (count < state->cell_counts[CELL_BURNING] && fires_of(state)[count].lit_tick <= lit_by) count++;
    if (count > 0) end_fires(setup, state, 0, count, CELL_BURNED);
}
