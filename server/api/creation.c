// Creates a match or a series. A worker makes its first match, the store saves that, and only then does the
// client get its answer and play begin.
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/errand.h"
#include "server/api/inquiry.h"
#include "server/api/share.h"
#include "server/codec/values.h"
#include "server/host/series.h"

// So many of the host's places are kept for graded attempts and for the instructor.
enum { MATCHES_KEPT_FOR_CLASS = 300 };

unsigned creation_check_room(Api *api, const Person *owner, const Draft *draft, bool is_graded,
                             Complaint *why) {
    int matches = draft->request.rounds ? draft->request.rounds : 1;
    bool is_student = owner->role == ROLE_STUDENT;
    // A student's other matches must not stand in the way of graded work.
    int most = is_graded ? 2 * SHARE_MATCHES : SHARE_MATCHES;
    if (is_student && host_use_of(&api->host, owner->id).matches + matches > most) {
        complain(why,
                 "You may have %d matches running, paused or promised to a series at once. Try again when "
                 "one of them has ended.",
                 most);
        return 429;
    }
    if (!is_graded && !share_has_room_for_match(api, owner, draft_bytes(draft))) {
        share_explain(api, owner, why);
        return 429;
    }
    if (host_make_room(&api->host, matches + (is_student && !is_graded ? MATCHES_KEPT_FOR_CLASS : 0)))
        return 0;
    complain(why,
             "There is no room: at most %d matches, in %d MB, can be running, paused or promised to a "
             "series. Delete one, or wait for one to finish.",
             HOST_MAX_MATCHES, HOST_MAX_MATCH_BYTES >> 20);
    return 503;
}

// Another student's seat opens only to their own token.
static bool needs_token(const HostedMatch *hosted, int seat) {
    return !hosted->lineup.seats[seat].agent &&
           strcmp(hosted_match_seat_holder(hosted, seat), hosted->contest.papers.owner) == 0;
}

// Returns whether it drew any.
static bool draw_missing_tokens(Contest *contest) {
    HostedMatch *hosted = (HostedMatch *)contest;
    bool has_drawn = false;
    for (int number = 0; contest->kind == &match_kind && number < hosted->codec->game->seat_count; number++) {
        Seat *seat = &hosted->seats[number];
        if (!needs_token(hosted, number) || seat->token[0]) continue;
        secret_draw(seat->token, sizeof seat->token);
        secret_hash(seat->token, strlen(seat->token), seat->token_hash);
        has_drawn = true;
    }
    return has_drawn;
}

Contest *creation_host(Api *api, const Person *owner, const ContestKind *kind, Draft *draft) {
    memcpy(draft->papers.owner, owner->id, ID_BYTES);
    Contest *contest = kind->host(&api->host, draft);
    if (contest) draw_missing_tokens(contest);
    return contest;
}

void creation_settle(Contest *contest, const Receipt *receipt) {
    if (!contest->removed) (receipt_is_good(receipt) ? contest->kind->begin : contest->kind->remove)(contest);
}

static void write_seats(const HostedMatch *hosted, HttpRequest *request, Buffer *out) {
    const Game *game = hosted->codec->game;
    if (!lineup_has_remote(game, &hosted->lineup)) return;
    buffer_text(out, "\"seats\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (hosted->lineup.seats[seat].agent) continue;
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        if (hosted->seats[seat].token[0]) member_write_text("token", hosted->seats[seat].token, out);
        value_write_key("url", out);
        buffer_char(out, '"');
        http_write_origin(request, out);
        buffer_format(out, "/v1/matches/%s/seats/%s\"}", hosted->contest.papers.id, game->seat_names[seat]);
    }
    buffer_char(out, '}');
}

static void respond_created(Api *api, HttpRequest *request, const Receipt *receipt, void *context) {
    (void)api, (void)receipt;
    const Contest *contest = context;
    Buffer seats = {0};
    if (contest->kind == &match_kind) write_seats(context, request, &seats);
    exchange_locate(request, contest->kind->plural, contest->papers.id);
    contest_respond(request, contest, 201, &seats);
    buffer_free(&seats);
}

// Only the hash of a seat's token is stored. So after a restart, a repeated request gets a new token.
static void respond_with_tokens(Api *api, HttpRequest *request, Contest *contest) {
    if (contest_is_over(contest) || !draw_missing_tokens(contest)) {
        respond_created(api, request, NULL, contest);
        return;
    }
    void *errand = errand_create(api, request, respond_created, contest);
    if (errand) contest_save(contest, NULL, errand_finish, errand);
}

