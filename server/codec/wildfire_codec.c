#include "server/codec/game_codec.h"

#include "engine/game/wildfire/wildfire.h"
#include "server/codec/game_setups.h"
#include "server/codec/path_json.h"
#include "server/codec/values.h"

#define PLAN_STEP 1.0

static void write_agents(const WildfireState *state, bool veiled, Buffer *out) {
    const Truck *truck = &state->truck;
    value_write_key("truck", out);
    buffer_text(out, "{\"pose\":");
    value_write_pose(truck->pose, out);
    if (truck->is_dousing) {
        buffer_text(out, ",\"dousing\":[{\"cell\":");
        value_write_cell(truck->douse_cell, out);
        double progress = (double)(state->game.tick - truck->douse_start_tick) / state->ticks.douse;
        member_write_decimal("progress", clamp(progress, 0, 1), 2, out);
        buffer_text(out, "}]");
    }
    buffer_char(out, '}');
    if (veiled) return;
    buffer_text(out, ",\"wumpus\":{\"cell\":");
    value_write_cell(state->wumpus.cell, out);
    buffer_char(out, '}');
}

// `fire` is NULL for a cell that does not burn.
static void write_cell_state(Cell cell, CellState state, const Fire *fire, Buffer *out) {
    value_separate(out);
    buffer_text(out, "{\"cell\":");
    value_write_cell(cell, out);
    member_write_text("state", cell_state_name(state), out);
    if (fire) {
        member_write_integer("lit_tick", fire->lit_tick, out);
        member_write_text("lit_by", fire->lit_by_wumpus ? "wumpus" : "fire", out);
    }
    buffer_char(out, '}');
}

static void write_snapshot(const MatchSetup *setup, const GameState *game_state, bool veiled, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    const Grid *grid = &setup->world->grid;
    write_agents(state, veiled, out);
    buffer_text(out, ",\"cell_states\":[");
    const Fire *fires = wildfire_fires(state);
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++)
        write_cell_state(fires[i].cell, CELL_BURNING, &fires[i], out);
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        CellState now = wildfire_cell_state(state, cell);
        if (now == CELL_BURNED || now == CELL_EXTINGUISHED) write_cell_state(cell, now, NULL, out);
    }
    buffer_char(out, ']');
}

// The fires that this tick lit end the list of fires, in the order of their changes.
static void write_changes(const WildfireState *state, Buffer *out) {
    const Fire *fires = wildfire_fires(state);
    int fire_count = state->cell_counts[CELL_BURNING];
    int fresh = fire_count;
    while (fresh > 0 && fires[fresh - 1].lit_tick == state->game.tick) fresh--;
    for (int i = 0; i < state->change_count; i++) {
        CellChange change = wildfire_changes(state)[i];
        bool lit =
            change.state == CELL_BURNING && fresh < fire_count && cell_equals(fires[fresh].cell, change.cell);
        write_cell_state(change.cell, change.state, lit ? &fires[fresh++] : NULL, out);
    }
}

static void write_tick(const MatchSetup *setup, const GameState *game_state, bool veiled, Buffer *out) {
    (void)setup;
    write_agents(wildfire_state(game_state), veiled, out);
    buffer_text(out, ",\"changes\":[");
    write_changes(wildfire_state(game_state), out);
    buffer_char(out, ']');
}

static void write_active_order(const ActiveOrder *active_order, Buffer *out) {
    member_write_integer("tick", active_order->given_tick, out);
    value_write_key("target", out);
    if (active_order->has_target)
        value_write_cell(active_order->target, out);
    else
        buffer_text(out, "null");
}

static void write_truck_plan(const Truck *truck, const World *world, Buffer *out) {
    const Vehicle *like_it = vehicle_preset("firetruck"); // its size changes nothing here
    View view = view_of(PLAIN_FRAME, world, like_it);
    write_active_order(&truck->active_order, out);
    order_write_path(&view, like_it, (VehicleState){.pose = truck->from},
                     (Path){(Segment *)truck->segments, truck->segment_count}, PLAN_STEP, out);
}

static void write_wumpus_plan(const Wumpus *wumpus, const Grid *grid, Buffer *out) {
    write_active_order(&wumpus->active_order, out);
    buffer_text(out, ",\"path\":[");
    if (wumpus->step_count > 0) value_write_point(grid_centre(grid, wumpus->from), out);
    for (int step = 0; step < wumpus->step_count; step++) {
        buffer_char(out, ',');
        value_write_point(grid_centre(grid, wumpus->steps[step]), out);
    }
    buffer_char(out, ']');
}

static void write_plan(const MatchSetup *setup, const GameState *game_state, int seat, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    if (seat == SEAT_TRUCK)
        write_truck_plan(&state->truck, setup->world, out);
    else
        write_wumpus_plan(&state->wumpus, &setup->world->grid, out);
}

static int tally(const MatchSetup *setup, const GameState *state, Tally tallies[GAME_MAX_TALLIES]) {
    (void)setup;
    int count = 0;
    for (CellState kind = CELL_INTACT; kind < CELL_STATE_COUNT; kind++)
        tallies[count++] = (Tally){cell_state_name(kind), .number = wildfire_state(state)->cell_counts[kind]};
    return count;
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
    .tallies_name = "cells",
    .tally = tally,
};
