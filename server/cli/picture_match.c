// A match is drawn as it ended, with the trails that a replay leaves.
#include "server/cli/picture.h"

#include "engine/game/valet/valet.h"
#include "engine/game/wildfire/wildfire.h"
#include "server/cli/svg.h"

typedef VehicleState Locator(const MatchSetup *, const GameState *);

static Samples samples_in(const Buffer *trail) {
    return (Samples){(VehicleState *)trail->data, (int)(trail->length / sizeof(VehicleState))};
}

// Where someone was at each tick at which they had moved.
static Buffer follow(const Match *match, Locator *locate) {
    Replay replay;
    if (!replay_start(&replay, match->setup)) return (Buffer){.failed = true};
    Buffer trail = {0};
    Vec last = {INFINITY, INFINITY};
    LogEntry entry;
    do {
        VehicleState now = locate(match->setup, replay.state);
        if (vec_distance(pose_position(now.pose), last) > 0) buffer_append(&trail, &now, sizeof now);
        last = pose_position(now.pose);
    } while (replay_advance(&replay, match, &entry) != REPLAY_CAUGHT_UP);
    replay_release(&replay);
    return trail;
}

static VehicleState locate_truck(const MatchSetup *setup, const GameState *state) {
    (void)setup;
    return (VehicleState){.pose = wildfire_state(state)->truck.pose};
}

static VehicleState locate_wumpus(const MatchSetup *setup, const GameState *state) {
    Vec centre = grid_centre(&setup->world->grid, wildfire_state(state)->wumpus.cell);
    return (VehicleState){.pose = {centre.x, centre.y, 0}};
}

static VehicleState locate_driver(const MatchSetup *setup, const GameState *state) {
    (void)setup;
    return valet_state(state)->vehicle;
}

typedef struct CellChoice {
    const WildfireState *state;
    CellState wanted;
} CellChoice;

static bool is_chosen(const void *context, Cell cell) {
    const CellChoice *choice = context;
    return wildfire_cell_state(choice->state, cell) == choice->wanted;
}

static bool draw_trail(Svg *svg, const Match *match, Locator *locate, const char *colour, const char *label) {
    Buffer trail = follow(match, locate);
    bool is_whole = !trail.failed;
    svg_line(svg, samples_in(&trail), 1, colour);
    svg_vehicle(svg, NULL, locate(match->setup, match->state), colour, label);
    buffer_free(&trail);
    return is_whole;
}

static double seconds_played(const Match *match) {
    return match->state->tick * match->setup->game->tick_seconds(match->setup->rules);
}

static bool draw_wildfire(Svg *svg, const Match *match) {
    static const char *const colours[CELL_STATE_COUNT] = {
        [CELL_BURNING] = SVG_RED, [CELL_BURNED] = SVG_INK, [CELL_EXTINGUISHED] = SVG_SKY};
    svg_legend(svg, SVG_OBSTACLE, cell_state_name(CELL_INTACT));
    for (CellState kind = CELL_BURNING; kind < CELL_STATE_COUNT; kind++) {
        svg_cells(svg, is_chosen, &(CellChoice){wildfire_state(match->state), kind}, colours[kind]);
        svg_legend(svg, colours[kind], cell_state_name(kind));
    }
    bool is_drawn = draw_trail(svg, match, locate_truck, SVG_BLUE, "truck") &&
                    draw_trail(svg, match, locate_wumpus, SVG_ORANGE, "Wumpus");
    svg_end(svg, "Wildfire, seed %lld, after %g s: Wumpus %d, truck %d", (long long)match->setup->seed,
            seconds_played(match), match->state->scores[SEAT_WUMPUS], match->state->scores[SEAT_TRUCK]);
    return is_drawn;
}

static bool draw_valet(Svg *svg, const Match *match) {
    const ValetRules *rules = valet_rules(match->setup);
    const ValetState *state = valet_state(match->state);
    Buffer trail = follow(match, locate_driver);
    bool is_whole = !trail.failed;
    svg_way(svg, &rules->vehicle, samples_in(&trail));
    buffer_free(&trail);
    svg_vehicle(svg, &rules->vehicle, rules->start, SVG_GREEN, "start");
    svg_vehicle(svg, &rules->vehicle, rules->goal, SVG_PURPLE, "goal");
    svg_end(svg, "Valet, seed %lld: %s after %g s and %.2f m", (long long)match->setup->seed,
            valet_outcome_name(state->outcome), seconds_played(match), state->metres_driven);
    return is_whole;
}

bool picture_of_match(const Match *match, Buffer *out) {
    Svg svg = svg_begin(match->setup->world, out);
    return match->setup->game == &valet_game ? draw_valet(&svg, match) : draw_wildfire(&svg, match);
}
