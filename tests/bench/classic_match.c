#include "tests/bench/classic_match.h"

#include "tests/bench/measure.h"

Match *create_preset_match(WildfirePreset preset, RuleChange change, uint64_t seed) {
    World *world = generate_wildfire_field(wildfire_preset_field(preset, seed));
    require(world, "out of memory");
    WildfireRules rules = wildfire_preset_rules(preset, world);
    if (change) change(&rules);
    const MatchSetup *setup = setup_create(&wildfire_game, &rules, world, seed);
    Match *match = setup ? match_create(setup) : NULL;
    require(match, "out of memory");
    setup_release(setup);
    world_release(world);
    return match;
}

Match *create_match(uint64_t seed) {
    return create_preset_match(WILDFIRE_CLASSIC, NULL, seed);
}

PlayedMatch play_classic_match(uint64_t seed, Arena *arena) {
    Match *match = create_match(seed);
    PlayContext play = {
        {{.agent = &classic_wumpus}, {.agent = &classic_truck}}, arena, .cpu_clock_ns = cpu_clock_ns};
    Player *truck = &play.players[SEAT_TRUCK];

    arena_rewind(arena, 0);
    uint64_t began = cpu_clock_ns();
    PlayStatus status = classic_truck.prepare(match->setup, arena, play.stop, &truck->prepared);
    double roadmap_ms = ns_since(began) / 1e6;
    arena_rewind(arena, 0);
    if (status == PLAY_OK) status = match_play(match, &play, MATCH_END);
    require(status == PLAY_OK, play_status_message(status));
    player_release(truck);
    return (PlayedMatch){match, roadmap_ms, (double)truck->cpu_ns / 1e6,
                         (double)play.players[SEAT_WUMPUS].cpu_ns / 1e6};
}
