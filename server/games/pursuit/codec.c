// Writes Pursuit's states as JSON, and draws its picture.
#include "server/games/pursuit/codec.h"

#include "engine/game/pursuit/pursuit.h"
#include "server/games/match_picture.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

static const char *const outcome_names[] = {PURSUIT_OUTCOME_NAMES};

static void write_chasers(const char *key, const Chaser *chasers, int count, bool has_crashed, Buffer *out) {
    json_begin_array(key, out);
    for (int i = 0; i < count; i++)
        if (chasers[i].has_crashed == has_crashed) cell_write(NULL, chasers[i].cell, out);
    json_end_array(out);
}

static void write_robots(const MatchSetup *setup, const PursuitState *state, bool veiled, Buffer *out) {
    PursuitView view = pursuit_view(setup, state);
    json_begin_object("robot", out);
    cell_write("cell", view.robot, out);
    json_write_integer("teleports", view.teleports_left, out);
    json_end_object(out);
    if (pursuit_has_target(&view.rules)) {
        json_begin_object("target", out);
        cell_write("cell", pursuit_destination(&view.rules, view.tick), out);
        json_end_object(out);
    }
    const Chaser *chasers = veiled ? view.chasers : state->chasers;
    int count = veiled ? view.chaser_count : state->chaser_count;
    write_chasers("chasers", chasers, count, false, out);
    write_chasers("wrecks", chasers, count, true, out);
}

static void write_snapshot(const MatchSetup *setup, const GameState *state, bool veiled, Buffer *out) {
    write_robots(setup, pursuit_state(state), veiled, out);
    if (pursuit_rules(setup)->sight == 0) return;
    PursuitMaps maps = pursuit_maps(setup, pursuit_state(state));
    json_write_key("known", out);
    pursuit_write_grid(&maps.known, out);
}

static void write_news(const MatchSetup *setup, const PursuitState *state, Buffer *out) {
    PursuitMaps maps = pursuit_maps(setup, state);
    json_begin_array("seen", out);
    for (int i = 0; i < state->news_count; i++) {
        Cell cell = grid_cell(&maps.known, maps.news[i]);
        json_begin_object(NULL, out);
        cell_write("cell", cell, out);
        if (!grid_is_free(&maps.known, cell)) json_write_flag("blocked", true, out);
        if (grid_cost(&maps.known, cell) > 1) json_write_exact("cost", grid_cost(&maps.known, cell), out);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_tick(const MatchSetup *setup, const GameState *state, bool veiled, Buffer *out) {
    write_robots(setup, pursuit_state(state), veiled, out);
    if (pursuit_rules(setup)->sight > 0) write_news(setup, pursuit_state(state), out);
    game_write_statistics(&pursuit_codec, setup, state, out);
}

static void write_plan(const MatchSetup *setup, const GameState *game_state, int seat, Buffer *out) {
    (void)seat;
    const PursuitState *state = pursuit_state(game_state);
    const Grid *grid = &setup->world->grid;
    json_write_integer("tick", state->given_tick, out);
    json_begin_array("path", out);
    if (state->step_count > 0) point_write(NULL, grid_centre(grid, state->from), out);
    for (int i = 0; i < state->step_count; i++) point_write(NULL, grid_centre(grid, state->steps[i]), out);
    json_end_array(out);
}

static int statistics(const MatchSetup *setup, const GameState *game_state,
                      Statistic values[GAME_MAX_STATISTICS]) {
    const PursuitState *state = pursuit_state(game_state);
    int count = 0;
    values[count++] = (Statistic){"outcome", .word = outcome_names[state->outcome]};
    values[count++] = (Statistic){"cost", .number = state->cost};
    values[count++] =
        (Statistic){"teleports_used", .number = pursuit_rules(setup)->teleports - state->teleports_left};
    return count;
}

// ---- The picture ----

#define FOG_COLOUR "#c9d3df"

static bool is_unseen_and_free(const void *context, Cell cell) {
    const PursuitMaps *maps = context;
    return maps->known.cells[grid_index(&maps->known, cell)] == CELL_UNKNOWN &&
           grid_is_free(&maps->actual, cell);
}

static bool is_wreck(const void *context, Cell cell) {
    const Match *match = context;
    PursuitMaps maps = pursuit_maps(match->setup, pursuit_state(match->state));
    return grid_is_free(&match->setup->world->grid, cell) && !grid_is_free(&maps.actual, cell);
}

static VehicleState state_at(const Svg *svg, Cell cell) {
    Vec centre = grid_centre(&svg->world->grid, cell);
    return (VehicleState){.pose = {centre.x, centre.y, 0}};
}

// The target's way until the end of the match.
static bool draw_route(Svg *svg, const PursuitRules *rules, int last_tick) {
    VehicleState *route = malloc((size_t)(last_tick + 1) * sizeof *route);
    if (!route) return false;
    for (int tick = 0; tick <= last_tick; tick++)
        route[tick] = state_at(svg, pursuit_destination(rules, tick));
    svg_line(svg, (Samples){route, last_tick + 1}, 1.5, SVG_PURPLE);
    free(route);
    return true;
}

static void draw_chasers(Svg *svg, const Match *match) {
    const PursuitState *state = pursuit_state(match->state);
    if (state->chaser_count == 0) return;
    svg_cells(svg, is_wreck, match, SVG_INK);
    svg_legend(svg, SVG_INK, "wreck");
    const char *label = "chaser";
    for (const Chaser *chaser = state->chasers; chaser < state->chasers + state->chaser_count; chaser++) {
        if (chaser->has_crashed) continue;
        svg_vehicle(svg, NULL, state_at(svg, chaser->cell), SVG_RED, label);
        label = NULL;
    }
}

static bool draw(Svg *svg, const Match *match) {
    static const char *const presets[] = {PURSUIT_PRESET_NAMES};
    const PursuitRules *rules = pursuit_rules(match->setup);
    const PursuitState *state = pursuit_state(match->state);
    if (rules->sight > 0) {
        PursuitMaps maps = pursuit_maps(match->setup, state);
        svg_cells(svg, is_unseen_and_free, &maps, FOG_COLOUR);
        svg_legend(svg, FOG_COLOUR, "never seen");
    }
    bool has_target = pursuit_has_target(rules),
         is_drawn = !has_target || draw_route(svg, rules, state->game.tick);
    svg_vehicle(svg, NULL, state_at(svg, rules->start), SVG_GREEN, "start");
    is_drawn &= match_draw_trail(svg, match, SEAT_ROBOT, SVG_BLUE, "robot");
    svg_vehicle(svg, NULL, state_at(svg, pursuit_destination(rules, state->game.tick)), SVG_PURPLE,
                has_target ? "target" : "goal");
    draw_chasers(svg, match);
    svg_end(svg, "Pursuit, %s, seed %lld: %s after %d ticks, at a cost of %.2f", presets[rules->preset],
            (long long)match->setup->seed, outcome_names[state->outcome], state->game.tick, state->cost);
    return is_drawn;
}

const GameCodec pursuit_codec = {
    .game = &pursuit_game,
    .own_fields = CHOICES(NULL),
    .read_setup = pursuit_read_setup,
    .write_veiled_setup = pursuit_write_veiled_setup,
    .actions = CHOICES(PURSUIT_ACTION_NAMES),
    .events = CHOICES(PURSUIT_EVENT_NAMES),
    .write_snapshot = write_snapshot,
    .write_tick = write_tick,
    .write_plan = write_plan,
    .statistics_name = "result",
    .statistics = statistics,
    .draw = draw,
};
