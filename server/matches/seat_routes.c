// /v1/matches/{id}/seats/{seat}: a remote agent gets its world, and waits for its turns.
#include "server/matches/seat_routes.h"

#include <string.h>

#include "server/api/access.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/match_json.h"
#include "server/matches/visibility.h"
#include "server/motion/frame.h"
#include "server/motion/vehicle_json.h"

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

static SeatRobot robot_of(const HostedMatch *hosted, int seat) {
    return hosted->codec->game->robot(hosted->match->setup, hosted->match->state, seat);
}

void seat_get(HttpRequest *request, void *context) {
    int seat = seat_of(context, request);
    if (seat == NO_SEAT) return;
    HostedMatch *hosted = match_of(context, request);
    hosted_match_note_call(hosted, seat, SEAT_PREPARING);
    SeatRobot robot = robot_of(hosted, seat);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("seat", hosted->codec->game->seat_names[seat], &out);
    match_write_identity(hosted, &out);
    json_write_members(&hosted->description.echo, &out);
    json_write_members(&hosted->description.world, &out);
    if (robot.vehicle.kind) {
        json_write_key("vehicle", &out);
        vehicle_write(&robot.vehicle, &out);
    }
    json_end_object(&out);
    respond_json(request, 200, &out);
}

// A path may touch an obstacle exactly. So one that is planned from a rounded pose could collide.
static void write_exact_pose(const HostedMatch *hosted, int seat, Buffer *out) {
    SeatRobot robot = robot_of(hosted, seat);
    if (!robot.vehicle.kind) return;
    View view = view_of(PLAIN_FRAME, hosted->match->setup->world, &robot.vehicle);
    json_write_key("pose", out);
    view_write_exact_state(&view, robot.state, out);
}

static void write_observation(const HostedMatch *hosted, int seat, Buffer *out) {
    const Match *match = hosted->match;
    json_write_integer("tick", match->state->tick, out);
    seats_write_counts("scores", hosted->codec->game, match->state->scores, out);
    game_write_statistics(hosted->codec, match->setup, match->state, out);
    write_exact_pose(hosted, seat, out);
    hosted->codec->write_snapshot(match->setup, match->state,
                                  visibility_hides_seat(hosted->codec->game, seat), out);
}

static void write_time(const HostedMatch *hosted, int number, Buffer *out) {
    const Seat *seat = &hosted->seats[number];
    json_write_decimal("seconds_left",
                       seat_ms_left(seat, &hosted->agent_choices.seats[number].time_limits) / 1000, 3, out);
    json_write_decimal("bank_seconds", seat->bank_ms / 1000, 3, out);
    json_write_integer("idle_turns", hosted->history.totals.seats[number].idle_turns, out);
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
    write_time(hosted, seat, &out);
    if (is_turn || is_over) write_observation(hosted, seat, &out);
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
