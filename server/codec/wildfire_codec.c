#include "server/codec/game_codec.h"

#include <string.h>

#include "engine/game/wildfire/wildfire.h"
#include "engine/world/generator.h"
#include "server/codec/values.h"

// A snapshot is written on the loop, so a generated field stays well below what the engine can play.
enum { MAX_SIDE = 200 };
#define PLAN_STEP 1.0

typedef struct Settings {
    FieldOptions field;
    WildfireRules rules;
} Settings;

static const Field generator_fields[] = {
    {"columns", &field_int, offsetof(Settings, field.columns), .min = FIELD_MIN_SIDE, .max = MAX_SIDE},
    {"rows", &field_int, offsetof(Settings, field.rows), .min = FIELD_MIN_SIDE, .max = MAX_SIDE},
    {"cell_size", &field_number, offsetof(Settings, field.cell_size), .min = 1, .max = 50, .unit = "metres"},
    {"density", &field_number, offsetof(Settings, field.density), .min = 0, .max = FIELD_MAX_DENSITY},
};
enum { GENERATOR_FIELD_COUNT = sizeof generator_fields / sizeof generator_fields[0] };

static const Setup *read_setup(const json_t *overrides, uint64_t seed, Buffer *echo, Complaint *complaint) {
    Field fields[GENERATOR_FIELD_COUNT + GAME_MAX_RULES + 1];
    memcpy(fields, generator_fields, sizeof generator_fields);
    game_rule_fields(&wildfire_game, offsetof(Settings, rules), fields + GENERATOR_FIELD_COUNT);

    Settings settings = {.field = wildfire_field_defaults(seed)};
    if (overrides && !fields_read(fields, overrides, &settings, complaint)) return NULL;
    World *world = generate_wildfire_field(settings.field);
    if (!world) return NULL;

    // The default starts depend on the world, so the overrides are read a second time, over them.
    wildfire_game.default_rules(world, &settings.rules);
    if (overrides) fields_read(fields, overrides, &settings, complaint);
    fields_write(fields, &settings, echo);

    const Setup *setup = NULL;
    Refusal refusal;
    if (game_accepts_setup(&wildfire_game, &settings.rules, world, &refusal))
        setup = setup_create(&wildfire_game, &settings.rules, world, seed);
    else
        complain_of_rules(complaint, &refusal);
    world_release(world);
    return setup;
}

static void write_agents(const WildfireState *state, Buffer *out) {
    const Truck *truck = &state->truck;
    value_write_key("truck", out);
    buffer_text(out, "{\"pose\":");
    value_write_pose(truck->pose, out);
    if (truck->working) {
        buffer_text(out, ",\"dousing\":[{\"cell\":");
        value_write_cell(truck->work_cell, out);
        double progress = (double)(state->game.tick - truck->work_tick) / state->ticks.douse;
        member_write_decimal("progress", clamp(progress, 0, 1), 2, out);
        buffer_text(out, "}]");
    }
    buffer_text(out, "},\"wumpus\":{\"cell\":");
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

static void write_snapshot(const Setup *setup, const GameState *game_state, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    const Grid *grid = &setup->world->grid;
    value_write_key("world", out);
    value_write_grid_world(setup->world, out);
    write_agents(state, out);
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

static void write_tick(const Setup *setup, const GameState *game_state, Buffer *out) {
    (void)setup;
    write_agents(wildfire_state(game_state), out);
    buffer_text(out, ",\"changes\":[");
    write_changes(wildfire_state(game_state), out);
    buffer_char(out, ']');
}

static void write_errand(const Errand *errand, Buffer *out) {
    member_write_integer("tick", errand->given_tick, out);
    value_write_key("target", out);
    if (errand->has_target)
        value_write_cell(errand->target, out);
    else
        buffer_text(out, "null");
}

static void write_truck_plan(const Truck *truck, Buffer *out) {
    Path path = {(Segment *)truck->segments, truck->segment_count};
    write_errand(&truck->errand, out);
    value_write_key("path", out);
    value_write_path(truck->from, path, PLAN_STEP, out);
    value_write_key("segments", out);
    value_write_segments(path, out);
}

static void write_wumpus_plan(const Wumpus *wumpus, const Grid *grid, Buffer *out) {
    write_errand(&wumpus->errand, out);
    buffer_text(out, ",\"path\":[");
    if (wumpus->step_count > 0) value_write_point(grid_centre(grid, wumpus->from), out);
    for (int step = 0; step < wumpus->step_count; step++) {
        buffer_char(out, ',');
        value_write_point(grid_centre(grid, wumpus->steps[step]), out);
    }
    buffer_char(out, ']');
}

static void write_plan(const Setup *setup, const GameState *game_state, int seat, Buffer *out) {
    const WildfireState *state = wildfire_state(game_state);
    if (seat == SEAT_TRUCK)
        write_truck_plan(&state->truck, out);
    else
        write_wumpus_plan(&state->wumpus, &setup->world->grid, out);
}

static int tally(const GameState *state, Tally tallies[GAME_MAX_TALLIES]) {
    int count = 0;
    for (CellState kind = CELL_INTACT; kind < CELL_STATE_COUNT; kind++)
        tallies[count++] = (Tally){cell_state_name(kind), wildfire_state(state)->cell_counts[kind]};
    return count;
}

const GameCodec wildfire_codec = {
    .game = &wildfire_game,
    .read_setup = read_setup,
    .write_snapshot = write_snapshot,
    .write_tick = write_tick,
    .write_plan = write_plan,
    .tallies_name = "cells",
    .tally = tally,
};
