#include "server/class/exercise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/codec/rule_form.h"
#include "server/query/deadline.h"
#include "server/support/secret.h"

// A hash gives nothing away about the secret, and so nothing about another student's problems.
Random exercise_random(const char *secret, const char *student, int number) {
    char text[128], hash[HASH_BYTES];
    (void)snprintf(text, sizeof text, "%s/%s/%d", secret, student ? student : "practice", number);
    secret_hash(text, strlen(text), hash);
    hash[16] = '\0';
    return random_from_seed(strtoull(hash, NULL, 16));
}

void exercise_free(Exercise *exercise) {
    buffer_free(&exercise->request);
    buffer_free(&exercise->world);
    buffer_free(&exercise->reference);
}

json_t *exercise_document(const char *request, size_t request_length, const char *world,
                          size_t world_length) {
    json_t *document = fields_parse_own(request, request_length, &(Complaint){0});
    if (json_object_set_new(document, "world", fields_parse_own(world, world_length, &(Complaint){0})) == 0)
        return document;
    json_decref(document);
    return NULL;
}

// A real draw may try much longer than a trial, so that it never fails where the trials have passed.
enum { MAX_TRIES = 25 * EXERCISE_MAX_TRIAL_TRIES };

static bool try_until_solvable(Drawing *drawing, int max_tries, Exercise *exercise) {
    for (int attempt = 0; attempt < max_tries && !stop_requested(drawing->stop); attempt++) {
        drawing->tries = attempt + 1;
        size_t mark = drawing->arena->used;
        exercise_free(exercise);
        bool is_drawn = assignment_takes_paths(drawing->assignment)
                            ? exercise_try_path(drawing, attempt, exercise)
                            : exercise_try_seat(drawing, exercise);
        arena_rewind(drawing->arena, mark);
        if (is_drawn && drawing->scene) buffer_free(&exercise->world);
        if (is_drawn)
            return !exercise->request.failed && !exercise->world.failed && !exercise->reference.failed;
        if (complaint_is_made(drawing->complaint)) return false;
    }
    return complain(drawing->complaint,
                    "No problem that can be solved was found for number %d, in %d draws or %d s. Choose a "
                    "smaller vehicle, "
                    "a lower \"density\" or another world.",
                    drawing->number, max_tries, EXERCISE_MAX_DRAWING_MS / 1000);
}

static bool draw(Drawing *drawing, int max_tries, Exercise *exercise) {
    if (drawing->scene && !world_fits_a_match(drawing->scene->world, drawing->complaint))
        return complaint_within(drawing->complaint, "worlds");
    Deadline deadline = deadline_after(EXERCISE_MAX_DRAWING_MS, drawing->stop);
    drawing->stop = deadline_stop(&deadline);
    bool is_drawn = try_until_solvable(drawing, max_tries, exercise);
    drawing->stop = deadline.outer;
    return is_drawn;
}

bool exercise_draw(Drawing *drawing, Exercise *exercise) {
    return draw(drawing, MAX_TRIES, exercise);
}

// One success may be luck. So a trial is repeated, unless it succeeds at once on a generated world.
bool exercise_try_out(Drawing *drawing) {
    enum { TRIALS = 5 };
    bool is_drawn = true;
    for (int trial = 0; is_drawn && trial < TRIALS; trial++) {
        Exercise exercise = {0};
        drawing->random =
            random_from_seed((uint64_t)drawing->number + (uint64_t)trial * ASSIGNMENT_MAX_PROBLEMS);
        is_drawn = draw(drawing, EXERCISE_MAX_TRIAL_TRIES, &exercise);
        exercise_free(&exercise);
        if (!drawing->scene && drawing->tries == 1) break;
    }
    return is_drawn;
}
