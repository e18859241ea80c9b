// Brings back a match, or a series with its rounds, by playing the stored replays. One that is not over goes
// on.
#include <stdio.h>
#include <stdlib.h>

#include "server/codec/scene_json.h"
#include "server/host/host.h"
#include "server/host/replay_file.h"
#include "server/host/series.h"

enum { MATCH_ROWS, SERIES_ROWS, PIECE_ROWS, SEAT_ROWS };

typedef struct ContestRecall {
    Recall recall;
    Draft *drafts; // one for each row of a match
    MatchRequest series_request;
} ContestRecall;

#define SERIES_ID "coalesce((SELECT series FROM matches WHERE id = ?1), ?1)"
#define ITS_MATCHES "(id = ?1 OR series = " SERIES_ID ")"

static void ask(Recall *recalled, Transaction *transaction) {
    static const char *const queries[] = {
        [MATCH_ROWS] = "SELECT * FROM matches WHERE " ITS_MATCHES " ORDER BY serial",
        [SERIES_ROWS] = "SELECT * FROM series WHERE id = " SERIES_ID,
        [PIECE_ROWS] = "SELECT * FROM pieces WHERE match IN (SELECT serial FROM matches WHERE " ITS_MATCHES
                       ") ORDER BY match, start",
        [SEAT_ROWS] = "SELECT seats.* FROM seats JOIN matches ON match = serial WHERE id = ?1",
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        transaction_add(transaction, queries[i], "s", recalled->id);
}

static size_t match_count(const Recall *recalled) {
    return json_array_size(receipt_rows(&recalled->receipt, MATCH_ROWS));
}

static const json_t *match_row(const Recall *recalled, size_t index) {
    return json_array_get(receipt_rows(&recalled->receipt, MATCH_ROWS), index);
}

static Papers papers_of(const json_t *row) {
    Papers papers = {.is_public = row_integer(row, "is_public"),
                     .is_attempt = row_integer(row, "is_attempt")};
    ROW_COPY(papers.id, row, "id");
    ROW_COPY(papers.created_at, row, "created_at");
    ROW_COPY(papers.owner, row, "owner");
    return papers;
}

// Takes the match's pieces from `*next` on.
static json_t *assemble_replay(Recall *recalled, const json_t *row, size_t *next) {
    const json_t *pieces = receipt_rows(&recalled->receipt, PIECE_ROWS), *piece = NULL;
    Buffer text = {0}, orders = {0};
    for (;
         (piece = json_array_get(pieces, *next)) && row_integer(piece, "match") == row_integer(row, "serial");
         ++*next)
        row_append(piece, "text", row_integer(piece, "start") < 0 ? &text : &orders);
    replay_write_rest((int)row_integer(row, "tick"), &orders, &text);
    json_t *document = text.failed ? NULL : fields_parse_own(text.data, text.length, &recalled->complaint);
    buffer_free(&text);
    buffer_free(&orders);
    return document;
}

static void complete_draft(Draft *draft, const json_t *row) {
    double speed = row_number(row, "speed");
    draft->request.pace = (Pace){speed > 0 ? speed : INFINITY, false};
    draft->papers = papers_of(row);
    row_append(row, "lineage", &draft->lineage);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        draft->match->state->must_decide[seat] |= row_integer(row, "deciding") >> seat & 1;
}

static bool build_series_request(ContestRecall *recalled, const json_t *row) {
    Complaint *complaint = &recalled->recall.complaint;
    Scene scene = {0};
    json_t *request = fields_parse_own(row_text(row, "request"), row_length(row, "request"), complaint);
    bool is_read =
        request &&
        (row_length(row, "scene") == 0 ||
         scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, complaint)) &&
        series_request_read(request, scene.world ? &scene : NULL, &recalled->series_request, complaint);
    recalled->series_request.seed = row_integer(row, "seed");
    recalled->series_request.document_bytes =
        row_length(row, "request") + json_measure(row_text(row, "request"), row_length(row, "request")).bytes;
    scene_free(&scene);
    json_decref(request);
    return is_read;
}

