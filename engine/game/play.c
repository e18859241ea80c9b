// Playing a match with built-in agents.
#include "engine/game/match.h"

enum { TICKS_PER_STOP_CHECK = 256 };

static uint64_t read_clock(const PlayContext *play) {
    return play->cpu_clock_ns ? play->cpu_clock_ns() : 0;
}

static PlayStatus prepare_once(Player *player, const MatchSetup *setup, const PlayContext *play) {
    if (player->prepared || !player->agent->prepare) return PLAY_OK;
    size_t mark = play->arena->used;
    PlayStatus status = player->agent->prepare(setup, play->arena, play->stop, &player->prepared);
    arena_rewind(play->arena, mark);
    return status;
}

static PlayStatus decide_and_give(Player *player, Match *match, const PlayContext *play) {
    size_t mark = play->arena->used;
    Order order;
    RuleViolation violation;
    PlayStatus status = agent_decide(player->agent, match->setup, match->state, player->prepared, play->arena,
                                     play->stop, &order);
    // After a stop its collision tests found everything blocked, so the order may not be the usual one.
    if (stop_requested(play->stop)) status = PLAY_STOPPED;
    if (status == PLAY_OK) status = match_give_order(match, player->agent->seat, &order, &violation);
    arena_rewind(play->arena, mark);
    return status;
}

static PlayStatus take_turn(Player *player, Match *match, const PlayContext *play) {
    if (!player->agent) return PLAY_NEEDS_ORDER;
    if (stop_requested(play->stop)) return PLAY_STOPPED;
    uint64_t began = read_clock(play);
    PlayStatus status = prepare_once(player, match->setup, play);
    if (status == PLAY_OK) status = decide_and_give(player, match, play);
    player->cpu_ns += read_clock(play) - began;
    player->queries += status == PLAY_OK;
    return status;
}

PlayStatus match_play(Match *match, PlayContext *play, int until_tick) {
    const GameState *state = match->state;
    while (!state->finished && state->tick < until_tick) {
        int seat = state_seat_to_decide(state);
        if (seat != NO_SEAT) {
            PlayStatus status = take_turn(&play->players[seat], match, play);
            if (status != PLAY_OK) return status;
            continue;
        }
        match_step(match);
        if (state->tick % TICKS_PER_STOP_CHECK == 0 && stop_requested(play->stop)) return PLAY_STOPPED;
    }
    return PLAY_OK;
}

void player_release(Player *player) {
    if (player->prepared) player->agent->release(player->prepared);
    player->prepared = NULL;
}
