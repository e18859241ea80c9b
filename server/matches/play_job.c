#include "server/matches/play_job.h"

// Short enough that matches take turns at a worker, and much longer than the 0.1 ms it costs to start a job.
enum { PLAY_JOB_NS = 2000000, TICKS_PER_CLOCK_READING = 64 };

CacheKey prepared_key(const Agent *agent, uint64_t serial) {
    return (CacheKey){.maker = agent, .source = serial};
}

static void prepared_put(Cache *cache, const Agent *agent, uint64_t serial, void *prepared) {
    CacheValue value = {prepared, agent->prepared_bytes(prepared), agent->release};
    cache_put(cache, prepared_key(agent, serial), value);
}

void play_job_add_agent(PlayJob *play_job, const Agent *agent, Cache *cache, uint64_t serial) {
    if (!agent) return;
    CacheEntry *entry = agent->prepare ? cache_acquire(cache, prepared_key(agent, serial)) : NULL;
    play_job->prepared[agent->seat] = entry;
    play_job->play.players[agent->seat] = (Player){agent, .prepared = entry ? entry->value.data : NULL};
}

static uint64_t thread_cpu_ns(void) {
    return (uint64_t)(pool_thread_cpu_ms() * 1e6);
}

PlayStatus play_one_tick(const GameCodec *codec, Match *match, PlayContext *play, OrderHistory *history) {
    size_t position = match->log.size;
    play->cpu_clock_ns = thread_cpu_ns;
    PlayStatus status = match_play(match, play, match->state->tick + 1);
    for (LogEntry entry; match_read_log(match, &position, &entry);) {
        Player *player = &play->players[entry.seat];
        history_record(history, codec, &entry, position,
                       &(OrderNotes){.cpu_ms = (double)player->cpu_ns / 1e6});
        player->cpu_ns = 0;
    }
    return status;
}

void play_job_run(PlayJob *play_job, Arena *arena, Stop stop) {
    play_job->played = match_clone(play_job->original);
    play_job->status = play_job->played ? PLAY_OK : PLAY_OUT_OF_MEMORY;
    if (!play_job->played) return;
    play_job->play.arena = arena;
    play_job->play.stop = stop;

    const GameState *state = play_job->played->state;
    uint64_t deadline = uv_hrtime() + PLAY_JOB_NS;
    while (play_job->status == PLAY_OK && !state->finished && state->tick < play_job->until_tick) {
        size_t log_size = play_job->played->log.size;
        play_job->status =
            play_one_tick(play_job->codec, play_job->played, &play_job->play, &play_job->history);
        bool ordered = play_job->played->log.size > log_size;
        if ((ordered || state->tick % TICKS_PER_CLOCK_READING == 0) && uv_hrtime() > deadline) break;
    }
}

void play_job_clear(PlayJob *play_job, Cache *cache, uint64_t serial) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        Player *player = &play_job->play.players[seat];
        if (play_job->prepared[seat])
            cache_release(play_job->prepared[seat]);
        else if (player->prepared && cache)
            prepared_put(cache, player->agent, serial, player->prepared);
        else if (player->prepared)
            player_release(player);
    }
    match_destroy(play_job->played);
    history_free(&play_job->history);
    *play_job = (PlayJob){0};
}
