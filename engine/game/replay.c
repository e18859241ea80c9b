// Going through a match again, from its log alone.
#include <stdlib.h>

#include "engine/game/match.h"

bool replay_start(Replay *replay, const MatchSetup *setup) {
    *replay = (Replay){.state = state_create(setup)};
    return replay->state != NULL;
}

void replay_release(Replay *replay) {
    free(replay->state);
    replay->state = NULL;
}

static ReplayEvent advance_up_to(Replay *replay, const Match *match, int last_tick, LogEntry *entry) {
    const MatchSetup *setup = match->setup;
    size_t after = replay->position;
    if (match_read_log(match, &after, entry) && entry->tick == replay->state->tick) {
        setup->game->give_order(setup, replay->state, entry->seat, &entry->order);
        replay->position = after;
        return REPLAY_ORDER;
    }
    if (replay->state->tick >= last_tick || replay->state->tick >= match->state->tick)
        return REPLAY_CAUGHT_UP;
    setup->game->step(setup, replay->state);
    return REPLAY_TICK;
}

ReplayEvent replay_advance(Replay *replay, const Match *match, LogEntry *entry) {
    return advance_up_to(replay, match, MATCH_END, entry);
}

void replay_seek(Replay *replay, const Match *match, int tick) {
    LogEntry entry;
    while (advance_up_to(replay, match, tick, &entry) != REPLAY_CAUGHT_UP) continue;
}
