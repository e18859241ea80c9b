#include "server/codec/match_request.h"

#include <assert.h>

#include "server/codec/values.h"

enum { MAX_CHOICES = 16, DEFAULT_SPEED = 10, DEFAULT_ROUNDS = 5 };

// A request as far as it can be read before its game is known.
typedef struct Form {
    int game;
    int64_t seed;
    Pace pace;
    int rounds;
    const json_t *rules, *agents;
} Form;

#define SPEED_FIELD(offset)                                                                                  \
    {                                                                                                        \
        "speed", &field_number_or_max, offset, .min = 0.01, .max = 10000,                                    \
                                               .unit = "simulated seconds per second"                        \
    }

static const Field pace_fields[] = {
    {"paused", &field_flag, .offset = offsetof(Pace, paused)},
    SPEED_FIELD(offsetof(Pace, speed)),
    {0},
};

bool pace_read(const json_t *document, Pace *pace, Complaint *complaint) {
    return fields_read(pace_fields, document, pace, complaint);
}

static bool read_form(const json_t *document, Field own_field, Form *form, Complaint *complaint) {
    const char *games[MAX_CHOICES + 1] = {0};
    for (int i = 0; i < MAX_CHOICES && game_codecs[i]; i++) games[i] = game_codecs[i]->game->name;
    const Field fields[] = {
        {"game", &field_choice, offsetof(Form, game), .choices = games, .required = true},
        {"seed", &field_int64, offsetof(Form, seed), .min = 0, .max = FIELD_MAX_WHOLE},
        SPEED_FIELD(offsetof(Form, pace.speed)),
        own_field,
        {"rules", &field_json, .offset = offsetof(Form, rules)},
        {"agents", &field_json, .offset = offsetof(Form, agents)},
        {0},
    };
    return fields_read(fields, document, form, complaint);
}

static void list_agents(const Game *game, int seat, const char *names[MAX_CHOICES + 1]) {
    int count = 0;
    for (const Agent *const *agent = game->agents; *agent && count < MAX_CHOICES; agent++)
        if ((*agent)->seat == seat) names[count++] = (*agent)->name;
    names[count] = NULL;
}

static bool read_agents(const json_t *seats, MatchRequest *request, Complaint *complaint) {
    const Game *game = request->codec->game;
    const char *names[GAME_MAX_SEATS][MAX_CHOICES + 1] = {0};
    Field seat_fields[GAME_MAX_SEATS][2] = {0};
    Field fields[GAME_MAX_SEATS + 1] = {0};
    int chosen[GAME_MAX_SEATS] = {0};
    assert(game->seat_count <= GAME_MAX_SEATS);
    for (int seat = 0; seat < game->seat_count; seat++) {
        list_agents(game, seat, names[seat]);
        seat_fields[seat][0] = (Field){"agent", &field_choice, .choices = names[seat]};
        fields[seat] = (Field){game->seat_names[seat], &field_object, (size_t)seat * sizeof chosen[0],
                               .fields = seat_fields[seat]};
    }
    if (seats && !fields_read(fields, seats, chosen, complaint)) return complaint_within(complaint, "agents");
    for (int seat = 0; seat < game->seat_count; seat++)
        request->agents[seat] = game_find_agent(game, seat, names[seat][chosen[seat]]);
    return true;
}

static bool accept_form(const Form *form, MatchRequest *request, Complaint *complaint) {
    *request = (MatchRequest){game_codecs[form->game], form->seed, form->pace, .rounds = form->rounds};
    if (!read_agents(form->agents, request, complaint)) return false;
    request->rules = json_incref((json_t *)form->rules);
    return true;
}

bool match_request_read(const json_t *document, MatchRequest *request, Complaint *complaint) {
    Form form = {.seed = NO_SEED, .pace.speed = DEFAULT_SPEED};
    Field paused = {"paused", &field_flag, .offset = offsetof(Form, pace.paused)};
    return read_form(document, paused, &form, complaint) && accept_form(&form, request, complaint);
}

bool series_request_read(const json_t *document, MatchRequest *request, Complaint *complaint) {
    Form form = {.seed = NO_SEED, .pace.speed = INFINITY, .rounds = DEFAULT_ROUNDS};
    Field rounds = {"rounds", &field_int, offsetof(Form, rounds), .min = 1, .max = SERIES_MAX_ROUNDS};
    if (!read_form(document, rounds, &form, complaint)) return false;
    int64_t highest = (int64_t)FIELD_MAX_WHOLE - (form.rounds - 1);
    if (form.seed <= highest) return accept_form(&form, request, complaint);
    complain(complaint, "%d rounds take consecutive seeds, so \"seed\" must be at most %lld.", form.rounds,
             (long long)highest);
    return complaint_within(complaint, "seed");
}

MatchRequest match_request_copy(const MatchRequest *request) {
    json_incref(request->rules);
    return *request;
}

void match_request_release(MatchRequest *request) {
    json_decref(request->rules);
    request->rules = NULL;
}

static void write_agents(const MatchRequest *request, Buffer *out) {
    const Game *game = request->codec->game;
    buffer_text(out, ",\"agents\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        member_write_text("agent", request->agents[seat]->name, out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

Match *match_request_create(const MatchRequest *request, Buffer *echo, Complaint *complaint) {
    *complaint = (Complaint){0};
    buffer_text(echo, "\"rules\":");
    const Setup *setup = request->codec->read_setup(request->rules, (uint64_t)request->seed, echo, complaint);
    if (!setup) {
        complaint_within(complaint, "rules");
        return NULL;
    }
    write_agents(request, echo);
    Match *match = echo->failed ? NULL : match_create(setup);
    setup_release(setup);
    return match;
}
