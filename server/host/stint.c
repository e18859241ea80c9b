#include "server/host/stint.h"

// Short enough for matches to take turns at a worker, and long against the trip there and back.
enum { STINT_NS = 2000000, TICKS_PER_CLOCK_READING = 64 };

CacheKey prepared_key(const Agent *agent, uint64_t serial) {
    return (CacheKey){.maker = agent, .source = serial};
}

static void prepared_put(Cache *cache, const Agent *agent, uint64_t serial, void *prepared) {
    CacheValue value = {prepared, agent->prepared_bytes(prepared), agent->release};
    cache_put(cache, prepared_key(agent, serial), value);
}

void stint_seat(Stint *stint, const Agent *agent, Cache *cache, uint64_t serial) {
    if (!agent) return;
    CacheEntry *entry = agent->prepare ? cache_acquire(cache, prepared_key(agent, serial)) : NULL;
    stint->prepared[agent->seat] = entry;
    stint->play.players[agent->seat] = (Player){agent, .prepared = entry ? entry->value.data : NULL};
}

static uint64_t thread_cpu_ns(void) {
    return (uint64_t)(pool_thread_cpu_ms() * 1e6);
}

// Returns whether anyone gave an order.
static bool play_one_tick(Stint *stint) {
    Match *match = stint->played;
    size_t log_size = match->log.size, position = log_size;
    stint->status = match_play(match, &stint->play, match->state->tick + 1);
    for (LogEntry entry; match_read_log(match, &position, &entry);) {
        Player *player = &stint->play.players[entry.seat];
        ledger_record(&stint->ledger, stint->codec, &entry, position,
                      &(Remarks){.cpu_ms = (double)player->cpu_ns / 1e6});
        player->cpu_ns = 0;
    }
    return position > log_size;
}

void stint_run(Stint *stint, Arena *arena, Stop stop) {
    stint->played = match_clone(stint->original);
    stint->status = stint->played ? PLAY_OK : PLAY_OUT_OF_MEMORY;
    if (!stint->played) return;
    stint->play.arena = arena;
    stint->play.stop = stop;
    stint->play.cpu_clock_ns = thread_cpu_ns;

    const GameState *state = stint->played->state;
    uint64_t deadline = uv_hrtime() + STINT_NS;
    while (stint->status == PLAY_OK && !state->finished && state->tick < stint->until_tick) {
        bool ordered = play_one_tick(stint);
        if ((ordered || state->tick % TICKS_PER_CLOCK_READING == 0) && uv_hrtime() > deadline) break;
    }
}

void stint_clear(Stint *stint, Cache *cache, uint64_t serial) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        Player *player = &stint->play.players[seat];
        if (stint->prepared[seat])
            cache_release(stint->prepared[seat]);
        else if (player->prepared && cache)
            prepared_put(cache, player->agent, serial, player->prepared);
        else if (player->prepared)
            player_release(player);
    }
    match_destroy(stint->played);
    ledger_free(&stint->ledger);
    *stint = (Stint){0};
}
