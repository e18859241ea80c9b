#include "server/tournaments/rater.h"

#include <math.h>
#include <stdlib.h>

#include "server/tournaments/ratings.h"
#include "server/tournaments/tournaments.h"

enum { RETRY_MS = 2000 };

// clang-format off
#define WITH_STALE \
    "WITH stale AS MATERIALIZED (SELECT serial, " SQL_COMPLETE_ROUNDS " AS complete, removals FROM tournaments " \
    "  WHERE (rated_rounds, rated_removals) != (" SQL_COMPLETE_ROUNDS ", removals) LIMIT 1) "

// A row for a seat. Its lists are texts, because freeing so many rows would hold up the loop. `results` has
// the numbers of a Played for each match that counts for the seat.
#define SELECT_SEAT(own, other) \
    "SELECT stale.*, " \
    "  (SELECT group_concat(serial, ' ') FROM entrants WHERE tournament = stale.serial AND seat = " own ") AS entrants, " \
    "  (SELECT group_concat(format('%d %d %d %d %d %d %d', round, entrant_" own ", entrant_" other ", " \
    "     points_" own ", points_" other ", status_" own " != 'answered', status_" other " != 'answered'), ' ') " \
    "   FROM tournament_matches WHERE tournament = stale.serial AND round <= complete AND counts_" own ") AS results " \
    "FROM stale "

static const char SELECT_STALE[] = WITH_STALE SELECT_SEAT("0", "1") "UNION ALL " SELECT_SEAT("1", "0");

static const char UPDATE_ENTRANTS[] =
    "UPDATE entrants SET rating = value ->> 'rating', standing = value FROM json_each(?1) "
    "WHERE serial = value ->> 'id'";

static const char UPDATE_TOURNAMENT[] =
    "UPDATE tournaments SET rated_rounds = ?2, rated_removals = ?3 WHERE serial = ?1";

static const char DELETE_BUILDS[] =
    "DELETE FROM entrant_builds WHERE entrant IN (SELECT entrants.serial FROM tournaments "
    "  JOIN entrants ON tournament = tournaments.serial WHERE tournament = ?1 AND rated_rounds = rounds)";
// clang-format on

// ---- On a worker ----

typedef struct Played {
    int round, entrant, opponent, points, opponent_points, has_forfeited, opponent_has_forfeited;
} Played;

typedef struct Record {
    int matches, wins, forfeits;
    int64_t points;
} Record;

// Reads whole numbers with spaces between them. NULL if the arena is full.
static int *read_numbers(const json_t *row, const char *column, Arena *arena, size_t *count) {
    int *numbers = ARENA_ALLOC(arena, int, row_length(row, column) / 2 + 1);
    *count = 0;
    for (char *text = (char *)row_text(row, column); numbers && *text;)
        numbers[(*count)++] = (int)strtol(text, &text, 10);
    return numbers;
}

