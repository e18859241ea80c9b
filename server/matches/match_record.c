// Saves a match to the store. Every statement is safe to repeat, so saves may overlap, and the next save
// repairs a failed one.
#include "server/matches/host.h"
#include "server/matches/match_json.h"
#include "server/matches/replay_file.h"

static void add_row(const HostedMatch *hosted, Transaction *transaction) {
    const Metadata *metadata = &hosted->contest.metadata;
    Buffer head = {0};
    replay_write_head(hosted, &head);
    transaction_add(transaction,
                    "INSERT INTO matches (id, owner, created_at, series, lineage, head_bytes, is_attempt) "
                    "SELECT ?1, ?2, ?3, nullif(?4, ''), ?5, ?6, ?7 WHERE NOT EXISTS (SELECT 1 FROM matches "
                    "WHERE id = ?1) "
                    "AND (?4 = '' OR EXISTS (SELECT 1 FROM series WHERE id = ?4))",
                    "ssssbIi", metadata->id, metadata->owner, metadata->created_at, hosted->series_id,
                    hosted->provenance.data, hosted->provenance.length, (int64_t)head.length,
                    metadata->is_attempt);
    transaction_add(transaction,
                    "INSERT OR IGNORE INTO pieces SELECT serial, -1, ?2 FROM matches WHERE id = ?1", "sb",
                    metadata->id, head.data, head.length);
    transaction->statements.failed |= head.failed;
    buffer_free(&head);
}

// An earlier save may have stored some of these bytes already. The statement inserts only the missing part.
static void add_orders(const HostedMatch *hosted, Transaction *transaction) {
    const Buffer *orders = &hosted->history.orders;
    size_t start = hosted->saved_order_bytes;
    transaction->statements.failed |= orders->failed;
    if (orders->length <= start) return;
    transaction_add(transaction,
                    "INSERT INTO pieces SELECT serial, order_bytes, "
                    "CAST(substr(CAST(?2 AS BLOB), order_bytes - ?3 + 1) AS TEXT) "
                    "FROM matches WHERE id = ?1 AND order_bytes < ?4",
                    "sbII", hosted->contest.metadata.id, orders->data + start, orders->length - start,
                    (int64_t)start + hosted->order_bytes_offset,
                    (int64_t)orders->length + hosted->order_bytes_offset);
}

static void add_progress(const HostedMatch *hosted, Status status, Transaction *transaction) {
    const Contest *contest = &hosted->contest;
    int deciding = 0;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        deciding |= hosted->match->state->must_decide[seat] << seat;
    Buffer summary = {0};
    match_write_summary(hosted, status, hosted_match_has_secrets(hosted) && !status_is_over(status),
                        &summary);
    transaction_add(
        transaction,
        "UPDATE matches SET is_public = ?2, status = ?3, failure = ?4, summary = ?5, speed = nullif(?6, 0), "
        "tick = ?7, deciding = ?8, order_bytes = ?9 WHERE id = ?1",
        "sissbfiiI", contest->metadata.id, contest->metadata.is_public, status_name(status), contest->failure,
        summary.data, summary.length, isinf(hosted->speed) ? 0.0 : hosted->speed, hosted_match_tick(hosted),
        deciding, (int64_t)hosted->history.orders.length + hosted->order_bytes_offset);
    transaction->statements.failed |= summary.failed;
    buffer_free(&summary);
}

static void add_seat(const HostedMatch *hosted, int number, Transaction *transaction) {
    const Seat *seat = &hosted->seats[number];
    transaction_add(
        transaction,
        "INSERT OR REPLACE INTO seats SELECT serial, ?2, ?3, ?4, ?5, ?6, ?7 FROM matches WHERE id = ?1",
        "sissfis", hosted->contest.metadata.id, number, hosted->agent_choices.seats[number].student,
        seat->token_hash, seat->bank_ms, seat->answered_turn, seat->answer_hash);
}

size_t match_record_save(Contest *contest, Status status, Transaction *transaction) {
    const HostedMatch *hosted = (HostedMatch *)contest;
    if (!contest->is_stored) add_row(hosted, transaction);
    add_orders(hosted, transaction);
    add_progress(hosted, status, transaction);
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++) {
        if (hosted->agent_choices.seats[seat].agent) continue;
        add_seat(hosted, seat, transaction);
        // The score is stored in the same transaction as the end of the match, so that a crash cannot lose
        // it.
        if (contest->metadata.is_attempt && status_is_over(status))
            contest->host->add_attempt_result(hosted, seat, transaction);
    }
    return hosted->history.orders.length;
}

void match_record_saved(Contest *contest, size_t mark) {
    ((HostedMatch *)contest)->saved_order_bytes = mark;
}
