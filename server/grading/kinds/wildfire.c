// The Wildfire assignment. A problem is a match request in which the reference agent scores, and the
// student's program plays the same seat. The opponent's moves follow from the problem's secret seed.
#include <assert.h>
#include <string.h>

#include "engine/game/wildfire/wildfire.h"
#include "server/grading/problem.h"

#include "server/games/match_request.h"
#include "server/games/setup_request.h"
#include "server/games/wildfire/codec.h"
#include "server/json/writer.h"
#include "server/worlds/world_json.h"

typedef struct WildfireSettings {
    int seat;                         // the student's
    const char *opponent, *reference; // names of built-in agents
    TimeLimits time_limits;
} WildfireSettings;

static_assert(sizeof(WildfireSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

#define AT(member) KIND_SETTING(WildfireSettings, member)

static const Field fields[] = {
    {"seat", &field_choice, AT(seat), .choices = CHOICES([SEAT_WUMPUS] = "wumpus", [SEAT_TRUCK] = "truck")},
    {"opponent", &field_text, AT(opponent), .min = 1, .max = 40},
    {"reference", &field_text, AT(reference), .min = 1, .max = 40},
    TIME_LIMIT_FIELDS(AT(time_limits)),
    {0},
};

static const WildfireSettings *settings_of(const Assignment *assignment) {
    return (const void *)assignment->settings;
}

// The balanced preset is tuned for the experts. A greedy program scores nearly as much as a classic agent.
static void set_defaults(Assignment *assignment) {
    const char *preset = json_string_value(json_object_get(assignment->rules, "preset"));
    const char *agent = preset && strcmp(preset, "balanced") == 0 ? "expert" : "classic";
    *(WildfireSettings *)assignment->settings =
        (WildfireSettings){SEAT_TRUCK, agent, agent, DEFAULT_TIME_LIMITS};
}

static bool check_agent(int seat, const char *field, const char *name, ValidationError *error) {
    if (game_find_agent(wildfire_codec.game, seat, name)) return true;
    error_set(error, "\"%s\" must be a built-in agent, such as \"classic\" or \"expert\", not \"%s\".", field,
              name);
    return error_in_field(error, field);
}

static bool validate(const Assignment *assignment, ValidationError *error) {
    const WildfireSettings *settings = settings_of(assignment);
    return check_agent(1 - settings->seat, "opponent", settings->opponent, error) &&
           check_agent(settings->seat, "reference", settings->reference, error);
}

// In a world from the instructor, problems differ only in where the Wumpus starts.
static void move_wumpus(ProblemDraw *draw, json_t *rules) {
    const Grid *grid = &draw->scene->world->grid;
    if (!world_is_grid(draw->scene->world) || field_is_given(rules, "wumpus_start")) return;
    for (int i = 0; i < 1000; i++) {
        int index = (int)(random_next(&draw->random) % (uint64_t)grid_cell_count(grid));
        if (grid->cells[index] != CELL_FREE) continue;
        json_object_set_new(rules, "wumpus_start",
                            json_pack("[i, i]", grid_cell(grid, index).column, grid_cell(grid, index).row));
        return;
    }
}

// One of the generator's numbers gives away the next ones, and a hash of it does not.
static json_int_t draw_hashed_seed(ProblemDraw *draw) {
    return (json_int_t)(secret_derive_seed(random_next(&draw->random), "wildfire", 0) >> 11);
}

static json_t *draw_field(ProblemDraw *draw, bool has_secret) {
    const Assignment *assignment = draw->assignment;
    json_t *rules = assignment->rules ? json_deep_copy(assignment->rules) : json_object();
    if (draw->scene) move_wumpus(draw, rules);
    // The reference is a built-in Wumpus, but it stands for a student, who starts at `wumpus_start`.
    if (settings_of(assignment)->seat == SEAT_WUMPUS && !field_is_given(rules, "random_wumpus"))
        json_object_set_new(rules, "random_wumpus", json_false());
    return json_pack("{s:s, s:I, s:o, s:s*}", "game", wildfire_game.name, "seed",
                     has_secret ? draw_hashed_seed(draw) : problem_draw_next_seed(draw), "rules", rules,
                     "world", draw->scene ? "given" : NULL);
}

// An attempt keeps the field that the student can download. Only the secret seed is new.
static json_t *create_match_request(ProblemDraw *draw) {
    const WildfireSettings *settings = settings_of(draw->assignment);
    const char *const *seats = wildfire_game.seat_names;
    bool has_secret = draw->example || draw->assignment->scoring != SCORING_FIRST;
    json_t *request = draw->example ? json_deep_copy(draw->example) : draw_field(draw, has_secret);
    json_t *players = json_pack("{s:o*, s:{s:{s:s}, s:{s:s}}}", "secret_seed",
                                has_secret ? json_integer(draw_hashed_seed(draw) | 1) : NULL, "agents",
                                seats[settings->seat], "agent", settings->reference,
                                seats[1 - settings->seat], "agent", settings->opponent);
    if (json_object_update_new(request, players) == 0) return request;
    json_decref(request);
    return NULL;
}

static int play(const ProblemDraw *draw, const AgentChoices *agent_choices, Match *match) {
    PlayContext play = {.arena = draw->arena, .stop = draw->stop};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        play.players[seat].agent = agent_choices->seats[seat].agent;
    PlayStatus status = match_play(match, &play, MATCH_END);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) player_release(&play.players[seat]);
    return status == PLAY_OK ? match->state->scores[settings_of(draw->assignment)->seat] : 0;
}

static PlayStatus stand_still(AgentContext *context, Order *order) {
    (void)context;
    *order = (Order){0};
    return PLAY_OK;
}

// A seat may get points for nothing, such as a truck beside which a fire starts.
static bool needs_planning(ProblemDraw *draw, AgentChoices choices, const MatchSetup *setup, int our_points) {
    enum { PATIENCE = 10 }; // each try plays two matches
    int seat = settings_of(draw->assignment)->seat;
    choices.seats[seat].agent = &(Agent){"idle", seat, .decide = stand_still};
    Match *match = match_create(setup);
    if (!match) return false;
    int points = play(draw, &choices, match);
    match_destroy(match);
    draw->patience = PATIENCE;
    return !stop_requested(draw->stop) &&
           problem_is_hard_enough(draw, points * 10 <= our_points ? NEEDS_PLANNING : NEEDS_NO_PLANNING);
}

// Writes all rules except the generator's, which are not allowed together with a given world.
static void write_rules(const MatchDescription *description, Buffer *out) {
    Buffer text = {0};
    json_begin_object(NULL, &text);
    json_write_members(&description->echo, &text);
    json_end_object(&text);
    json_t *echo = text.failed ? NULL : json_loadb(text.data, text.length, 0, NULL),
           *rules = json_object_get(echo, "rules");
    FieldTable generator = {.count = 0};
    field_table_add_generator(&generator, 0);
    for (const Field *field = generator.fields; field->name; field++) json_object_del(rules, field->name);
    json_write_tree("rules", rules, out);
    json_decref(echo);
    buffer_free(&text);
}

static void write_problem(const ProblemDraw *draw, const MatchRequest *request,
                          const MatchDescription *description, Buffer *out) {
    AgentChoices agent_choices = request->agent_choices;
    agent_choices.seats[settings_of(draw->assignment)->seat] =
        (AgentChoice){.time_limits = settings_of(draw->assignment)->time_limits};
    json_begin_object(NULL, out);
    json_write_text("game", request->codec->game->name, out);
    json_write_integer("seed", request->seed, out);
    if (request->secret_seed) json_write_integer("secret_seed", request->secret_seed, out);
    write_rules(description, out);
    agent_choices_write(request->codec->game, &agent_choices, out);
    json_end_object(out);
}

static bool try_draw(ProblemDraw *draw, int tries, DrawnProblem *drawn) {
    (void)tries;
    json_t *document = create_match_request(draw);
    MatchRequest request = {0};
    MatchDescription description = {0};
    Match *match = document && match_request_read(document, draw->scene, &request, draw->error)
                       ? match_request_create(&request, draw->arena, draw->stop, &description, draw->error)
                       : NULL;
    int points = match ? problem_allowed_points(draw, play(draw, &request.agent_choices, match)) : 0;
    bool is_drawn = points > 0 && (draw->assignment->scoring == SCORING_FIRST ||
                                   needs_planning(draw, request.agent_choices, match->setup, points));
    if (is_drawn) {
        write_problem(draw, &request, &description, &drawn->request);
        world_write(match->setup->world, true, &drawn->world);
        json_begin_object(NULL, &drawn->reference);
        json_write_integer("points", points, &drawn->reference);
        json_end_object(&drawn->reference);
    }
    match_destroy(match);
    match_description_free(&description);
    match_request_release(&request);
    json_decref(document);
    return is_drawn;
}

static int student_seat(const Assignment *assignment) {
    return settings_of(assignment)->seat;
}

static double rate_match(const GameState *end, int seat, double reference_points) {
    return 100 * fmin(end->scores[seat] / reference_points, RATING_MAX_RATIO);
}

static bool has_secrets(const json_t *problem) {
    return field_is_given(problem, "secret_seed");
}

const AssignmentKind wildfire_assignment = {
    "wildfire",
    fields,
    set_defaults,
    validate,
    .try_draw = try_draw,
    .advice = "Choose a lower \"density\", other \"rules\" or another world.",
    .game = &wildfire_codec,
    student_seat,
    rate_match,
    has_secrets};