static int compare_integers(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void count_match(const Played *match, Record *record) {
    record->matches++;
    record->forfeits += match->has_forfeited;
    if (match->has_forfeited) return;
    record->wins += match->opponent_has_forfeited || match->points > match->opponent_points;
    record->points += match->points;
}

static void write_standing(int entrant, Rating rating, Record record, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_integer("id", entrant, out);
    json_write_decimal("rating", rating.value, 1, out);
    json_write_decimal("low", rating.low, 1, out);
    json_write_decimal("high", rating.high, 1, out);
    json_write_integer("matches", record.matches, out);
    json_write_integer("wins", record.wins, out);
    json_write_integer("forfeits", record.forfeits, out);
    json_write_integer("points", record.points, out);
    json_end_object(out);
}

static bool rate_seat(const json_t *row, Arena *arena, Stop stop, Buffer *standings) {
    size_t entrant_count, number_count, outcome_count = 0;
    int *entrants = read_numbers(row, "entrants", arena, &entrant_count);
    const Played *matches = (const void *)read_numbers(row, "results", arena, &number_count);
    size_t match_count = number_count * sizeof(int) / sizeof(Played);
    if (match_count == 0) return matches != NULL;
    Outcome *outcomes = ARENA_ALLOC(arena, Outcome, match_count);
    Record *records = ARENA_ALLOC_ZEROED(arena, Record, entrant_count);
    Rating *ratings = ARENA_ALLOC(arena, Rating, entrant_count);
    if (!entrants || !outcomes || !records || !ratings) return false;

    qsort(entrants, entrant_count, sizeof *entrants, compare_integers);
    for (const Played *match = matches; match < matches + match_count; match++) {
        const int *found = bsearch(&match->entrant, entrants, entrant_count, sizeof *found, compare_integers);
        if (!found) continue;
        count_match(match, &records[found - entrants]);
        // The points against an opponent who has stopped playing cannot be compared with others'.
        if (match->opponent_has_forfeited && !match->has_forfeited) continue;
        outcomes[outcome_count++] =
            (Outcome){match->round - 1, match->opponent, (int)(found - entrants),
                      match->has_forfeited ? -INFINITY : (double)match->points - match->opponent_points};
    }
    if (!ratings_compute(outcomes, outcome_count, (int)entrant_count, (int)row_integer(row, "complete"),
                         arena, stop, ratings))
        return false;
    for (size_t i = 0; i < entrant_count; i++) write_standing(entrants[i], ratings[i], records[i], standings);
    return true;
}

static void rate(void *context, Arena *arena, Stop stop) {
    Rater *rater = context;
    Transaction *transaction = &rater->transaction;
    const json_t *row = NULL;
    Buffer standings = {0};
    json_begin_array(NULL, &standings);
    for (size_t seat = 0; seat < json_array_size(rater->rows); seat++) {
        row = json_array_get(rater->rows, seat);
        if (!rate_seat(row, arena, stop, &standings)) standings.failed = true;
    }
    json_end_array(&standings);
    int64_t serial = row_integer(row, "serial");
    transaction_add(transaction, UPDATE_ENTRANTS, "b", standings.data, standings.length);
    transaction_add(transaction, UPDATE_TOURNAMENT, "III", serial, row_integer(row, "complete"),
                    row_integer(row, "removals"));
    transaction_add(transaction, DELETE_BUILDS, "I", serial);
    transaction->statements.failed |= standings.failed;
    buffer_free(&standings);
}

// ---- On the loop ----

static void on_timer(uv_timer_t *timer) {
    rater_wake(timer->data);
}

static void end_turn(Rater *rater, bool has_failed) {
    rater->is_busy = false;
    if (has_failed && !rater->is_stopped)
        uv_timer_start(&rater->timer, on_timer, RETRY_MS, 0);
    else if (rater->must_look_again)
        rater_wake(rater);
}

static void on_stored(void *context, const StoreResult *store_result) {
    Rater *rater = context;
    rater->must_look_again = true;
    end_turn(rater, !store_succeeded(store_result));
}

static void on_rated(void *context) {
    Rater *rater = context;
    json_decref(rater->rows);
    if (rater->job.cancelled)
        transaction_free(&rater->transaction);
    else
        store_submit(rater->api->host.store, &rater->transaction, on_stored, rater);
}

static void on_rows(void *context, const StoreResult *store_result) {
    Rater *rater = context;
    if (!store_succeeded(store_result) || !store_row(store_result, 0) || rater->is_stopped) {
        end_turn(rater, !store_succeeded(store_result));
        return;
    }
    rater->rows = json_incref(store_rows(store_result, 0));
    rater->job = (Job){.run = rate, .done = on_rated, .context = rater, .lane = JOB_LANE_MATCH};
    pool_submit(rater->api->class_pool, &rater->job); // this lane refuses nothing
}

void rater_wake(Rater *rater) {
    rater->must_look_again = rater->is_busy;
    if (rater->is_busy || rater->is_stopped) return;
    rater->is_busy = true;
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_STALE, "");
    store_submit(rater->api->host.store, &transaction, on_rows, rater);
}

void rater_init(Rater *rater, Api *api) {
    *rater = (Rater){api, .timer.data = rater};
    uv_timer_init(api->host.loop, &rater->timer);
}

void rater_stop(Rater *rater) {
    rater->is_stopped = true;
    uv_close((uv_handle_t *)&rater->timer, NULL);
}