void creation_answer(Api *api, HttpRequest *request, const ContestKind *kind, const char *id) {
    contest_load(api, request, kind, id, respond_with_tokens);
}

typedef struct Saving {
    Api *api;
    HttpRequest *request;
    Contest *contest;
} Saving;

static void on_saved(void *context, const Receipt *receipt) {
    Saving *saving = context;
    if (receipt_is_good(receipt))
        respond_created(saving->api, saving->request, receipt, saving->contest);
    else if (receipt->refusal == ALREADY_CREATED)
        creation_answer(saving->api, saving->request, saving->contest->kind, receipt->failure);
    else
        errand_refuse(saving->request, receipt);
    creation_settle(saving->contest, receipt);
    free(saving);
}

static bool check_student(const Api *api, const Lineup *lineup, int seat, Complaint *why) {
    const char *id = lineup->seats[seat].student;
    const Person *person = directory_find(&api->directory, id);
    if (!*id) return true;
    if (!person || person->role != ROLE_STUDENT)
        return complain(why, "There is no student with the id \"%s\". Each finds their own at /v1/session.",
                        id);
    if (!person->token_hash[0])
        return complain(why, "The token of %s is revoked, so they cannot play. Reissue it first.",
                        row_text(person->row, "name"));
    for (int other = 0; other < seat; other++)
        if (strcmp(lineup->seats[other].student, id) == 0)
            return complain(why, "%s cannot play both seats. Choose two different students.",
                            row_text(person->row, "name"));
    return true;
}

static bool check_students(const Api *api, const MatchRequest *request, Complaint *why) {
    for (int seat = 0; seat < request->codec->game->seat_count; seat++) {
        if (check_student(api, &request->lineup, seat, why)) continue;
        complaint_within(why, "student");
        complaint_within(why, request->codec->game->seat_names[seat]);
        return complaint_within(why, "agents");
    }
    return true;
}

void creation_complete(Inquiry *inquiry, const ContestKind *kind, Draft *draft) {
    Api *api = inquiry->api;
    Complaint why = {0};
    unsigned refusal = check_students(api, &draft->request, &why)
                           ? creation_check_room(api, inquiry->person, draft, false, &why)
                           : 422;
    if (refusal) {
        inquiry->person->refusals += refusal == 429;
        http_problem(inquiry->request, refusal, refusal == 422 ? why.pointer : NULL, "%s", why.detail);
        return;
    }
    Saving *saving = malloc(sizeof *saving);
    Contest *contest = saving ? creation_host(api, inquiry->person, kind, draft) : NULL;
    if (!contest) {
        free(saving);
        exchange_out_of_memory(inquiry->request);
        return;
    }
    *saving = (Saving){api, inquiry->request, contest};
    Transaction guards = {0};
    idempotency_guard(&inquiry->key, contest->papers.id, &guards);
    person_guard_storage(inquiry->person, &guards);
    contest_save(contest, &guards, on_saved, saving);
}

typedef struct Creation {
    Inquiry inquiry;
    const ContestKind *kind;
    RequestReader *read;
    Draft draft;
} Creation;

static bool draft_first_match(Inquiry *inquiry) {
    Creation *creation = (Creation *)inquiry;
    Asking *asking = &inquiry->asking;
    MatchRequest *wanted = &creation->draft.request;
    if (!creation->read(asking->document, asking->stored, wanted, &asking->complaint)) return false;
    // Ten digits at most, so that people can read a drawn seed out and type it in.
    if (wanted->seed == NO_SEED) wanted->seed = randombytes_random();
    return draft_make(&creation->draft, asking->arena, asking->stop, &asking->complaint) &&
           (creation->kind != &series_kind || series_prepare_draft(&creation->draft));
}

static void complete(Inquiry *inquiry) {
    Creation *creation = (Creation *)inquiry;
    creation_complete(inquiry, creation->kind, &creation->draft);
}

static void clear(Inquiry *inquiry) {
    draft_clear(&((Creation *)inquiry)->draft);
}

void creation_serve(Api *api, HttpRequest *request, const ContestKind *kind, RequestReader *read) {
    static const InquiryKind creation_kind = {sizeof(Creation), draft_first_match, complete, clear,
                                              .creates = true};
    Creation *creation = inquiry_create(&creation_kind, api, request);
    if (!creation) return;
    creation->kind = kind;
    creation->read = read;
    inquiry_submit_json(&creation->inquiry);
}
