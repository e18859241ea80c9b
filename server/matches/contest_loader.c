// Loads a match, or a series with its rounds, by playing the stored replays. An unfinished one then
// continues.
#include <stdio.h>
#include <stdlib.h>

#include "server/matches/host.h"
#include "server/matches/replay_file.h"
#include "server/matches/series.h"
#include "server/worlds/scene_json.h"

enum { MATCH_ROWS, SERIES_ROWS, PIECE_ROWS, SEAT_ROWS };

typedef struct ContestLoad {
    Load load;
    Draft *drafts; // one for each row of a match
    MatchRequest series_request;
} ContestLoad;

#define SERIES_ID "coalesce((SELECT series FROM matches WHERE id = ?1), ?1)"
#define ITS_MATCHES "(id = ?1 OR series = " SERIES_ID ")"

static void ask(Load *load, Transaction *transaction) {
    static const char *const queries[] = {
        [MATCH_ROWS] =
            "SELECT *, (SELECT reference_points FROM attempts WHERE match = matches.id) AS reference_points "
            "FROM matches WHERE " ITS_MATCHES " ORDER BY serial",
        [SERIES_ROWS] = "SELECT * FROM series WHERE id = " SERIES_ID,
        [PIECE_ROWS] = "SELECT * FROM pieces WHERE match IN (SELECT serial FROM matches WHERE " ITS_MATCHES
                       ") ORDER BY match, start",
        [SEAT_ROWS] = "SELECT seats.* FROM seats JOIN matches ON match = serial WHERE id = ?1",
    };
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++)
        transaction_add(transaction, queries[i], "s", load->id);
}

static size_t match_count(const Load *load) {
    return json_array_size(store_rows(&load->store_result, MATCH_ROWS));
}

static const json_t *match_row(const Load *load, size_t index) {
    return json_array_get(store_rows(&load->store_result, MATCH_ROWS), index);
}

static Metadata metadata_of(const json_t *row) {
    Metadata metadata = {.is_public = row_integer(row, "is_public"),
                         .is_attempt = row_integer(row, "is_attempt"),
                         .reference_points = row_number(row, "reference_points")};
    ROW_COPY(metadata.id, row, "id");
    ROW_COPY(metadata.created_at, row, "created_at");
    ROW_COPY(metadata.owner, row, "owner");
    return metadata;
}

// Takes the match's pieces from `*next` on.
static json_t *assemble_replay(Load *load, const json_t *row, size_t *next) {
    const json_t *pieces = store_rows(&load->store_result, PIECE_ROWS), *piece = NULL;
    Buffer text = {0}, orders = {0};
    for (;
         (piece = json_array_get(pieces, *next)) && row_integer(piece, "match") == row_integer(row, "serial");
         ++*next)
        row_append(piece, "text", row_integer(piece, "start") < 0 ? &text : &orders);
    replay_write_rest((int)row_integer(row, "tick"), &orders, &text);
    json_t *document = text.failed ? NULL : fields_parse_own(text.data, text.length, &load->error);
    buffer_free(&text);
    buffer_free(&orders);
    return document;
}

static void complete_draft(Draft *draft, const json_t *row) {
    double speed = row_number(row, "speed");
    draft->request.pace = (Pace){speed > 0 ? speed : INFINITY, false};
    draft->metadata = metadata_of(row);
    row_append(row, "lineage", &draft->provenance);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        draft->match->state->must_decide[seat] |= row_integer(row, "deciding") >> seat & 1;
}

static bool build_series_request(ContestLoad *load, const json_t *row) {
    ValidationError *error = &load->load.error;
    Scene scene = {0};
    json_t *request = fields_parse_own(row_text(row, "request"), row_length(row, "request"), error);
    bool is_read = request &&
                   (row_length(row, "scene") == 0 ||
                    scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, error)) &&
                   series_request_read(request, scene.world ? &scene : NULL, &load->series_request, error);
    load->series_request.seed = row_integer(row, "seed");
    load->series_request.document_bytes =
        row_length(row, "request") + json_measure(row_text(row, "request"), row_length(row, "request")).bytes;
    scene_free(&scene);
    json_decref(request);
    return is_read;
}

static bool build(Load *load, Arena *arena, Stop stop) {
    Draft *drafts = ((ContestLoad *)load)->drafts = calloc(match_count(load), sizeof *drafts);
    for (size_t i = 0, next_piece = 0; drafts && i < match_count(load); i++) {
        size_t mark = arena->used;
        json_t *document = assemble_replay(load, match_row(load, i), &next_piece);
        bool is_read =
            document && replay_read(document, (ReplayOptions){0}, &drafts[i], arena, stop, &load->error);
        json_decref(document);
        arena_rewind(arena, mark);
        if (!is_read) return false;
        complete_draft(&drafts[i], match_row(load, i));
    }
    const json_t *series_row = store_row(&load->store_result, SERIES_ROWS);
    return drafts && (!series_row || build_series_request((ContestLoad *)load, series_row));
}

static const char *subject(const Load *load) {
    const json_t *series_row = store_row(&load->store_result, SERIES_ROWS);
    return row_text(series_row ? series_row : match_row(load, 0), "id");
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

static HostedMatch *admit_match(Load *load, size_t index) {
    const json_t *row = match_row(load, index);
    HostedMatch *hosted =
        (HostedMatch *)match_kind.host(load->destination, &((ContestLoad *)load)->drafts[index]);
    if (!hosted) return NULL;
    restore_status(&hosted->contest, row);
    restore_seats(hosted, store_rows(&load->store_result, SEAT_ROWS));
    hosted->saved_order_bytes = hosted->history.orders.length;
    // Another release may have written the same orders with a different length. So new pieces are numbered
    // from the store's count of bytes, and not from ours.
    hosted->order_bytes_offset = row_integer(row, "order_bytes") - (int64_t)hosted->saved_order_bytes;
    return hosted;
}

static Contest *admit_series(Load *load, const json_t *row) {
    Series *series =
        series_create(load->destination, &((ContestLoad *)load)->series_request, metadata_of(row));
    if (!series) return NULL;
    restore_status(&series->contest, row);
    for (size_t i = 0; i < match_count(load) && i < SERIES_MAX_ROUNDS; i++) {
        HostedMatch *round = admit_match(load, i);
        if (!round) {
            series_kind.remove(&series->contest);
            return NULL;
        }
        series_add_round(series, round);
    }
    return &series->contest;
}

// An unfinished contest is loaded even if memory is over its limit, because it must continue.
static bool admit(Load *load) {
    Host *host = load->destination;
    const json_t *series_row = store_row(&load->store_result, SERIES_ROWS);
    if (contest_find(series_row ? &host->series : &host->matches, subject(load))) return true;
    bool is_over =
        status_is_over(status_named(row_text(series_row ? series_row : match_row(load, 0), "status")));
    if (is_over && !host_make_room(host, 0)) return false;
    Contest *contest = series_row ? admit_series(load, series_row) : (Contest *)admit_match(load, 0);
    if (contest && !is_over) contest->kind->begin(contest);
    return contest != NULL;
}

static void clear(Load *load) {
    ContestLoad *own = (ContestLoad *)load;
    for (size_t i = 0; own->drafts && i < match_count(load); i++) draft_clear(&own->drafts[i]);
    free(own->drafts);
    own->drafts = NULL;
    match_request_release(&own->series_request);
}

const LoadKind contest_load_kind = {sizeof(ContestLoad), ask, build, subject, admit, clear};
