// What a Wildfire match between the classic agents costs, under the default rules.
// Usage: match_bench [MATCHES]
#include "engine/game/wildfire/wildfire.h"
#include "tests/bench/classic_match.h"
#include "tests/bench/workload.h"

#define FIRST_SEED 3235666703U
enum { DEFAULT_MATCHES = 50 };

typedef enum Row { MATCH_MS, ROADMAP_MS, TRUCK_MS, WUMPUS_MS, TICK_NS, MATCH_KB, TRUCK_SCORE, ROW_COUNT } Row;

static const char *const row_names[ROW_COUNT] = {
    [MATCH_MS] = "The whole match, ms",     [ROADMAP_MS] = "The truck's roadmap, ms",
    [TRUCK_MS] = "The truck's queries, ms", [WUMPUS_MS] = "The Wumpus's queries, ms",
    [TICK_NS] = "One tick of a replay, ns", [MATCH_KB] = "The finished match, kB",
    [TRUCK_SCORE] = "The truck's score",
};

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

static void measure(uint64_t seed, Figures rows[ROW_COUNT], Arena *arena) {
    uint64_t began = cpu_clock_ns();
    PlayedMatch played = play_classic_match(seed, arena);
    figures_add(&rows[MATCH_MS], ns_since(began) / 1e6);
    figures_add(&rows[ROADMAP_MS], played.roadmap_ms);
    figures_add(&rows[TRUCK_MS], played.truck_ms);
    figures_add(&rows[WUMPUS_MS], played.wumpus_ms);
    figures_add(&rows[TICK_NS], replay_ns_per_tick(played.match));
    figures_add(&rows[MATCH_KB], (double)match_bytes(played.match) / 1e3);
    figures_add(&rows[TRUCK_SCORE], played.match->state->scores[SEAT_TRUCK]);
    match_destroy(played.match);
}

int main(int argc, char **argv) {
    long matches = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_MATCHES;
    require(matches >= 1 && matches <= MAX_FIGURES, "the number of matches must be from 1 to 1000");
    Arena arena = bench_arena();
    static Figures rows[ROW_COUNT];
    for (int round = 0; round < matches; round++) measure(FIRST_SEED + (uint64_t)round, rows, &arena);
    free(arena.memory);

    printf("| Wildfire, %ld matches | Least | Median | Most |\n|---|--:|--:|--:|\n", matches);
    for (Row row = 0; row < ROW_COUNT; row++) {
        double middle = figures_median(&rows[row]);
        printf("| %s | %.1f | %.1f | %.1f |\n", row_names[row], rows[row].values[0], middle,
               rows[row].values[matches - 1]);
    }
    return EXIT_SUCCESS;
}
