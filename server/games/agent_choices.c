// Reads and writes the "agents" of a match.
#include "server/games/agent_choices.h"

#include <stdio.h>
#include <string.h>

#include "server/json/writer.h"

enum { MAX_AGENTS = 16 };

static const char REMOTE[] = "remote";

typedef struct ParsedSeat {
    TimeLimits time_limits;
    int agent;
    const char *student;
} ParsedSeat;

#define ALL_TIME_LIMIT_FIELDS                                                                                \
    TIME_LIMIT_FIELDS(0), {                                                                                  \
        "untimed", &field_flag, .offset = offsetof(TimeLimits, untimed)                                      \
    }

static const Field time_limit_fields[] = {ALL_TIME_LIMIT_FIELDS, {0}};

static void list_agents(const Game *game, int seat, const char *names[MAX_AGENTS + 2]) {
    int count = 0;
    for (const Agent *const *agent = game->agents; *agent && count < MAX_AGENTS; agent++)
        if ((*agent)->seat == seat) names[count++] = (*agent)->name;
    names[count++] = REMOTE;
    names[count] = NULL;
}

static bool read_choice(const Game *game, int seat, const json_t *object, AgentChoice *choice,
                        ValidationError *error) {
    const char *names[MAX_AGENTS + 2];
    list_agents(game, seat, names);
    Field fields[] = {
        {"agent", &field_choice, offsetof(ParsedSeat, agent), .choices = names},
        ALL_TIME_LIMIT_FIELDS,
        {"student", &field_text, offsetof(ParsedSeat, student), .min = 1, .max = ID_BYTES - 1},
        {0},
    };
    ParsedSeat parsed = {DEFAULT_TIME_LIMITS, .student = ""};
    if (!field_read(&fields[0], object, &parsed, error)) return false;
    // Only a remote agent may have the other fields, so for a built-in one the table ends after "agent".
    if (names[parsed.agent] != REMOTE) fields[1] = (Field){0};
    if (!fields_read(fields, object, &parsed, error)) return false;
    *choice = (AgentChoice){game_find_agent(game, seat, names[parsed.agent]), parsed.time_limits, ""};
    (void)snprintf(choice->student, sizeof choice->student, "%s", parsed.student);
    return true;
}

static bool read_seats(const Game *game, const json_t *agents, AgentChoices *agent_choices,
                       ValidationError *error) {
    const json_t *given[GAME_MAX_SEATS] = {0};
    Field fields[GAME_MAX_SEATS + 1] = {0};
    for (int seat = 0; seat < game->seat_count; seat++)
        fields[seat] = (Field){game->seat_names[seat], &field_json, .offset = (size_t)seat * sizeof *given};
    if (!fields_read(fields, agents, (void *)given, error)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (given[seat] && !read_choice(game, seat, given[seat], &agent_choices->seats[seat], error))
            return error_in_field(error, game->seat_names[seat]);
    return true;
}

bool agent_choices_read(const Game *game, const json_t *agents, AgentChoices *agent_choices,
                        ValidationError *error) {
    for (int seat = 0; !agent_choices->is_chosen && seat < game->seat_count; seat++)
        agent_choices->seats[seat].agent = game_find_agent(game, seat, NULL);
    agent_choices->is_chosen = true;
    return !agents || read_seats(game, agents, agent_choices, error) || error_in_field(error, "agents");
}

void agent_choices_write(const Game *game, const AgentChoices *agent_choices, Buffer *out) {
    json_begin_object("agents", out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        const AgentChoice *choice = &agent_choices->seats[seat];
        json_begin_object(game->seat_names[seat], out);
        json_write_text("agent", choice->agent ? choice->agent->name : REMOTE, out);
        if (!choice->agent) fields_write_members(time_limit_fields, &choice->time_limits, out);
        if (choice->student[0]) json_write_text("student", choice->student, out);
        json_end_object(out);
    }
    json_end_object(out);
}

bool agent_choices_has_remote(const Game *game, const AgentChoices *agent_choices) {
    for (int seat = 0; seat < game->seat_count; seat++)
        if (!agent_choices->seats[seat].agent) return true;
    return false;
}

int seat_named(const Game *game, const char *name) {
    for (int seat = 0; seat < game->seat_count; seat++)
        if (strcmp(game->seat_names[seat], name) == 0) return seat;
    return NO_SEAT;
}
