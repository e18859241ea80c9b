// What a Wildfire match between the classic agents costs, under the default rules.
// Usage: match_bench [MATCHES]
#include <stdio.h>
#include <stdlib.h>

#include "engine/game/match.h"
#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/rules.h"
#include "engine/world/generator.h"
#include "tests/bench/measure.h"

#define FIRST_SEED 3235666703U
enum { ARENA_BYTES = 256 << 20, DEFAULT_MATCHES = 50, MAX_MATCHES = 1000 };

typedef enum Figure {
    MATCH_MS,
    ROADMAP_MS,
    TRUCK_MS,
    WUMPUS_MS,
    TICK_NS,
    MATCH_KB,
    TRUCK_SCORE,
    FIGURE_COUNT
} Figure;

static const char *const figure_names[FIGURE_COUNT] = {
    [MATCH_MS] = "whole match, ms of CPU",  [ROADMAP_MS] = "  truck's roadmap, ms",
    [TRUCK_MS] = "  truck's queries, ms",   [WUMPUS_MS] = "  Wumpus's queries, ms",
    [TICK_NS] = "one tick of a replay, ns", [MATCH_KB] = "finished match, kB",
    [TRUCK_SCORE] = "truck's score",
};

static double figures[FIGURE_COUNT][MAX_MATCHES];

static Match *create_match(uint64_t seed) {
    World *world = generate_wildfire_field(wildfire_field_defaults(seed));
    require(world, "out of memory");
    WildfireRules rules = wildfire_default_rules(world);
    const Setup *setup = setup_create(&wildfire_game, &rules, world, seed);
    Match *match = setup ? match_create(setup) : NULL;
    require(match, "out of memory");
    setup_release(setup);
    world_release(world);
    return match;
}

static double replay_ns_per_tick(const Match *match) {
    Replay replay;
    require(replay_start(&replay, match->setup), "out of memory");
    uint64_t began = cpu_clock_ns();
    replay_seek(&replay, match, MATCH_END);
    double ns = ns_since(began);
    require(replay.state->digest == match->state->digest, "the replay differs from the match");
    replay_release(&replay);
    return ns / match->state->tick;
}

static void measure(int round, Arena *arena) {
    uint64_t began = cpu_clock_ns();
    Match *match = create_match(FIRST_SEED + (uint64_t)round);
    Play play = {
        {{.agent = &classic_wumpus}, {.agent = &classic_truck}}, arena, .cpu_clock_ns = cpu_clock_ns};
    Player *truck = &play.players[SEAT_TRUCK];

    uint64_t roadmap_began = cpu_clock_ns();
    PlayStatus status = classic_truck.prepare(match->setup, arena, play.stop, &truck->prepared);
    figures[ROADMAP_MS][round] = ns_since(roadmap_began) / 1e6;
    arena_rewind(arena, 0);
    if (status == PLAY_OK) status = match_play(match, &play, MATCH_END);
    require(status == PLAY_OK, play_status_message(status));
    player_release(truck);

    figures[MATCH_MS][round] = ns_since(began) / 1e6;
    figures[TRUCK_MS][round] = (double)truck->cpu_ns / 1e6;
    figures[WUMPUS_MS][round] = (double)play.players[SEAT_WUMPUS].cpu_ns / 1e6;
    figures[TICK_NS][round] = replay_ns_per_tick(match);
    figures[MATCH_KB][round] = (double)match_bytes(match) / 1e3;
    figures[TRUCK_SCORE][round] = match->state->scores[SEAT_TRUCK];
    match_destroy(match);
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

int main(int argc, char **argv) {
    long matches = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_MATCHES;
    require(matches >= 1 && matches <= MAX_MATCHES, "the number of matches must be from 1 to 1000");
    Arena arena = arena_over(malloc(ARENA_BYTES), ARENA_BYTES);
    require(arena.memory, "out of memory");
    for (int round = 0; round < matches; round++) measure(round, &arena);
    free(arena.memory);

    printf("Wildfire, %ld matches from seed %u\n", matches, FIRST_SEED);
    printf("%-28s %9s %9s %9s\n", "", "least", "median", "most");
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        double *values = figures[figure];
        qsort(values, (size_t)matches, sizeof *values, ascending);
        printf("%-28s %9.2f %9.2f %9.2f\n", figure_names[figure], values[0], values[matches / 2],
               values[matches - 1]);
    }
    return EXIT_SUCCESS;
}
