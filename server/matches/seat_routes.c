// /v1/matches/{id}/seats/{seat}: a remote agent gets its world, and waits for its turns.
#include "server/matches/seat_routes.h"

#include <string.h>

#include "server/api/access.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/match_json.h"
#include "server/matches/seat_json.h"

static bool has_token(const HttpRequest *request, const Seat *seat) {
    const char *token = request_bearer_token(request);
    char hash[HASH_BYTES];
    if (token) secret_hash(token, strlen(token), hash);
    return token && secret_hashes_equal(hash, seat->token_hash);
}

static bool is_seated(const Person *person, const AgentChoice *choice) {
    return person->role == ROLE_STUDENT && strcmp(person->id, choice->student) == 0;
}

// A data folder from the first release can hold the seat token of a student whose own token is revoked.
static bool is_shut_out(const Api *api, const AgentChoice *choice) {
    const Person *student = directory_find(&api->directory, choice->student);
    return *choice->student && (!student || !*student->token_hash);
}

const char *seat_holder_by_token(Api *api, HttpRequest *request) {
    const char *name = http_parameter(request, "seat");
    const HostedMatch *hosted = name ? match_of(api, request) : NULL;
    int seat = hosted ? seat_named(hosted->codec->game, name) : NO_SEAT;
    return seat != NO_SEAT && has_token(request, &hosted->seats[seat])
               ? hosted_match_seat_holder(hosted, seat)
               : NULL;
}

int seat_of(Api *api, HttpRequest *request) {
    const HostedMatch *hosted = match_of(api, request);
    int seat = seat_named(hosted->codec->game, http_parameter(request, "seat"));
    if (seat == NO_SEAT || hosted->agent_choices.seats[seat].agent) {
        http_problem(request, 404, NULL,
                     "This match has no remote seat \"%.40s\". Its \"agents\" show which it has.",
                     http_parameter(request, "seat"));
    } else if (is_seated(caller_of(request), &hosted->agent_choices.seats[seat]) ||
               (has_token(request, &hosted->seats[seat]) &&
                !is_shut_out(api, &hosted->agent_choices.seats[seat]))) {
        return seat;
    } else if (caller_of(request)->row) {
        access_forbid(
            request,
            "This seat is not yours. It opens to its own token, or to the student who is named for it.");
    } else {
        respond_unauthorized(request, "Send this seat's token as \"Authorization: Bearer TOKEN\". It came "
                                      "under \"seats\" when the match was created.");
    }
    return NO_SEAT;
}

void seat_get(HttpRequest *request, void *context) {
    int seat = seat_of(context, request);
    if (seat == NO_SEAT) return;
    HostedMatch *hosted = match_of(context, request);
    hosted_match_note_call(hosted, seat, SEAT_PREPARING);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("seat", hosted->codec->game->seat_names[seat], &out);
    match_write_identity(hosted, true, &out);
    json_write_members(description_echo(&hosted->description, true), &out);
    json_write_members(description_world(&hosted->description, true), &out);
    seat_write_vehicle(hosted->match, seat, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

static bool is_due(const Contest *contest, int seat) {
    return contest_is_over(contest) || hosted_match_awaited_seat((const HostedMatch *)contest) == seat;
}

static void answer(Api *api, HttpRequest *request, Contest *contest, int seat) {
    (void)api;
    const HostedMatch *hosted = (HostedMatch *)contest;
    const Match *match = hosted->match;
    bool is_over = contest_is_over(contest), is_turn = !is_over && is_due(contest, seat);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("status",
                    is_over   ? status_name(contest->status)
                    : is_turn ? "your_turn"
                              : "waiting",
                    &out);
    if (contest->status == STATUS_FAILED) json_write_text("reason", contest->failure, &out);
    if (is_over)
        json_write_text(
            "winner",
            winner_name(match->setup->game, contest->status, state_leader(match->setup, match->state)), &out);
    if (is_turn) json_write_integer("turn", hosted_match_turn(hosted, seat), &out);
    seat_write_time(seat_ms_left(&hosted->seats[seat], &hosted->agent_choices.seats[seat].time_limits),
                    hosted->seats[seat].bank_ms, hosted->history.totals.seats[seat].idle_turns, &out);
    if (is_turn || is_over) seat_write_observation(hosted->codec, match, seat, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

void turn_get(HttpRequest *request, void *context) {
    int seat = seat_of(context, request);
    if (seat == NO_SEAT) return;
    HostedMatch *hosted = match_of(context, request);
    hosted_match_note_call(hosted, seat, SEAT_PLAYING);
    long_poll_serve(context, request, &hosted->contest, (LongPoll){is_due, answer, seat});
}
