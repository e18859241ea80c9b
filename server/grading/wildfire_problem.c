// Draws a Wildfire problem: a match request in which the reference agent scores.
#include "server/grading/drawn_problem.h"

#include "server/games/match_request.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"
#include "server/worlds/world_json.h"

// On a given world, only the Wumpus's start tells one problem from the next.
static void move_wumpus(ProblemDraw *drawing, json_t *rules) {
    const Grid *grid = &drawing->scene->world->grid;
    if (!world_is_grid(drawing->scene->world) || field_is_given(rules, "wumpus_start")) return;
    for (int i = 0; i < 1000; i++) {
        int index = (int)(random_next(&drawing->random) % (uint64_t)grid_cell_count(grid));
        if (grid->cells[index] != CELL_FREE) continue;
        json_object_set_new(rules, "wumpus_start",
                            json_pack("[i, i]", grid_cell(grid, index).column, grid_cell(grid, index).row));
        return;
    }
}

static json_t *pose_request(ProblemDraw *drawing) {
    const Assignment *assignment = drawing->assignment;
    const Game *game = assignment->codec->game;
    json_t *rules = assignment->rules ? json_deep_copy(assignment->rules) : json_object();
    if (drawing->scene) move_wumpus(drawing, rules);
    return json_pack("{s:s, s:I, s:o, s:s*, s:{s:{s:s}, s:{s:s}}}", "game", game->name, "seed",
                     drawing_next_seed(drawing), "rules", rules, "world", drawing->scene ? "given" : NULL,
                     "agents", game->seat_names[assignment->seat], "agent", assignment->reference,
                     game->seat_names[1 - assignment->seat], "agent", assignment->opponent);
}

static int play(const ProblemDraw *drawing, const AgentChoices *agent_choices, Match *match) {
    PlayContext play = {.arena = drawing->arena, .stop = drawing->stop};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        play.players[seat].agent = agent_choices->seats[seat].agent;
    PlayStatus status = match_play(match, &play, MATCH_END);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) player_release(&play.players[seat]);
    return status == PLAY_OK ? match->state->scores[drawing->assignment->seat] : 0;
}

// The rules in full, but for the generator's, which do not go with a world that is written out.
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

static void write_problem(const ProblemDraw *drawing, const MatchRequest *request,
                          const MatchDescription *description, Buffer *out) {
    AgentChoices agent_choices = request->agent_choices;
    agent_choices.seats[drawing->assignment->seat] =
        (AgentChoice){.time_limits = drawing->assignment->time_limits};
    json_begin_object(NULL, out);
    json_write_text("game", request->codec->game->name, out);
    json_write_integer("seed", request->seed, out);
    write_rules(description, out);
    agent_choices_write(request->codec->game, &agent_choices, out);
    json_end_object(out);
}

bool drawn_problem_try_seat(ProblemDraw *drawing, DrawnProblem *drawn) {
    json_t *document = pose_request(drawing);
    MatchRequest request = {0};
    MatchDescription description = {0};
    Match *match =
        document && match_request_read(document, drawing->scene, &request, drawing->error)
            ? match_request_create(&request, drawing->arena, drawing->stop, &description, drawing->error)
            : NULL;
    int points = match ? play(drawing, &request.agent_choices, match) : 0;
    if (points > 0) {
        write_problem(drawing, &request, &description, &drawn->request);
        world_write(match->setup->world, true, &drawn->world);
        json_begin_object(NULL, &drawn->reference);
        json_write_integer("points", points, &drawn->reference);
        json_end_object(&drawn->reference);
    }
    match_destroy(match);
    match_description_free(&description);
    match_request_release(&request);
    json_decref(document);
    return points > 0;
}
