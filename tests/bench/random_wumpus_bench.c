// What the rule `random_wumpus` hides, and what it changes in the points. Each Wumpus plays the truck of its
// own name. The guess is the target that it would choose without noise, from the cell where it truly stands.
#include "engine/game/wildfire/wildfire.h"
#include "tests/bench/classic_match.h"
#include "tests/bench/measure.h"
#include "tests/bench/workload.h"

// The noise was chosen on the seeds below 1,000.
enum { DEFAULT_FIRST_SEED = 1000000, MATCHES = 100 };

typedef struct Record {
    int points[GAME_MAX_SEATS];
    int targets, guessed;
    double error; // the sum of the distances from guess to target, in cells
} Record;

static Cell target_of(const Agent *wumpus, const MatchSetup *setup, const GameState *state, Arena *arena) {
    Order order;
    require(agent_decide(wumpus, setup, state, NULL, arena, (Stop){0}, &order) == PLAY_OK, "no order");
    arena_rewind(arena, 0);
    return order.target;
}

static void play_one(const char *name, bool is_random, uint64_t seed, Arena *arena, Record *record) {
    Match *plain = create_match(seed);
    WildfireRules rules = *wildfire_rules(plain->setup);
    rules.random_wumpus = is_random;
    const MatchSetup *setup = setup_create(&wildfire_game, &rules, plain->setup->world, seed);
    Match *match = setup ? match_create(setup) : NULL;
    require(match, "out of memory");
    const Agent *wumpus = game_find_agent(&wildfire_game, SEAT_WUMPUS, name);
    PlayContext play = {{{.agent = wumpus}, {.agent = game_find_agent(&wildfire_game, SEAT_TRUCK, name)}},
                        .arena = arena};
    for (const GameState *state = match->state; !state->finished;) {
        if (state->must_decide[SEAT_WUMPUS] && wildfire_state(state)->lightable_count > 0) {
            Cell target = target_of(wumpus, setup, state, arena),
                 guess = target_of(wumpus, plain->setup, state, arena);
            record->targets++;
            record->guessed += cell_equals(target, guess);
            record->error += hypot(target.column - guess.column, target.row - guess.row);
        }
        require(match_play(match, &play, state->tick + 1) == PLAY_OK, "the match failed");
    }
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        record->points[seat] += match->state->scores[seat];
        player_release(&play.players[seat]);
    }
    match_destroy(match);
    match_destroy(plain);
    setup_release(setup);
}

int main(int argc, char **argv) {
    uint64_t first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : DEFAULT_FIRST_SEED;
    Arena arena = bench_arena();
    printf("| Agents | random_wumpus | Targets guessed | Mean error, cells | Mean points "
           "|\n|---|---|--:|--:|--:|\n");
    for (int row = 0; row < 4; row++) {
        const char *name = row < 2 ? "classic" : "expert";
        Record record = {0};
        for (uint64_t i = 0; i < MATCHES; i++) play_one(name, row % 2, first_seed + i, &arena, &record);
        printf("| %s | %s | %.0f%% | %.1f | %d : %d |\n", name, row % 2 ? "true" : "false",
               100.0 * record.guessed / record.targets, record.error / record.targets,
               record.points[SEAT_WUMPUS] / MATCHES, record.points[SEAT_TRUCK] / MATCHES);
    }
    free(arena.memory);
    return EXIT_SUCCESS;
}
