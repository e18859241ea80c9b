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

static bool try_until_solvable(ProblemDraw *draw, int max_tries, DrawnProblem *drawn) {
    for (int attempt = 0; attempt < max_tries && !stop_requested(draw->stop); attempt++) {
        draw->tries = attempt + 1;
        size_t mark = draw->arena->used;
        drawn_problem_free(drawn);
        bool is_drawn = draw->assignment->kind->try_draw(draw, attempt, drawn);
        arena_rewind(draw->arena, mark);
        if (is_drawn && draw->scene) buffer_free(&drawn->world);
        if (is_drawn) return !drawn->request.failed && !drawn->world.failed && !drawn->reference.failed;
        if (error_is_set(draw->error)) return false;
    }
    return error_set(draw->error,
                     "No problem that can be solved was found for number %d, in %d draws or %d s. Choose a "
                     "smaller vehicle, "
                     "a lower \"density\" or another world.",
                     draw->number, max_tries, PROBLEM_MAX_DRAWING_MS / 1000);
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
