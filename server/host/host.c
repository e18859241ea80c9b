#include "server/host/host.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/host/series.h"
#include "server/support/metrics.h"

typedef struct Load {
    int matches;
    size_t bytes;
} Load;

// All that is held, and the part of it that is still being played.
typedef struct Census {
    Load held, in_play;
    Contest *oldest_over;
    bool oldest_is_series;
} Census;

void host_init(Host *host, uv_loop_t *loop, Pool *pool) {
    *host = (Host){.loop = loop, .pool = pool};
    cache_init(&host->cache, HOST_CACHE_BYTES);
}

void host_stop(Host *host) {
    while (!LIST_EMPTY(&host->series)) series_remove((Series *)LIST_FIRST(&host->series));
    while (!LIST_EMPTY(&host->matches)) hosted_match_remove((HostedMatch *)LIST_FIRST(&host->matches));
}

void host_clear(Host *host) {
    cache_clear(&host->cache);
    library_clear(&host->library);
}

static Load load_sum(Load a, Load b) {
    return (Load){a.matches + b.matches, a.bytes + b.bytes};
}

static Load series_load(const Series *series) {
    Load load = {series->request.rounds, sizeof *series};
    for (int round = 0; round < series->started; round++)
        load.bytes += hosted_match_bytes(series->rounds[round]);
    return load;
}

static void census_add(Census *census, Contest *contest, Load load, bool is_series) {
    census->held = load_sum(census->held, load);
    if (!contest_is_over(contest)) {
        census->in_play = load_sum(census->in_play, load);
    } else if (!census->oldest_over || contest->serial < census->oldest_over->serial) {
        census->oldest_over = contest;
        census->oldest_is_series = is_series;
    }
}

static Census take_census(const Host *host) {
    Census census = {0};
    Contest *contest = NULL;
    LIST_FOREACH(contest, &host->series, link) {
        census_add(&census, contest, series_load((Series *)contest), true);
    }
    LIST_FOREACH(contest, &host->matches, link) {
        const HostedMatch *hosted = (HostedMatch *)contest;
        if (!hosted->series_id[0]) census_add(&census, contest, (Load){1, hosted_match_bytes(hosted)}, false);
    }
    return census;
}

static bool has_room(Load load, int matches) {
    return load.matches + matches <= HOST_MAX_MATCHES && load.bytes < HOST_MAX_MATCH_BYTES;
}

bool host_make_room(Host *host, int matches) {
    Census census = take_census(host);
    if (!has_room(census.in_play, matches)) return false;
    while (census.oldest_over && !has_room(census.held, matches)) {
        host->matches_evicted +=
            census.oldest_is_series ? (uint64_t)((Series *)census.oldest_over)->started : 1;
        if (census.oldest_is_series)
            series_remove((Series *)census.oldest_over);
        else
            hosted_match_remove((HostedMatch *)census.oldest_over);
        census = take_census(host);
    }
    return true;
}

uint64_t host_random(void) {
    uint64_t bits = 0;
    // It fails only on a system with no source of randomness.
    if (uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL) != 0) abort();
    return bits;
}

static void write_statuses(const ContestList *list, const char *name, const char *help, Buffer *out) {
    int counts[STATUS_COUNT] = {0};
    const Contest *contest = NULL;
    LIST_FOREACH(contest, list, link) {
        counts[contest->status]++;
    }
    metrics_family(out, name, "gauge", help);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        char label[32];
        (void)snprintf(label, sizeof label, "status=\"%s\"", status_name(status));
        metrics_sample(out, name, label, counts[status]);
    }
}

void host_write_metrics(const Host *host, Buffer *out) {
    write_statuses(&host->matches, "paddock_matches", "Matches in memory.", out);
    write_statuses(&host->series, "paddock_series", "Series in memory.", out);
    metrics_single(out, "paddock_match_bytes", "gauge", "Memory that matches and series hold.",
                   (double)take_census(host).held.bytes);
    metrics_single(out, "paddock_matches_started_total", "counter", "Matches started.",
                   (double)host->matches_started);
    metrics_single(out, "paddock_matches_evicted_total", "counter", "Matches forgotten to make room.",
                   (double)host->matches_evicted);
    metrics_single(out, "paddock_ticks_total", "counter", "Ticks played.", (double)host->ticks_played);
    metrics_single(out, "paddock_worlds", "gauge", "Worlds in memory.", host->library.count);
    metrics_single(out, "paddock_world_bytes", "gauge", "Memory that they hold.",
                   (double)host->library.bytes);
    metrics_single(out, "paddock_cache_bytes", "gauge", "Derived data that is kept.",
                   (double)host->cache.bytes);
    metrics_single(out, "paddock_cache_hits_total", "counter", "Look-ups that found their derived data.",
                   (double)host->cache.hits);
    metrics_single(out, "paddock_cache_misses_total", "counter", "Look-ups that did not.",
                   (double)host->cache.misses);
}
