// Writes Valet's states and the results of its series as JSON, and draws its picture.
#include "server/games/valet/codec.h"

#include "engine/game/valet/valet.h"
#include "server/games/match_picture.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"

enum { SAMPLES_PER_BODY_LENGTH = 10 };

static View view_of_lot(const MatchSetup *setup) {
    return view_of(PLAIN_FRAME, setup->world, &valet_rules(setup)->vehicle);
}

static void write_snapshot(const MatchSetup *setup, const GameState *state, bool veiled, Buffer *out) {
    (void)veiled;
    View view = view_of_lot(setup);
    json_begin_object("vehicle", out);
    json_write_key("pose", out);
    view_write_state(&view, valet_state(state)->vehicle, out);
    json_end_object(out);
}

static void write_tick(const MatchSetup *setup, const GameState *state, bool veiled, Buffer *out) {
    write_snapshot(setup, state, veiled, out);
    game_write_statistics(&valet_codec, setup, state, out);
}

static void write_plan(const MatchSetup *setup, const GameState *game_state, int seat, Buffer *out) {
    (void)seat;
    const ValetState *state = valet_state(game_state);
    const Vehicle *vehicle = &valet_rules(setup)->vehicle;
    Path path = {(Segment *)state->segments, state->segment_count};
    View view = view_of_lot(setup);
    json_write_integer("tick", state->given_tick, out);
    order_write_path(&view, vehicle, state->from, path, body_length(vehicle->body) / SAMPLES_PER_BODY_LENGTH,
                     out);
}

static int statistics(const MatchSetup *setup, const GameState *game_state,
                      Statistic values[GAME_MAX_STATISTICS]) {
    const ValetState *state = valet_state(game_state);
    int count = 0;
    values[count++] = (Statistic){"vehicle", .word = vehicle_name(&valet_rules(setup)->vehicle)};
    values[count++] = (Statistic){"outcome", .word = valet_outcome_name(state->outcome)};
    values[count++] = (Statistic){"metres", .number = state->metres_driven};
    values[count++] = (Statistic){"expansions", .number = (double)state->expansions};
    return count;
}

static bool draw(Svg *svg, const Match *match) {
    const ValetRules *rules = valet_rules(match->setup);
    const ValetState *state = valet_state(match->state);
    bool is_drawn = match_draw_driven_path(svg, match, SEAT_DRIVER);
    svg_vehicle(svg, &rules->vehicle, rules->start, SVG_GREEN, "start");
    svg_vehicle(svg, &rules->vehicle, rules->goal, SVG_PURPLE, "goal");
    svg_end(svg, "Valet, seed %lld: %s after %g s and %.2f m", (long long)match->setup->seed,
            valet_outcome_name(state->outcome), match_seconds(match), state->metres_driven);
    return is_drawn;
}

// Sums up the rounds that have the same vehicle as `first`.
static void write_vehicle_totals(const RoundReport *first, const RoundReport *end, Buffer *out) {
    int rounds = 0, parked = 0;
    double cpu_ms = 0, expansions = 0, metres = 0;
    for (const RoundReport *round = first; round < end; round++) {
        if (round->variant != first->variant) continue;
        const ValetState *state = valet_state(round->state);
        rounds++;
        cpu_ms += round->cpu_ms;
        expansions += (double)state->expansions;
        if (state->outcome == VALET_PARKED) parked++, metres += state->metres_driven;
    }
    json_begin_object(NULL, out);
    json_write_text("vehicle", vehicle_name(&valet_rules(first->setup)->vehicle), out);
    json_write_integer("rounds", rounds, out);
    json_write_integer("parked", parked, out);
    json_write_integer("failures", rounds - parked, out);
    json_write_decimal("success_rate", (double)parked / rounds, 4, out);
    json_write_decimal("mean_cpu_ms", cpu_ms / rounds, 3, out);
    json_write_decimal("mean_expansions", expansions / rounds, 1, out);
    json_write_decimal("mean_metres", parked ? metres / parked : NAN, 2, out);
    json_end_object(out);
}

// The vehicles take turns, so round i is the first round of vehicle i.
static void write_vehicles(const RoundReport *rounds, int count, Buffer *out) {
    json_begin_array("vehicles", out);
    for (int i = 0; i < count && rounds[i].variant == i; i++)
        write_vehicle_totals(&rounds[i], rounds + count, out);
    json_end_array(out);
}

const GameCodec valet_codec = {
    .game = &valet_game,
    .own_fields = CHOICES("vehicle", "slot", "solvable", "start", "goal"),
    .read_setup = valet_read_setup,
    .events = CHOICES(NULL),
    .write_snapshot = write_snapshot,
    .write_tick = write_tick,
    .write_plan = write_plan,
    .statistics_name = "result",
    .statistics = statistics,
    .draw = draw,
    .variants_field = "vehicles",
    .validate_variants = valet_validate_vehicles,
    .write_variants = write_vehicles,
};
