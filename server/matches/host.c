#include "server/matches/host.h"

#include <stdio.h>
#include <string.h>

#include "server/matches/series.h"
#include "server/support/metrics.h"

// Sums over all matches and series in memory.
typedef struct HostTotals {
    int matches_in_play, idle_count;
    size_t bytes, student_bytes; // the second is a part of the first
    Contest *longest_idle;
} HostTotals;

static bool is_round(const Contest *contest) {
    return contest->kind == &match_kind && ((const HostedMatch *)contest)->series_id[0];
}

// True if it is over and saved, and nothing refers to it or to its rounds. Also sets `used_ms` of a series to
// the latest use of any round.
static bool can_unload(Contest *contest) {
    bool can = contest_is_over(contest) && contest->references == 1 && !contest->is_unsaved;
    const Series *series = contest->kind == &series_kind ? (Series *)contest : NULL;
    for (int i = 0; can && series && i < series->started; i++) {
        const Contest *round = &series->rounds[i]->contest;
        can = round->references == 1 && !round->is_unsaved;
        if (round->used_ms > contest->used_ms) contest->used_ms = round->used_ms;
    }
    return can;
}

static int matches_in_play(const Contest *contest) {
    if (is_round(contest) || contest_is_over(contest)) return 0;
    return contest->kind == &series_kind ? ((const Series *)contest)->request.rounds : 1;
}

// A round counts with its series.
static size_t bytes_of(const Contest *contest) {
    if (contest->kind == &series_kind) return series_bytes((const Series *)contest);
    return is_round(contest) ? 0 : hosted_match_bytes((const HostedMatch *)contest);
}

static HostUse use_of(Contest *contest) {
    if (can_unload(contest)) return (HostUse){0};
    return (HostUse){matches_in_play(contest), bytes_of(contest)};
}

static void count_list(const ContestList *list, HostTotals *totals) {
    for (Contest *contest = LIST_FIRST(list); contest; contest = LIST_NEXT(contest, link)) {
        totals->bytes += bytes_of(contest);
        if (contest->metadata.owner[0]) totals->student_bytes += use_of(contest).bytes;
        totals->matches_in_play += matches_in_play(contest);
        if (is_round(contest) || !can_unload(contest)) continue;
        totals->idle_count++;
        if (!totals->longest_idle || contest->used_ms <= totals->longest_idle->used_ms)
            totals->longest_idle = contest;
    }
}

static HostTotals count_totals(const Host *host) {
    HostTotals totals = {0};
    count_list(&host->series, &totals);
    count_list(&host->matches, &totals);
    return totals;
}

static HostTotals unload_idle(Host *host) {
    HostTotals totals = count_totals(host);
    while (totals.longest_idle &&
           (totals.idle_count >= HOST_MAX_IDLE || totals.bytes >= HOST_MAX_MATCH_BYTES / 4 ||
            uv_now(host->loop) - totals.longest_idle->used_ms >= HOST_IDLE_MS)) {
        totals.longest_idle->kind->remove(totals.longest_idle);
        totals = count_totals(host);
    }
    return totals;
}

bool host_make_room(Host *host, int matches) {
    HostTotals totals = unload_idle(host);
    return (matches == 0 || totals.matches_in_play + matches <= HOST_MAX_MATCHES) &&
           totals.bytes - totals.student_bytes < HOST_MAX_MATCH_BYTES;
}

HostUse host_use_of(const Host *host, const char *student) {
    HostUse total = {0};
    const ContestList *lists[] = {&host->matches, &host->series};
    for (int i = 0; i < 2; i++) {
        for (Contest *contest = LIST_FIRST(lists[i]); contest; contest = LIST_NEXT(contest, link)) {
            if (student ? strcmp(contest->metadata.owner, student) != 0 : !contest->metadata.owner[0])
                continue;
            HostUse use = use_of(contest);
            total = (HostUse){total.matches + use.matches, total.bytes + use.bytes};
        }
    }
    return total;
}

json_t *host_use_by_student(const Host *host) {
    json_t *uses = json_object();
    const ContestList *lists[] = {&host->matches, &host->series};
    for (int i = 0; i < 2; i++) {
        for (Contest *contest = LIST_FIRST(lists[i]); contest; contest = LIST_NEXT(contest, link)) {
            const json_t *before = json_object_get(uses, contest->metadata.owner);
            HostUse use = use_of(contest);
            json_object_set_new(uses, contest->metadata.owner,
                                json_pack("{s:I, s:I}", "matches",
                                          row_integer(before, "matches") + use.matches, "bytes",
                                          row_integer(before, "bytes") + (json_int_t)use.bytes));
        }
    }
    return uses;
}

