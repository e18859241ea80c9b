// How Wildfire's agents fare against each other, and what each skill is worth under the balanced preset.
// Every pair plays the same seeds, so a gain is a mean of differences, with its 95% confidence interval.
// Usage: experts_bench [FIRST_SEED]
#include "server/experiments/statistics.h"
#include "tests/bench/classic_match.h"
#include "tests/bench/measure.h"
#include "tests/bench/simple_agents.h"
#include "tests/bench/workload.h"

// The experts and the preset were developed on the seeds below 1,000.
enum { DEFAULT_FIRST_SEED = 1000000, CLASSIC_MATCHES = 100, BALANCED_MATCHES = 200 };

typedef struct Bench {
    uint64_t first_seed;
    Arena arena;
    WildfirePreset preset;
    int matches;
} Bench;

typedef struct Record {
    int points[GAME_MAX_SEATS][BALANCED_MATCHES];
    int wins[GAME_MAX_SEATS], orders[GAME_MAX_SEATS];
    uint64_t cpu_ns[GAME_MAX_SEATS];
    double seconds;
} Record;

static Record play(Bench *bench, const Agent *wumpus, const Agent *truck, RuleChange change) {
    Record record = {0};
    for (int i = 0; i < bench->matches; i++) {
        Match *match = create_preset_match(bench->preset, change, bench->first_seed + (uint64_t)i);
        PlayContext context = {
            {{.agent = wumpus}, {.agent = truck}}, &bench->arena, .cpu_clock_ns = cpu_clock_ns};
        PlayStatus status = match_play(match, &context, MATCH_END);
        require(status == PLAY_OK, play_status_message(status));
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
            record.points[seat][i] = match->state->scores[seat];
            record.wins[seat] += state_leader(match->setup, match->state) == seat;
            record.orders[seat] += context.players[seat].queries;
            record.cpu_ns[seat] += context.players[seat].cpu_ns;
            player_release(&context.players[seat]);
        }
        record.seconds += match->state->tick * wildfire_rules(match->setup)->tick;
        match_destroy(match);
    }
    return record;
}

static int mean_points(const Bench *bench, const Record *record, int seat) {
    int sum = 0;
    for (int i = 0; i < bench->matches; i++) sum += record->points[seat][i];
    return sum / bench->matches;
}

static void begin_table(const Bench *bench, const char *title) {
    printf("%s, on %d seeds from %llu\n\n| Wumpus | Truck | Wins | The Wumpus's wins, %% | Mean points | "
           "Mean orders | Mean CPU, ms | Mean seconds of play |\n|---|---|--:|--:|--:|--:|--:|--:|\n",
           title, bench->matches, (unsigned long long)bench->first_seed);
}

static void print_row(const Bench *bench, const char *wumpus, const char *truck, const Record *record) {
    double count = bench->matches;
    Interval share = wilson_interval(record->wins[SEAT_WUMPUS], bench->matches);
    printf("| %s | %s | %d : %d | %.0f to %.0f | %d : %d | %.0f : %.0f | %.0f : %.0f | %.0f |\n", wumpus,
           truck, record->wins[SEAT_WUMPUS], record->wins[SEAT_TRUCK], 100 * share.low, 100 * share.high,
           mean_points(bench, record, SEAT_WUMPUS), mean_points(bench, record, SEAT_TRUCK),
           record->orders[SEAT_WUMPUS] / count, record->orders[SEAT_TRUCK] / count,
           (double)record->cpu_ns[SEAT_WUMPUS] / 1e6 / count,
           (double)record->cpu_ns[SEAT_TRUCK] / 1e6 / count, record->seconds / count);
}

static Record compare(Bench *bench, const Agent *wumpus, const Agent *truck) {
    Record record = play(bench, wumpus, truck, NULL);
    print_row(bench, wumpus->name, truck->name, &record);
    return record;
}

static void compare_experts(Bench *bench, const char *wumpus, RuleChange change) {
    Record record = play(bench, &expert_wumpus, &expert_truck, change);
    print_row(bench, wumpus, expert_truck.name, &record);
}

static void print_gain(const char *skill, int seat, const Record *without, const Record *with) {
    double gains[BALANCED_MATCHES];
    for (int i = 0; i < BALANCED_MATCHES; i++) gains[i] = with->points[seat][i] - without->points[seat][i];
    sort_values(gains, BALANCED_MATCHES);
    Distribution gain = distribution_of(gains, BALANCED_MATCHES);
    printf("| %s | %+.0f ± %.0f |\n", skill, gain.mean, 1.96 * gain.deviation / sqrt(BALANCED_MATCHES));
}

static void compare_under_default_rules(Bench *bench) {
    bench->preset = WILDFIRE_CLASSIC;
    bench->matches = CLASSIC_MATCHES;
    begin_table(bench, "The default rules");
    compare(bench, &classic_wumpus, &classic_truck);
    compare(bench, &expert_wumpus, &classic_truck);
    compare(bench, &classic_wumpus, &expert_truck);
    compare(bench, &expert_wumpus, &expert_truck);
}

static void add_noise(WildfireRules *rules) {
    rules->random_wumpus = true;
}

static void speed_up_wumpus(WildfireRules *rules) {
    rules->wumpus_action_time *= 0.9;
}

static void slow_down_wumpus(WildfireRules *rules) {
    rules->wumpus_action_time *= 1.1;
}

static void compare_under_balanced_rules(Bench *bench) {
    bench->preset = WILDFIRE_BALANCED;
    bench->matches = BALANCED_MATCHES;
    begin_table(bench, "\nThe balanced preset");
    Record experts = compare(bench, &expert_wumpus, &expert_truck);
    compare_experts(bench, "expert, with random_wumpus", add_noise);
    compare_experts(bench, "expert, 10% less time for an action", speed_up_wumpus);
    compare_experts(bench, "expert, 10% more time for an action", slow_down_wumpus);
    Record greedy_curve = compare(bench, &expert_wumpus, &greedy_curve_truck);
    Record greedy_roadmap = compare(bench, &expert_wumpus, &greedy_roadmap_truck);
    Record expert_curve = compare(bench, &expert_wumpus, &expert_curve_truck);
    compare(bench, &expert_wumpus, &classic_truck);
    Record far_from_truck = compare(bench, &classic_wumpus, &expert_truck);
    Record nearest_cell = compare(bench, &greedy_wumpus, &expert_truck);

    printf("\n| Skill | Gain in the seat's points |\n|---|--:|\n");
    print_gain("The roadmap, when going to the nearest fire", SEAT_TRUCK, &greedy_curve, &greedy_roadmap);
    print_gain("The roadmap, with the expert's strategy", SEAT_TRUCK, &expert_curve, &experts);
    print_gain("The expert's strategy, with one curve", SEAT_TRUCK, &greedy_curve, &expert_curve);
    print_gain("The expert's strategy, with the roadmap", SEAT_TRUCK, &greedy_roadmap, &experts);
    print_gain("The expert Wumpus over the nearest cell", SEAT_WUMPUS, &nearest_cell, &experts);
    print_gain("The expert Wumpus over the classic one", SEAT_WUMPUS, &far_from_truck, &experts);
}

int main(int argc, char **argv) {
    Bench bench = {argc > 1 ? strtoull(argv[1], NULL, 10) : DEFAULT_FIRST_SEED, .arena = bench_arena()};
    compare_under_default_rules(&bench);
    compare_under_balanced_rules(&bench);
    free(bench.arena.memory);
    return EXIT_SUCCESS;
}
