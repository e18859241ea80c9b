// A new match or series: a worker drafts it, the store takes it, and only then is it answered for and played.
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/errand.h"
#include "server/api/inquiry.h"
#include "server/codec/values.h"
#include "server/host/series.h"

// Of the host's places, students' own matches leave so many for attempts and for the instructor.
enum { MATCHES_KEPT_FOR_CLASS = 300 };

typedef struct Founding {
    HttpRequest *request;
    Contest *contest;
    Buffer seats; // the member that hands out the tokens
} Founding;

static void issue_tokens(HostedMatch *hosted, HttpRequest *request, Buffer *out) {
    const Game *game = hosted->codec->game;
    if (!lineup_has_remote(game, &hosted->lineup)) return;
    buffer_text(out, "\"seats\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (hosted->lineup.seats[seat].agent) continue;
        char token[TOKEN_BYTES];
        const char *student = hosted->lineup.seats[seat].student;
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        // Another student's seat opens to their own token alone.
        if (!*student || strcmp(student, caller_of(request)->id) == 0) {
            secret_draw(token, sizeof token);
            secret_hash(token, strlen(token), hosted->seats[seat].token_hash);
            member_write_text("token", token, out);
        }
        value_write_key("url", out);
        buffer_char(out, '"');
        http_write_origin(request, out);
        buffer_format(out, "/v1/matches/%s/seats/%s\"}", hosted->contest.papers.id, game->seat_names[seat]);
    }
    buffer_char(out, '}');
}

static void on_stored(void *context, const Receipt *receipt) {
    Founding *founding = context;
    Contest *contest = founding->contest;
    if (receipt_is_good(receipt)) {
        exchange_locate(founding->request, contest->kind->plural, contest->papers.id);
        contest_respond(founding->request, contest, 201, &founding->seats);
        if (!contest->removed) contest->kind->begin(contest);
    } else {
        errand_refuse(founding->request, receipt);
        if (!contest->removed) contest->kind->remove(contest);
    }
    buffer_free(&founding->seats);
    free(founding);
}

static bool has_room(Api *api, HttpRequest *request, const Draft *draft) {
    const Person *person = caller_of(request);
    int matches = draft->request.rounds ? draft->request.rounds : 1;
    bool is_student = person->role == ROLE_STUDENT;
    if (is_student && host_count_owned(&api->host, person->id) + matches > SHARE_MATCHES) {
        access_refuse_share(request, "matches running, paused or promised to a series", SHARE_MATCHES);
        return false;
    }
    if (host_make_room(&api->host,
                       matches + (is_student && !draft->papers.is_attempt ? MATCHES_KEPT_FOR_CLASS : 0)))
        return true;
    http_problem(request, 503, NULL,
                 "There is no room: at most %d matches, in %d MB, can be running, paused or promised to a "
                 "series. Delete one, or wait for one to finish.",
                 HOST_MAX_MATCHES, HOST_MAX_MATCH_BYTES >> 20);
    return false;
}

static void host_and_store(Api *api, HttpRequest *request, const ContestKind *kind, Draft *draft,
                           Transaction *more) {
    Founding *founding = malloc(sizeof *founding);
    Contest *contest = founding ? kind->host(&api->host, draft) : NULL;
    if (!contest) {
        free(founding);
        exchange_out_of_memory(request);
        return;
    }
    *founding = (Founding){request, .contest = contest};
    if (kind == &match_kind) issue_tokens((HostedMatch *)contest, request, &founding->seats);
    http_defer(request, NULL, NULL);
    contest_save(contest, more, on_stored, founding);
}

static bool knows_students(Api *api, HttpRequest *request, const Draft *draft) {
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        const char *id = draft->request.lineup.seats[seat].student;
        const Person *person = directory_find(&api->directory, id);
        if (!*id || (person && person->role == ROLE_STUDENT)) continue;
        char pointer[64];
        (void)snprintf(pointer, sizeof pointer, "/agents/%s/student",
                       draft->request.codec->game->seat_names[seat]);
        http_problem(request, 422, pointer,
                     "There is no student with the id \"%s\". Each finds their own at /v1/session.", id);
        return false;
    }
    return true;
}

void founding_complete(Api *api, HttpRequest *request, const ContestKind *kind, Draft *draft,
                       Transaction *more) {
    Transaction transaction = {0};
    if (more) transaction_take(&transaction, more);
    if (!draft->papers.is_attempt) person_guard_storage(caller_of(request), &transaction);
    memcpy(draft->papers.owner, caller_of(request)->id, ID_BYTES);
    if (knows_students(api, request, draft) && has_room(api, request, draft))
        host_and_store(api, request, kind, draft, &transaction);
    transaction_free(&transaction);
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

static void found(Inquiry *inquiry) {
    Creation *creation = (Creation *)inquiry;
    founding_complete(inquiry->api, inquiry->request, creation->kind, &creation->draft, NULL);
}

static void clear(Inquiry *inquiry) {
    draft_clear(&((Creation *)inquiry)->draft);
}

static const InquiryKind creation_kind = {sizeof(Creation), draft_first_match, found, .clear = clear};

void founding_read(Api *api, HttpRequest *request, const ContestKind *kind, RequestReader *read) {
    Creation *creation = inquiry_create(&creation_kind, api, request);
    if (!creation) return;
    creation->kind = kind;
    creation->read = read;
    inquiry_submit_json(&creation->inquiry);
}
