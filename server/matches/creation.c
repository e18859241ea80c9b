// Creates a match or a series. A worker makes its first match, the store saves that, and only then does the
// client get its answer and play begin.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/store_request.h"
#include "server/api/worker_request.h"
#include "server/class/share.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/series.h"

// So many of the host's places are kept for graded attempts and for the instructor.
enum { MATCHES_KEPT_FOR_CLASS = 300 };

unsigned creation_check_room(Api *api, const Person *owner, const Draft *draft, bool is_graded,
                             ValidationError *why) {
    int matches = draft->request.rounds ? draft->request.rounds : 1;
    bool is_student = owner->role == ROLE_STUDENT;
    // A student's other matches must not stand in the way of graded work.
    int most = is_graded ? 2 * SHARE_MATCHES : SHARE_MATCHES;
    if (is_student && host_use_of(&api->host, owner->id).matches + matches > most) {
        error_set(why,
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
    error_set(why,
              "There is no room: at most %d matches, in %d MB, can be running, paused or promised to a "
              "series. Delete one, or wait for one to finish.",
              HOST_MAX_MATCHES, HOST_MAX_MATCH_BYTES >> 20);
    return 503;
}

// Another student's seat opens only to their own token.
static bool needs_token(const HostedMatch *hosted, int seat) {
    return !hosted->agent_choices.seats[seat].agent &&
           strcmp(hosted_match_seat_holder(hosted, seat), hosted->contest.metadata.owner) == 0;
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
    memcpy(draft->metadata.owner, owner->id, ID_BYTES);
    Contest *contest = kind->host(&api->host, draft);
    if (contest) draw_missing_tokens(contest);
    return contest;
}

void creation_settle(Contest *contest, const StoreResult *store_result) {
    if (!contest->removed)
        (store_succeeded(store_result) ? contest->kind->begin : contest->kind->remove)(contest);
}

static void write_seats(const HostedMatch *hosted, HttpRequest *request, Buffer *out) {
    const Game *game = hosted->codec->game;
    if (!agent_choices_has_remote(game, &hosted->agent_choices)) return;
    json_begin_object("seats", out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (hosted->agent_choices.seats[seat].agent) continue;
        json_begin_object(game->seat_names[seat], out);
        if (hosted->seats[seat].token[0]) json_write_text("token", hosted->seats[seat].token, out);
        json_write_format("url", out, "%s/v1/matches/%s/seats/%s", http_origin(request).text,
                          hosted->contest.metadata.id, game->seat_names[seat]);
        json_end_object(out);
    }
    json_end_object(out);
}

static void respond_created(Api *api, HttpRequest *request, const StoreResult *store_result, void *context) {
    (void)api, (void)store_result;
    const Contest *contest = context;
    Buffer seats = {0};
    if (contest->kind == &match_kind) write_seats(context, request, &seats);
    add_location_header(request, contest->kind->plural, contest->metadata.id);
    contest_respond(request, contest, 201, &seats);
    buffer_free(&seats);
}

// Only the hash of a seat's token is stored. So after a restart, a repeated request gets a new token.
static void respond_with_tokens(Api *api, HttpRequest *request, Contest *contest) {
    if (contest_is_over(contest) || !draw_missing_tokens(contest)) {
        respond_created(api, request, NULL, contest);
        return;
    }
    void *pending = store_request_create(api, request, respond_created, contest);
    if (pending) contest_save(contest, NULL, store_request_finish, pending);
}

void creation_answer(Api *api, HttpRequest *request, const ContestKind *kind, const char *id) {
    contest_load(api, request, kind, id, respond_with_tokens);
}

typedef struct Saving {
    Api *api;
    HttpRequest *request;
    Contest *contest;
} Saving;

static void on_saved(void *context, const StoreResult *store_result) {
    Saving *saving = context;
    if (store_succeeded(store_result))
        respond_created(saving->api, saving->request, store_result, saving->contest);
    else if (store_result->refusal == ALREADY_CREATED)
        creation_answer(saving->api, saving->request, saving->contest->kind, store_result->failure);
    else
        store_request_refuse(saving->request, store_result);
    creation_settle(saving->contest, store_result);
    free(saving);
}

static bool check_student(const Api *api, const AgentChoices *agent_choices, int seat, ValidationError *why) {
    const char *id = agent_choices->seats[seat].student;
    const Person *person = directory_find(&api->directory, id);
    if (!*id) return true;
    if (!person || person->role != ROLE_STUDENT)
        return error_set(why, "There is no student with the id \"%s\". Each finds their own at /v1/session.",
                         id);
    if (!person->token_hash[0])
        return error_set(why, "The token of %s is revoked, so they cannot play. Reissue it first.",
                         row_text(person->row, "name"));
    for (int other = 0; other < seat; other++)
        if (strcmp(agent_choices->seats[other].student, id) == 0)
            return error_set(why, "%s cannot play both seats. Choose two different students.",
                             row_text(person->row, "name"));
    return true;
}

static bool check_students(const Api *api, const MatchRequest *request, ValidationError *why) {
    for (int seat = 0; seat < request->codec->game->seat_count; seat++) {
        if (check_student(api, &request->agent_choices, seat, why)) continue;
        error_in_field(why, "student");
        error_in_field(why, request->codec->game->seat_names[seat]);
        return error_in_field(why, "agents");
    }
    return true;
}

// The replay of a finished match runs no agent.
static bool runs_built_in_agent(const Draft *draft) {
    bool has_agent = false;
    for (int seat = 0; seat < draft->request.codec->game->seat_count; seat++)
        has_agent |= draft->request.agent_choices.seats[seat].agent != NULL;
    return has_agent && !draft->match->state->finished;
}

void creation_complete(WorkerRequest *task, const ContestKind *kind, Draft *draft) {
    Api *api = task->api;
    if (access_withholds_planners(api, task->request) && runs_built_in_agent(draft)) {
        access_forbid(task->request,
                      "Your instructor has withheld Paddock's planners from students, and a built-in "
                      "agent uses them. Play an assignment's practice problem, or make every seat remote.");
        return;
    }
    ValidationError why = {0};
    unsigned refusal = check_students(api, &draft->request, &why)
                           ? creation_check_room(api, task->person, draft, false, &why)
                           : 422;
    if (refusal) {
        task->person->refusals += refusal == 429;
        http_problem(task->request, refusal, refusal == 422 ? why.pointer : NULL, "%s", why.detail);
        return;
    }
    Saving *saving = malloc(sizeof *saving);
    Contest *contest = saving ? creation_host(api, task->person, kind, draft) : NULL;
    if (!contest) {
        free(saving);
        respond_out_of_memory(task->request);
        return;
    }
    *saving = (Saving){api, task->request, contest};
    Transaction guards = {0};
    idempotency_guard(&task->key, contest->metadata.id, &guards);
    person_guard_storage(task->person, &guards);
    contest_save(contest, &guards, on_saved, saving);
}

typedef struct Creation {
    WorkerRequest task;
    const ContestKind *kind;
    RequestReader *read;
    Draft draft;
} Creation;

static bool draft_first_match(WorkerRequest *task) {
    Creation *creation = (Creation *)task;
    QueryContext *query_context = &task->query_context;
    MatchRequest *wanted = &creation->draft.request;
    if (!creation->read(query_context->document, query_context->stored, wanted, &query_context->error))
        return false;
    match_request_draw_seed(wanted);
    return draft_make(&creation->draft, query_context->arena, query_context->stop, &query_context->error) &&
           (creation->kind != &series_kind || series_prepare_draft(&creation->draft));
}

static void complete(WorkerRequest *task) {
    Creation *creation = (Creation *)task;
    creation_complete(task, creation->kind, &creation->draft);
}

static void clear(WorkerRequest *task) {
    draft_clear(&((Creation *)task)->draft);
}

void creation_serve(Api *api, HttpRequest *request, const ContestKind *kind, RequestReader *read) {
    static const WorkerRequestKind creation_kind = {sizeof(Creation), draft_first_match, complete, clear,
                                                    .creates = true};
    Creation *creation = worker_request_create(&creation_kind, api, request);
    if (!creation) return;
    creation->kind = kind;
    creation->read = read;
    worker_request_submit_json(&creation->task);
}
