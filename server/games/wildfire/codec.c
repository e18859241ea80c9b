// Writes Wildfire's states as JSON, and draws its picture.
#include "server/games/wildfire/codec.h"

#include "engine/game/wildfire/wildfire.h"
#include "server/games/match_picture.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"

#define PATH_SAMPLE_METRES 1.0

static void write_robots(const WildfireState *state, bool veiled, Buffer *out) {
    const Truck *truck = &state->truck;
    json_begin_object("truck", out);
    pose_write("pose", truck->pose, out);
    if (truck->is_dousing) {
        json_begin_array("dousing", out);
        json_begin_object(NULL, out);
        cell_write("cell", truck->douse_cell, out);
        double progress = (double)(state->game.tick - truck->douse_start_tick) / state->ticks.douse;
        json_write_decimal("progress", clamp(progress, 0, 1), 2, out);
        json_end_object(out);
        json_end_array(out);
    }
    json_end_object(out);
    if (veiled) return;
    json_begin_object("wumpus", out);
    cell_write("cell", state->wumpus.cell, out);
    json_end_object(out);
}

// `fire` is NULL for a cell that does not burn.
static void write_cell_state(Cell cell, CellState state, const Fire *fire, Buffer *out) {
    json_begin_object(NULL, out);
    cell_write("cell", cell, out);
    json_write_text("state", cell_state_name(state), out);
    if (fire) {
        json_write_integer("lit_tick", fire->lit_tick, out);
        json_write_text("lit_by", fire->lit_by_wumpus ? "wumpus" : "fire", out);
    }
    json_end_object(out);
}

static void write_snapshot(const MatchSetup *setup, const GameState *game_state, bool veiled, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    const Grid *grid = &setup->world->grid;
    write_robots(state, veiled, out);
    json_begin_array("cell_states", out);
    const Fire *fires = wildfire_fires(state);
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++)
        write_cell_state(fires[i].cell, CELL_BURNING, &fires[i], out);
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        CellState current = wildfire_cell_state(state, cell);
        if (current == CELL_BURNED || current == CELL_EXTINGUISHED)
            write_cell_state(cell, current, NULL, out);
    }
    json_end_array(out);
}

// The fires lit in this tick are at the end of the list of fires, in the same order as their changes.
static void write_changes(const WildfireState *state, Buffer *out) {
    const Fire *fires = wildfire_fires(state);
    int fire_count = state->cell_counts[CELL_BURNING];
    int next_new = fire_count;
    while (next_new > 0 && fires[next_new - 1].lit_tick == state->game.tick) next_new--;
    for (int i = 0; i < state->change_count; i++) {
        CellChange change = wildfire_changes(state)[i];
        bool lit = change.state == CELL_BURNING && next_new < fire_count &&
                   cell_equals(fires[next_new].cell, change.cell);
        write_cell_state(change.cell, change.state, lit ? &fires[next_new++] : NULL, out);
    }
}

static void write_tick(const MatchSetup *setup, const GameState *game_state, bool veiled, Buffer *out) {
    (void)setup;
    write_robots(wildfire_state(game_state), veiled, out);
    json_begin_array("changes", out);
    write_changes(wildfire_state(game_state), out);
    json_end_array(out);
}

static void write_active_order(const ActiveOrder *order, Buffer *out) {
    json_write_integer("tick", order->given_tick, out);
    json_write_key("target", out);
    if (order->has_target)
        cell_write(NULL, order->target, out);
    else
        json_write_text(NULL, NULL, out);
}

static void write_truck_plan(const Truck *truck, const World *world, Buffer *out) {
    const Vehicle *vehicle =
        vehicle_preset("firetruck"); // any car will do: sampling a path does not use its size
    View view = view_of(PLAIN_FRAME, world, vehicle);
    write_active_order(&truck->active_order, out);
    order_write_path(&view, vehicle, (VehicleState){.pose = truck->from},
                     (Path){(Segment *)truck->segments, truck->segment_count}, PATH_SAMPLE_METRES, out);
}

static void write_wumpus_plan(const Wumpus *wumpus, const Grid *grid, Buffer *out) {
    write_active_order(&wumpus->active_order, out);
    json_begin_array("path", out);
    if (wumpus->step_count > 0) point_write(NULL, grid_centre(grid, wumpus->from), out);
    for (int step = 0; step < wumpus->step_count; step++)
        point_write(NULL, grid_centre(grid, wumpus->steps[step]), out);
    json_end_array(out);
}

static void write_plan(const MatchSetup *setup, const GameState *game_state, int seat, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    if (seat == SEAT_TRUCK)
        write_truck_plan(&state->truck, setup->world, out);
    else
        write_wumpus_plan(&state->wumpus, &setup->world->grid, out);
}

static int statistics(const MatchSetup *setup, const GameState *state,
                      Statistic values[GAME_MAX_STATISTICS]) {
    (void)setup;
    int count = 0;
    for (CellState kind = CELL_INTACT; kind < CELL_STATE_COUNT; kind++)
        values[count++] =
            (Statistic){cell_state_name(kind), .number = wildfire_state(state)->cell_counts[kind]};
    return count;
}

typedef struct CellFilter {
    const WildfireState *state;
    CellState wanted;
} CellFilter;

static bool has_wanted_state(const void *context, Cell cell) {
    const CellFilter *filter = context;
    return wildfire_cell_state(filter->state, cell) == filter->wanted;
}

static bool draw(Svg *svg, const Match *match) {
    static const char *const colours[CELL_STATE_COUNT] = {
        [CELL_BURNING] = SVG_RED, [CELL_BURNED] = SVG_INK, [CELL_EXTINGUISHED] = SVG_SKY};
    svg_legend(svg, SVG_OBSTACLE, cell_state_name(CELL_INTACT));
    for (CellState kind = CELL_BURNING; kind < CELL_STATE_COUNT; kind++) {
        svg_cells(svg, has_wanted_state, &(CellFilter){wildfire_state(match->state), kind}, colours[kind]);
        svg_legend(svg, colours[kind], cell_state_name(kind));
    }
    bool is_drawn = match_draw_trail(svg, match, SEAT_TRUCK, SVG_BLUE, "truck") &&
                    match_draw_trail(svg, match, SEAT_WUMPUS, SVG_ORANGE, "Wumpus");
    svg_end(svg, "Wildfire, seed %lld, after %g s: Wumpus %d, truck %d", (long long)match->setup->seed,
            match_seconds(match), match->state->scores[SEAT_WUMPUS], match->state->scores[SEAT_TRUCK]);
    return is_drawn;
}

#define CELL_STATE_NAME(constant, name) name,

const GameCodec wildfire_codec = {
    .game = &wildfire_game,
    .own_fields = CHOICES(NULL),
    .read_setup = wildfire_read_setup,
    .events = (const char *const[]){CELL_STATES(CELL_STATE_NAME) NULL},
    .write_snapshot = write_snapshot,
    .write_tick = write_tick,
    .write_plan = write_plan,
    .statistics_name = "cells",
    .statistics = statistics,
    .draw = draw,
};
