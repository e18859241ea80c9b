// How Wildfire's agents fare against each other under the default rules, over 100 seeds.
// Usage: experts_bench [FIRST_SEED]
#include "engine/game/wildfire/wildfire.h"
#include "tests/bench/classic_match.h"
#include "tests/bench/measure.h"
#include "tests/bench/workload.h"

// The experts were developed on the seeds below 1,000.
enum { DEFAULT_FIRST_SEED = 1000000, MATCHES = 100 };

typedef struct Record {
    int wins, points;
    uint64_t cpu_ns;
} Record;

static void play_one(const Agent *wumpus, const Agent *truck, uint64_t seed, Arena *arena, Record *records) {
    Match *match = create_match(seed);
    PlayContext play = {{{.agent = wumpus}, {.agent = truck}}, arena, .cpu_clock_ns = cpu_clock_ns};
    PlayStatus status = match_play(match, &play, MATCH_END);
    require(status == PLAY_OK, play_status_message(status));
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        records[seat].wins += state_leader(match->setup, match->state) == seat;
        records[seat].points += match->state->scores[seat];
        records[seat].cpu_ns += play.players[seat].cpu_ns;
        player_release(&play.players[seat]);
    }
    match_destroy(match);
}

static void compare(const Agent *wumpus, const Agent *truck, uint64_t first_seed, Arena *arena) {
    Record records[GAME_MAX_SEATS] = {0};
    for (uint64_t i = 0; i < MATCHES; i++) play_one(wumpus, truck, first_seed + i, arena, records);
    const Record *w = &records[SEAT_WUMPUS], *t = &records[SEAT_TRUCK];
    printf("| %s | %s | %d : %d | %d : %d | %.0f : %.0f |\n", wumpus->name, truck->name, w->wins, t->wins,
           w->points / MATCHES, t->points / MATCHES, (double)w->cpu_ns / 1e6 / MATCHES,
           (double)t->cpu_ns / 1e6 / MATCHES);
}

int main(int argc, char **argv) {
    uint64_t first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : DEFAULT_FIRST_SEED;
    Arena arena = bench_arena();
    printf("| Wumpus | Truck | Wins on %d seeds from %llu | Mean points | Mean CPU, ms "
           "|\n|---|---|--:|--:|--:|\n",
           MATCHES, (unsigned long long)first_seed);
    compare(&classic_wumpus, &classic_truck, first_seed, &arena);
    compare(&expert_wumpus, &classic_truck, first_seed, &arena);
    compare(&classic_wumpus, &expert_truck, first_seed, &arena);
    compare(&expert_wumpus, &expert_truck, first_seed, &arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
