#include "server/grading/problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/games/setup_request.h"
#include "server/jobs/deadline.h"
#include "server/support/secret.h"
#include "server/worlds/world_json.h"

// The seed is a hash, so one student's problems tell nothing about the secret or about another's problems.
Random drawn_problem_random(const char *secret, const char *student, int number) {
    char text[128], hash[HASH_BYTES];
    (void)snprintf(text, sizeof text, "%s/%s/%d", secret, student ? student : "practice", number);
    secret_hash(text, strlen(text), hash);
    hash[16] = '\0';
    return random_from_seed(strtoull(hash, NULL, 16));
}

void drawn_problem_free(DrawnProblem *drawn) {
    buffer_free(&drawn->request);
    buffer_free(&drawn->world);
    buffer_free(&drawn->reference);
}

json_t *drawn_problem_document(const char *request, size_t request_length, const char *world,
                               size_t world_length) {
    json_t *document = fields_parse_own(request, request_length, &(ValidationError){0});
    if (json_object_set_new(document, "world",
                            fields_parse_own(world, world_length, &(ValidationError){0})) == 0)
        return document;
    json_decref(document);
    return NULL;
}

json_t *drawn_problem_request(const DrawnProblem *drawn, const Scene *scene) {
    Buffer own_world = {0};
    if (scene) world_write(scene->world, true, &own_world);
    const Buffer *world = scene ? &own_world : &drawn->world;
    json_t *request = world->failed ? NULL
                                    : drawn_problem_document(drawn->request.data, drawn->request.length,
                                                             world->data, world->length);
    buffer_free(&own_world);
    return request;
}

// A real draw may try much longer than a trial, so that it never fails where the trials have passed.
enum { MAX_TRIES = 25 * PROBLEM_MAX_TRIAL_TRIES };

enum { USUAL_PATIENCE = 100 };

static bool try_until_solvable(ProblemDraw *draw, int max_tries, DrawnProblem *drawn) {
    const AssignmentKind *kind = draw->assignment->kind;
    draw->too_easy = draw->too_hard = 0;
    for (int attempt = 0; attempt < max_tries && !stop_requested(draw->stop);) {
        draw->tries = attempt + 1;
        draw->patience = USUAL_PATIENCE;
        int dropped = draw->too_easy + draw->too_hard;
        const char *warning = draw->warning;
        size_t mark = draw->arena->used;
        drawn_problem_free(drawn);
        bool is_drawn = kind->try_draw(draw, attempt, drawn);
        arena_rewind(draw->arena, mark);
        if (is_drawn && draw->scene) buffer_free(&drawn->world);
        if (is_drawn) return !drawn->request.failed && !drawn->world.failed && !drawn->reference.failed;
        if (error_is_set(draw->error)) return false;
        attempt += draw->too_easy + draw->too_hard == dropped;
        draw->warning = warning;
    }
    return error_set(draw->error,
                     "No problem that can be solved was found for number %d, in %d draws or %d s. %s",
                     draw->number, max_tries, PROBLEM_MAX_DRAWING_MS / 1000, kind->advice);
}

static bool draw_in_time(ProblemDraw *draw, int max_tries, DrawnProblem *drawn) {
    if (draw->scene && !world_fits_a_match(draw->scene->world, draw->error))
        return error_in_field(draw->error, "worlds");
    Deadline deadline = deadline_after(PROBLEM_MAX_DRAWING_MS, draw->stop);
    draw->stop = deadline_stop(&deadline);
    bool is_drawn = try_until_solvable(draw, max_tries, drawn);
    draw->stop = deadline.outer;
    return is_drawn;
}

bool drawn_problem_draw(ProblemDraw *draw, DrawnProblem *drawn) {
    return draw_in_time(draw, MAX_TRIES, drawn);
}

// One success may be luck. So a trial is repeated, unless it succeeds at once on a generated world.
bool drawn_problem_try_out(ProblemDraw *draw) {
    enum { TRIALS = 5 };
    bool is_drawn = true;
    for (int trial = 0; is_drawn && trial < TRIALS; trial++) {
        DrawnProblem drawn = {0};
        draw->random = random_from_seed((uint64_t)draw->number + (uint64_t)trial * ASSIGNMENT_MAX_PROBLEMS);
        is_drawn = draw_in_time(draw, PROBLEM_MAX_TRIAL_TRIES, &drawn);
        drawn_problem_free(&drawn);
        if (!draw->scene && draw->tries == 1) break;
    }
    return is_drawn;
}

bool problem_is_hard_enough(ProblemDraw *draw, Difficulty difficulty) {
    Difficulty wanted = draw->too_easy < draw->patience       ? NEEDS_PLANNING
                        : draw->too_easy < 2 * draw->patience ? BLOCKS_DIRECT_WAY
                                                              : NEEDS_NO_PLANNING;
    draw->too_easy += difficulty < wanted;
    if (difficulty == NEEDS_NO_PLANNING)
        draw->warning =
            "Some problems need little planning: an answer that ignores the obstacles may earn much "
            "of their credit.";
    return difficulty >= wanted;
}

int problem_pick_scenario(ProblemDraw *draw, int count, int tries) {
    enum { TRIES_IN_OWN_HAND = 4, PATIENCE_PER_SCENARIO = 5 };
    const Assignment *assignment = draw->assignment;
    int worlds = (int)max_of((double)json_array_size(assignment->worlds), 1);
    int hands = ((int)max_of(assignment->problems, assignment->practice_problems) + worlds - 1) / worlds;
    int first = (draw->number - 1) / worlds % count;
    if (tries >= TRIES_IN_OWN_HAND) first = 0, hands = 1;
    int choices = count <= hands ? 1 : (count - first + hands - 1) / hands;
    draw->patience = (int)min_of(PATIENCE_PER_SCENARIO * (choices - 1), USUAL_PATIENCE);
    return first + hands * random_below(&draw->random, choices);
}

json_t *problem_solve(ProblemDraw *draw, const DrawnProblem *drawn, json_t *changes) {
    json_t *document = drawn->request.failed || drawn->world.failed
                           ? NULL
                           : drawn_problem_document(drawn->request.data, drawn->request.length,
                                                    drawn->world.data, drawn->world.length);
    CacheLease lease = {0};
    QueryContext query = {document, NULL, &lease, draw->arena, .stop = draw->stop};
    size_t mark = draw->arena->used;
    // After a stop the path may be only partly smoothed, and would not be the same every time.
    bool is_solved = json_object_update_new(document, changes) == 0 && answer_plan(&query) &&
                     query.is_success && !query.answer.failed && !stop_requested(draw->stop);
    json_t *answer = is_solved ? json_loadb(query.answer.data, query.answer.length, 0, NULL) : NULL;
    if (error_is_set(&query.error)) *draw->error = query.error;
    arena_rewind(draw->arena, mark);
    buffer_free(&query.answer);
    cache_lease_close(&lease, NULL);
    json_decref(document);
    return answer;
}

bool problem_can_be_solved(ProblemDraw *draw, const DrawnProblem *drawn, json_t *changes) {
    json_t *answer = problem_solve(draw, drawn, changes);
    bool is_solved = answer != NULL;
    json_decref(answer);
    return is_solved;
}
