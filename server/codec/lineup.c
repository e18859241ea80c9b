#include "server/codec/lineup.h"

#include <stdio.h>
#include <string.h>

#include "server/codec/values.h"

enum { MAX_AGENTS = 16 };

static const char REMOTE[] = "remote";

typedef struct SeatForm {
    Allowance allowance;
    int agent;
    const char *student;
} SeatForm;

#define ALL_ALLOWANCE_FIELDS                                                                                 \
    ALLOWANCE_FIELDS(0), {                                                                                   \
        "untimed", &field_flag, .offset = offsetof(Allowance, untimed)                                       \
    }

static const Field allowance_fields[] = {ALL_ALLOWANCE_FIELDS, {0}};

static void list_agents(const Game *game, int seat, const char *names[MAX_AGENTS + 2]) {
    int count = 0;
    for (const Agent *const *agent = game->agents; *agent && count < MAX_AGENTS; agent++)
        if ((*agent)->seat == seat) names[count++] = (*agent)->name;
    names[count++] = REMOTE;
    names[count] = NULL;
}

static bool read_seating(const Game *game, int seat, const json_t *object, Seating *seating,
                         Complaint *complaint) {
    const char *names[MAX_AGENTS + 2];
    list_agents(game, seat, names);
    Field fields[] = {
        {"agent", &field_choice, offsetof(SeatForm, agent), .choices = names},
        ALL_ALLOWANCE_FIELDS,
        {"student", &field_text, offsetof(SeatForm, student), .min = 1, .max = ID_BYTES - 1},
        {0},
    };
    SeatForm form = {USUAL_ALLOWANCE, .student = ""};
    if (!field_read(&fields[0], object, &form, complaint)) return false;
    if (names[form.agent] != REMOTE) fields[1] = (Field){0};
    if (!fields_read(fields, object, &form, complaint)) return false;
    *seating = (Seating){game_find_agent(game, seat, names[form.agent]), form.allowance, ""};
    (void)snprintf(seating->student, sizeof seating->student, "%s", form.student);
    return true;
}

static bool read_seats(const Game *game, const json_t *agents, Lineup *lineup, Complaint *complaint) {
    const json_t *given[GAME_MAX_SEATS] = {0};
    Field fields[GAME_MAX_SEATS + 1] = {0};
    for (int seat = 0; seat < game->seat_count; seat++)
        fields[seat] = (Field){game->seat_names[seat], &field_json, .offset = (size_t)seat * sizeof *given};
    if (!fields_read(fields, agents, (void *)given, complaint)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (given[seat] && !read_seating(game, seat, given[seat], &lineup->seats[seat], complaint))
            return complaint_within(complaint, game->seat_names[seat]);
    return true;
}

bool lineup_read(const Game *game, const json_t *agents, Lineup *lineup, Complaint *complaint) {
    for (int seat = 0; !lineup->is_chosen && seat < game->seat_count; seat++)
        lineup->seats[seat].agent = game_find_agent(game, seat, NULL);
    lineup->is_chosen = true;
    return !agents || read_seats(game, agents, lineup, complaint) || complaint_within(complaint, "agents");
}

void lineup_write(const Game *game, const Lineup *lineup, Buffer *out) {
    value_write_key("agents", out);
    buffer_char(out, '{');
    for (int seat = 0; seat < game->seat_count; seat++) {
        const Seating *seating = &lineup->seats[seat];
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        member_write_text("agent", seating->agent ? seating->agent->name : REMOTE, out);
        if (!seating->agent) fields_write_members(allowance_fields, &seating->allowance, out);
        if (seating->student[0]) member_write_text("student", seating->student, out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

bool lineup_has_remote(const Game *game, const Lineup *lineup) {
    for (int seat = 0; seat < game->seat_count; seat++)
        if (!lineup->seats[seat].agent) return true;
    return false;
}

int seat_named(const Game *game, const char *name) {
    for (int seat = 0; seat < game->seat_count; seat++)
        if (strcmp(game->seat_names[seat], name) == 0) return seat;
    return NO_SEAT;
}