static bool build(Recall *recalled, Arena *arena, Stop stop) {
    Draft *drafts = ((ContestRecall *)recalled)->drafts = calloc(match_count(recalled), sizeof *drafts);
    for (size_t i = 0, next_piece = 0; drafts && i < match_count(recalled); i++) {
        size_t mark = arena->used;
        json_t *document = assemble_replay(recalled, match_row(recalled, i), &next_piece);
        bool is_read =
            document && replay_read(document, (Retelling){0}, &drafts[i], arena, stop, &recalled->complaint);
        json_decref(document);
        arena_rewind(arena, mark);
        if (!is_read) return false;
        complete_draft(&drafts[i], match_row(recalled, i));
    }
    const json_t *series_row = receipt_row(&recalled->receipt, SERIES_ROWS);
    return drafts && (!series_row || build_series_request((ContestRecall *)recalled, series_row));
}

static const char *subject(const Recall *recalled) {
    const json_t *series_row = receipt_row(&recalled->receipt, SERIES_ROWS);
    return row_text(series_row ? series_row : match_row(recalled, 0), "id");
}

static void restore_status(Contest *contest, const json_t *row) {
    contest->is_stored = true;
    contest->status = status_named(row_text(row, "status"));
    if (contest_is_over(contest)) contest->ending = contest->status;
    ROW_COPY(contest->failure, row, "failure");
}

static void restore_seats(HostedMatch *hosted, const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        Seat *seat = &hosted->seats[(uint64_t)row_integer(row, "seat") % GAME_MAX_SEATS];
        *seat = (Seat){.bank_ms = row_number(row, "bank_ms"),
                       .answered_turn = (int)row_integer(row, "answered_turn")};
        ROW_COPY(seat->token_hash, row, "token_hash");
        ROW_COPY(seat->answer_hash, row, "answer_hash");
    }
}

static HostedMatch *admit_match(Recall *recalled, size_t index) {
    const json_t *row = match_row(recalled, index);
    HostedMatch *hosted =
        (HostedMatch *)match_kind.host(recalled->host, &((ContestRecall *)recalled)->drafts[index]);
    if (!hosted) return NULL;
    restore_status(&hosted->contest, row);
    restore_seats(hosted, receipt_rows(&recalled->receipt, SEAT_ROWS));
    hosted->saved_order_bytes = hosted->ledger.orders.length;
    // Another release may have written the same orders in other words. Pieces go on from the store's count.
    hosted->order_bytes_offset = row_integer(row, "order_bytes") - (int64_t)hosted->saved_order_bytes;
    return hosted;
}

static Contest *admit_series(Recall *recalled, const json_t *row) {
    Series *series =
        series_create(recalled->host, &((ContestRecall *)recalled)->series_request, papers_of(row));
    if (!series) return NULL;
    restore_status(&series->contest, row);
    for (size_t i = 0; i < match_count(recalled) && i < SERIES_MAX_ROUNDS; i++) {
        HostedMatch *round = admit_match(recalled, i);
        if (!round) {
            series_kind.remove(&series->contest);
            return NULL;
        }
        series_add_round(series, round);
    }
    return &series->contest;
}

// What is not over is always let in, since it must go on.
static bool admit(Recall *recalled) {
    Host *host = recalled->host;
    const json_t *series_row = receipt_row(&recalled->receipt, SERIES_ROWS);
    if (contest_find(series_row ? &host->series : &host->matches, subject(recalled))) return true;
    bool is_over =
        status_is_over(status_named(row_text(series_row ? series_row : match_row(recalled, 0), "status")));
    if (is_over && !host_make_room(host, 0)) return false;
    Contest *contest = series_row ? admit_series(recalled, series_row) : (Contest *)admit_match(recalled, 0);
    if (contest && !is_over) contest->kind->begin(contest);
    return contest != NULL;
}

static void clear(Recall *recalled) {
    ContestRecall *own = (ContestRecall *)recalled;
    for (size_t i = 0; own->drafts && i < match_count(recalled); i++) draft_clear(&own->drafts[i]);
    free(own->drafts);
    own->drafts = NULL;
    match_request_release(&own->series_request);
}

const RecallKind contest_recall = {sizeof(ContestRecall), ask, build, subject, admit, clear};