void host_end_seat_tokens(Host *host, const char *person) {
    for (Contest *contest = LIST_FIRST(&host->matches); contest; contest = LIST_NEXT(contest, link)) {
        HostedMatch *hosted = (HostedMatch *)contest;
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
            if (strcmp(hosted_match_seat_holder(hosted, seat), person) != 0) continue;
            memset(hosted->seats[seat].token_hash, 0, HASH_BYTES);
            memset(hosted->seats[seat].token, 0, TOKEN_BYTES);
        }
    }
}

static void save_changes(const ContestList *list) {
    for (Contest *contest = LIST_FIRST(list); contest; contest = LIST_NEXT(contest, link))
        if (contest->is_unsaved) contest_save(contest, NULL, NULL, NULL);
}

static void run_maintenance(uv_timer_t *timer) {
    Host *host = timer->data;
    save_changes(&host->series);
    save_changes(&host->matches);
    if (unload_idle(host).idle_count > 0) host_schedule_maintenance(host);
}

void host_schedule_maintenance(Host *host) {
    if (!host->is_stopping && !uv_is_active((uv_handle_t *)&host->maintenance))
        uv_timer_start(&host->maintenance, run_maintenance, HOST_MAINTENANCE_MS, 0);
}

static void load_those_in_play(void *context, const StoreResult *store_result) {
    Host *host = context;
    if (!store_succeeded(store_result))
        fprintf(stderr, "paddock: cannot read the data folder: %s\n", store_result->failure);
    const json_t *rows = store_rows(store_result, 0);
    for (size_t i = 0; !host->is_stopping && i < json_array_size(rows); i++)
        loader_load(&host->loader, &contest_load_kind, host, row_text(json_array_get(rows, i), "id"), NULL);
}

void host_init(Host *host, uv_loop_t *loop, Pool *pool, Store *store) {
    *host = (Host){.loop = loop, .pool = pool, .store = store};
    cache_init(&host->cache, HOST_CACHE_BYTES);
    host->loader = (Loader){store, .pool = pool};
    TAILQ_INIT(&host->loader.loads);
    uv_timer_init(loop, &host->maintenance);
    host->maintenance.data = host;
    Transaction transaction = {0};
    transaction_add(&transaction,
                    "SELECT id FROM matches WHERE status IN ('running', 'paused') AND +series IS NULL "
                    "UNION ALL SELECT id FROM series WHERE status = 'running'",
                    "");
    store_submit(store, &transaction, load_those_in_play, host);
}

void host_stop(Host *host) {
    host->is_stopping = host->loader.is_stopping = true;
    uv_close((uv_handle_t *)&host->maintenance, NULL);
    save_changes(&host->series);
    save_changes(&host->matches);
    while (!LIST_EMPTY(&host->series)) series_kind.remove(LIST_FIRST(&host->series));
    while (!LIST_EMPTY(&host->matches)) match_kind.remove(LIST_FIRST(&host->matches));
}

void host_clear(Host *host) {
    cache_clear(&host->cache);
    world_cache_clear(&host->world_cache);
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
                   (double)count_totals(host).bytes);
    metrics_single(out, "paddock_matches_started_total", "counter", "Matches started.",
                   (double)host->matches_started);
    metrics_single(out, "paddock_ticks_total", "counter", "Ticks played.", (double)host->ticks_played);
    metrics_single(out, "paddock_worlds", "gauge", "Worlds in memory.", host->world_cache.count);
    metrics_single(out, "paddock_world_bytes", "gauge", "Memory that they hold.",
                   (double)host->world_cache.bytes);
    metrics_single(out, "paddock_cache_bytes", "gauge", "Derived data that is kept.",
                   (double)host->cache.bytes);
    metrics_single(out, "paddock_cache_hits_total", "counter", "Look-ups that found their derived data.",
                   (double)host->cache.hits);
    metrics_single(out, "paddock_cache_misses_total", "counter", "Look-ups that did not.",
                   (double)host->cache.misses);
}
