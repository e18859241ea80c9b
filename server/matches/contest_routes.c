#include "server/matches/contest_routes.h"

#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/store_request.h"
#include "server/json/writer.h"
#include "server/matches/match_json.h"
#include "server/matches/series.h"
#include "server/matches/visibility.h"

void link_write(const char *page, const char *id, const HttpOrigin *origin, Buffer *out) {
    json_write_format("watch_url", out, "%s/%s?id=%s", origin->text, page, id);
}

void contest_write(const Contest *contest, bool veiled, const HttpOrigin *origin, Buffer *out) {
    if (contest->kind == &series_kind)
        series_write_summary((const Series *)contest, contest->status, out);
    else
        match_write_summary((const HostedMatch *)contest, contest->status, veiled, out);
    link_write(contest->kind->name, contest->metadata.id, origin, out);
}

static void write_name(const Api *api, const char *id, Buffer *out) {
    const Person *student = directory_find(&api->directory, id);
    if (student) json_write_text(student->id, row_text(student->row, "name"), out);
}

void contest_write_names(const Api *api, const Person *reader, const Contest *contest, Buffer *out) {
    if (!reader->row) return;
    json_begin_object("names", out);
    write_name(api, contest->metadata.owner, out);
    for (int seat = 0; contest->kind == &match_kind && seat < GAME_MAX_SEATS; seat++) {
        const char *holder = hosted_match_seat_holder((const HostedMatch *)contest, seat);
        if (strcmp(holder, contest->metadata.owner) != 0) write_name(api, holder, out);
    }
    json_end_object(out);
}

static void write_rounds(const Series *series, const HttpOrigin *origin, Buffer *out) {
    json_begin_array("rounds", out);
    for (int round = 0; round < series->started; round++) {
        json_begin_object(NULL, out);
        contest_write(&series->rounds[round]->contest, false, origin, out);
        json_end_object(out);
    }
    json_end_array(out);
}

void contest_respond(HttpRequest *request, const Contest *contest, unsigned status, const Buffer *more) {
    Buffer out = {0};
    HttpOrigin origin = http_origin(request);
    json_begin_object(NULL, &out);
    contest_write(contest, visibility_of(request, contest) != EVERYTHING_VISIBLE, &origin, &out);
    if (contest->kind == &series_kind) write_rounds((const Series *)contest, &origin, &out);
    contest_write_names(http_context(request), caller_of(request), contest, &out);
    if (more) json_write_members(more, &out);
    json_end_object(&out);
    respond_json(request, status, &out);
}

static bool has_ended(const Contest *contest, int seat) {
    (void)seat;
    return contest_is_over(contest);
}

static void answer(Api *api, HttpRequest *request, Contest *contest, int seat) {
    (void)api, (void)seat;
    contest_respond(request, contest, 200, NULL);
}

void contest_get(HttpRequest *request, void *context) {
    long_poll_serve(context, request, contest_of(context, request), (LongPoll){has_ended, answer, NO_SEAT});
}

static void on_saved(Api *api, HttpRequest *request, const StoreResult *store_result, void *contest) {
    (void)api, (void)store_result;
    contest_respond(request, contest, 200, NULL);
}

void contest_save_and_respond(Api *api, HttpRequest *request, Contest *contest) {
    void *pending = store_request_create(api, request, on_saved, contest);
    if (pending) contest_save(contest, NULL, store_request_finish, pending);
}

static void on_deleted(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    Contest *contest = contest_of(api, request);
    loader_note_removal(&api->host.loader, http_parameter(request, "id"));
    if (contest) contest->kind->remove(contest);
    http_respond_empty(request, 204);
}

static void delete_rows(Api *api, HttpRequest *request, const ContestKind *kind, Transaction *transaction) {
    transaction_add(transaction,
                    "SELECT ?2 AS status, 'This match is a graded attempt, and its grade depends on it. It "
                    "can be deleted "
                    "once its assignment is.' AS refusal FROM attempts WHERE match = ?1 AND is_graded",
                    "si", http_parameter(request, "id"),
                    caller_of(request)->role == ROLE_STUDENT ? 403 : 409);
    transaction_add(transaction,
                    kind == &match_kind ? "DELETE FROM matches WHERE id = ?1"
                                        : "DELETE FROM series WHERE id = ?1",
                    "s", http_parameter(request, "id"));
    store_request_run(api, request, transaction, on_deleted, NULL);
}

void contest_delete(HttpRequest *request, void *context) {
    const Contest *contest = contest_of(context, request);
    bool is_match = contest->kind == &match_kind;
    if (is_match && ((const HostedMatch *)contest)->series_id[0]) {
        http_problem(request, 409, NULL, "This match is a round of a series. Delete /v1/series/%s instead.",
                     ((const HostedMatch *)contest)->series_id);
        return;
    }
    delete_rows(context, request, contest->kind, &(Transaction){0});
}

void contest_delete_unreadable(Api *api, HttpRequest *request, const ContestKind *kind) {
    Transaction transaction = {0};
    transaction_add(&transaction,
                    SQL_REFUSE(409, "'This match is a round of a series. Delete the series instead.'",
                               "EXISTS (SELECT 1 FROM matches WHERE id = ?1 AND series IS NOT NULL)"),
                    "s", http_parameter(request, "id"));
    delete_rows(api, request, kind, &transaction);
}
