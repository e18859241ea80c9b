// The Pursuit assignment. A problem is a match request that the classic robot wins, and the student's program
// plays the robot.
#include <assert.h>

#include "engine/game/pursuit/pursuit.h"
#include "server/grading/problem.h"

#include "server/games/match_request.h"
#include "server/games/pursuit/codec.h"
#include "server/json/writer.h"
#include "server/worlds/world_json.h"

typedef struct PursuitSettings {
    TimeLimits time_limits;
} PursuitSettings;

static_assert(sizeof(PursuitSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

static const Field fields[] = {TIME_LIMIT_FIELDS(KIND_SETTING(PursuitSettings, time_limits)), {0}};

static void set_defaults(Assignment *assignment) {
    *(PursuitSettings *)assignment->settings = (PursuitSettings){DEFAULT_TIME_LIMITS};
}

// The rules are checked when a problem is drawn.
static bool validate(const Assignment *assignment, ValidationError *error) {
    (void)assignment, (void)error;
    return true;
}

// Points are inversely proportional to the cost. The score falls fast, because even wandering wins in the
// end.
static double rate_points(int points, double reference_points) {
    double ratio = points / reference_points;
    return 100 * (ratio >= 1 ? fmin(ratio, RATING_MAX_RATIO) : pow(ratio, 4));
}

static double rate_match(const GameState *end, int seat, double reference_points) {
    return rate_points(end->scores[seat], reference_points);
}

static void explain_match(const Match *match, double reference_points, Buffer *details) {
    static const char *const losses[] = {[PURSUIT_PLAYING] = "did not finish",
                                         [PURSUIT_CAUGHT] = "was caught by a chaser",
                                         [PURSUIT_OUT_OF_TIME] = "ran out of time",
                                         [PURSUIT_GAVE_UP] = "gave up"};
    const PursuitState *end = pursuit_state(match->state);
    json_begin_array("explanation", details);
    if (end->outcome == PURSUIT_ARRIVED)
        json_write_format(NULL, details, "The robot won at a cost of %.1f. Full marks allow a cost of %.1f.",
                          end->cost,
                          POINTS_TIMES_COST / reference_points * match->setup->world->grid.cell_size);
    else
        json_write_format(NULL, details, "The robot %s at tick %d. Only a win earns marks.",
                          losses[end->outcome], end->game.tick);
    json_end_array(details);
}

static int points_of(const ProblemDraw *draw, const MatchSetup *setup, const Agent *agent) {
    Match *match = match_create(setup);
    PlayContext play = {.players[SEAT_ROBOT].agent = agent, .arena = draw->arena, .stop = draw->stop};
    int points =
        match && match_play(match, &play, MATCH_END) == PLAY_OK ? match->state->scores[SEAT_ROBOT] : 0;
    match_destroy(match);
    return points;
}

static PlayStatus stand_still(AgentContext *context, Order *order) {
    (void)context;
    *order = (Order){0};
    return PLAY_OK;
}

static bool needs_planning(ProblemDraw *draw, const MatchSetup *setup, int reference_points) {
    const Agent idle = {"idle", SEAT_ROBOT, .decide = stand_still};
    int points = (int)max_of(points_of(draw, setup, &greedy_robot), points_of(draw, setup, &idle));
    Difficulty difficulty = rate_points(points, reference_points) <= 10 ? NEEDS_PLANNING : NEEDS_NO_PLANNING;
    draw->patience = 10; // each try plays several matches
    return !stop_requested(draw->stop) && problem_is_hard_enough(draw, difficulty);
}

static void write_problem(const ProblemDraw *draw, const MatchSetup *setup, int reference_points,
                          DrawnProblem *drawn) {
    const PursuitSettings *settings = (const void *)draw->assignment->settings;
    json_begin_object(NULL, &drawn->request);
    json_write_text("game", setup->game->name, &drawn->request);
    json_write_integer("seed", (int64_t)setup->seed, &drawn->request);
    pursuit_write_rules(setup, &drawn->request);
    agent_choices_write(setup->game, &(AgentChoices){.seats[SEAT_ROBOT].time_limits = settings->time_limits},
                        &drawn->request);
    json_end_object(&drawn->request);
    world_write(setup->world, true, &drawn->world);
    json_begin_object(NULL, &drawn->reference);
    json_write_integer("points", reference_points, &drawn->reference);
    json_end_object(&drawn->reference);
}

// In fog, one of two equally good ways may be a long dead end. So the reference is the unluckiest of many
// right planners, with some room. A problem in which luck matters much is dropped, and gets 0.
static int reference_in_fog(ProblemDraw *draw, const MatchSetup *setup, int our_points) {
    enum { PLAYS = 16, PATIENCE = 30 };
    const double room = 1.25, most_luck = 1.3;
    double least = our_points, most = our_points;
    for (uint64_t seed = 0; seed < PLAYS; seed++) {
        const MatchSetup *other = setup_create(setup->game, setup->rules, setup->world, seed);
        int points = other ? points_of(draw, other, &random_ties_robot) : 0;
        setup_release(other);
        if (points > 0) least = min_of(least, points);
        most = max_of(most, points);
        if (most > most_luck * least && draw->too_hard < PATIENCE) {
            draw->too_hard++;
            return 0;
        }
    }
    return (int)ceil(least / room);
}

// The points that earn full marks, or 0 if the problem will not do.
static int reference_of(ProblemDraw *draw, const MatchSetup *setup) {
    const PursuitRules *rules = pursuit_rules(setup);
    int points = points_of(draw, setup, &classic_robot);
    if (rules->chaser_starts.count > 0) return (points + 1) / 2; // the task is to survive
    return points > 0 && rules->sight > 0 ? reference_in_fog(draw, setup, points) : points;
}

static bool try_setup(ProblemDraw *draw, const MatchSetup *setup, DrawnProblem *drawn) {
    const PursuitRules *rules = pursuit_rules(setup);
    int points = problem_allowed_points(draw, reference_of(draw, setup));
    if (points == 0 || !needs_planning(draw, setup, points)) return false;
    if (draw->scene && rules->sight > 0)
        draw->warning =
            "Students can read the assignment's own worlds, so the fog hides nothing from them. Leave "
            "out \"worlds\" to give each problem a new field.";
    write_problem(draw, setup, points, drawn);
    return true;
}

static bool try_draw(ProblemDraw *draw, int tries, DrawnProblem *drawn) {
    (void)tries;
    json_t *document =
        json_pack("{s:s, s:I, s:o*, s:s*}", "game", pursuit_game.name, "seed", problem_draw_next_seed(draw),
                  "rules", json_deep_copy(draw->assignment->rules), "world", draw->scene ? "given" : NULL);
    MatchRequest request = {0};
    MatchDescription description = {0};
    Match *match = document && match_request_read(document, draw->scene, &request, draw->error)
                       ? match_request_create(&request, draw->arena, draw->stop, &description, draw->error)
                       : NULL;
    bool is_drawn = match && try_setup(draw, match->setup, drawn);
    match_destroy(match);
    match_description_free(&description);
    match_request_release(&request);
    json_decref(document);
    return is_drawn;
}

static int student_seat(const Assignment *assignment) {
    (void)assignment;
    return SEAT_ROBOT;
}

static bool has_secrets(const json_t *problem) {
    const json_t *rules = json_object_get(problem, "rules");
    return json_number_value(json_object_get(rules, "sight")) > 0 ||
           json_number_value(json_object_get(rules, "teleports")) > 0;
}

const AssignmentKind pursuit_assignment = {
    "pursuit",
    fields,
    set_defaults,
    validate,
    .try_draw = try_draw,
    .advice = "Choose fewer \"chasers\", other \"rules\" or another world.",
    .game = &pursuit_codec,
    .student_seat = student_seat,
    .rate_match = rate_match,
    .has_secrets = has_secrets,
    .explain_match = explain_match,
};
