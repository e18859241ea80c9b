#include "server/programs/grader.h"

#include <stdio.h>
#include <string.h>

#include "server/grading/answer.h"
#include "server/grading/grade.h"
#include "server/json/writer.h"
#include "server/matches/replay_file.h"
#include "server/matches/result.h"
#include "server/programs/run_match.h"
#include "server/programs/run_output.h"
#include "server/programs/run_problem.h"

bool grader_build(const SourceFiles *sources, const Sandbox *sandbox, Stop stop, BuiltProgram *built,
                  BuildResult *result) {
    *built = (BuiltProgram){.program.archive = -1};
    Recipe recipe;
    ValidationError error = {0};
    if (!recipe_choose(sources, &recipe, &error)) {
        detail_from_error(&error, result->detail);
        return true;
    }
    (void)snprintf(result->language, sizeof result->language, "%s", recipe.language);
    result->is_built = program_build(sources, &recipe, sandbox, stop, built);
    result->cpu_ms = built->build.cpu_ms;
    result->log = built->build.log;
    built->build.log = (Buffer){0};
    text_make_valid(&result->log);
    if (!result->is_built)
        (void)snprintf(result->detail, sizeof result->detail, "The build failed. %s",
                       built->build.end == PROCESS_CRASHED ? "Its log says why." : built->build.detail);
    return built->build.end != PROCESS_STOPPED;
}

static Limits limits_of(const Grader *grader) {
    return limits_for(grader->assignment->cpu_seconds, grader->assignment->memory_mb);
}

// ---- A problem ----

typedef struct Judging {
    Marking marking;
    MarkedAnswer marked;
    ValidationError fault;
} Judging;

static bool judge_answer(void *context, const json_t *answer, bool *is_valid, ValidationError *error) {
    Judging *judging = context;
    if (!answer_mark(&judging->marking, answer, &judging->marked, error)) return false;
    const Buffer *text = &judging->marked.verdict;
    json_t *verdict = json_loadb(text->data, text->length, 0, NULL);
    *is_valid = json_is_true(json_object_get(verdict, "valid"));
    const char *fault = json_string_value(json_object_get(json_object_get(verdict, "fault"), "detail")),
               *hint = json_string_value(json_object_get(verdict, "hint"));
    if (fault) error_set(&judging->fault, "%s%s%s", fault, hint ? " " : "", hint ? hint : "");
    json_decref(verdict);
    return verdict != NULL;
}

static Buffer take_buffer(Buffer *from) {
    Buffer taken = *from;
    *from = (Buffer){0};
    return taken;
}

void grader_write_problem(const JobProblem *problem, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_raw("world", problem->world.begin, slice_length(problem->world), out);
    json_write_members_of(problem->request.begin, slice_length(problem->request), out);
    json_end_object(out);
}

static bool mark_problem(const Grader *grader, const Buffer *text, const json_t *problem,
                         const json_t *reference, ProblemResult *result) {
    Judging judging = {.marking = {grader->assignment, problem, reference, grader->arena, grader->stop}};
    MarkedAnswer *marked = &judging.marked;
    ProblemRun run = {grader->program, limits_of(grader), grader->stop, text,
                      problem,         judge_answer,      &judging};
    bool is_done = run_problem(&run, result);
    if (is_done && result->status == RUN_ANSWERED) {
        result->score = round_score(marked->marks.score);
        result->rating = round_score(marked->marks.rating);
        result->matches_ours = marked->marks.matches_ours;
        result->details = take_buffer(&marked->marks.details);
        result->verdict = take_buffer(&marked->verdict);
        json_write_tree(NULL, marked->submission, &result->answer);
        detail_from_error(&judging.fault, result->detail);
    }
    marked_answer_free(marked);
    return is_done;
}

// ---- A match ----

// A failed program earns what its seat has at the end, as if its last order had been to stand still. So
// failing never helps. A seat that was given no order at all earns nothing.
static void rate_match(const Grader *grader, const Draft *draft, const SeatRun *run,
                       double reference_points) {
    const AssignmentKind *kind = grader->assignment->kind;
    const Match *match = draft->match;
    int seat = kind->student_seat(grader->assignment);
    ProblemResult *result = run->result;
    double rating = run->orders_taken > 0 ? kind->rate_match(match->state, seat, reference_points) : 0;
    result->score = round_score(fmin(rating, 100));
    result->rating = round_score(rating);
    json_write_integer("points", match->state->scores[seat], &result->details);
    json_write_exact("reference_points", reference_points, &result->details);
    if (run->orders_taken == 0) {
        json_begin_array("explanation", &result->details);
        json_write_text(NULL, "The program gave no valid order, so it earns nothing.", &result->details);
        json_end_array(&result->details);
    } else if (kind->explain_match) {
        kind->explain_match(match, reference_points, &result->details);
    }

    json_begin_object(NULL, &result->verdict);
    result_write(&(Result){draft->request.codec, match->setup, match->state, draft->history.totals,
                           .status = match->state->finished ? STATUS_FINISHED : STATUS_FAILED},
                 &result->verdict);
    json_end_object(&result->verdict);
    replay_write_draft(draft, &result->replay);
}

static bool mark_match(const Grader *grader, const json_t *problem, const json_t *reference,
                       ProblemResult *result, ValidationError *error) {
    Draft draft = {0};
    SeatRun seats[GAME_MAX_SEATS] = {0};
    SeatRun *run = &seats[grader->assignment->kind->student_seat(grader->assignment)];
    *run = (SeatRun){grader->program, limits_of(grader), .result = result};
    bool is_done = match_request_read(problem, NULL, &draft.request, error) &&
                   draft_make(&draft, grader->arena, grader->stop, error) &&
                   run_match(&draft, seats, grader->arena, grader->stop);
    if (is_done) rate_match(grader, &draft, run, json_number_value(json_object_get(reference, "points")));
    draft_clear(&draft);
    return is_done;
}

bool grader_run(const Grader *grader, const JobProblem *problem, ProblemResult *result,
                ValidationError *error) {
    *result = (ProblemResult){0};
    memcpy(result->name, problem->name, JOB_NAME_BYTES);
    Buffer text = {0};
    grader_write_problem(problem, &text);
    json_t *document = text.failed ? NULL : fields_parse_own(text.data, text.length, error),
           *reference = fields_parse_own(problem->reference.begin, slice_length(problem->reference), error);
    size_t mark = grader->arena->used;
    bool is_done =
        document && reference &&
        (grader->assignment->kind->game ? mark_match(grader, document, reference, result, error)
                                        : mark_problem(grader, &text, document, reference, result));
    arena_rewind(grader->arena, mark);
    buffer_free(&text);
    json_decref(document);
    json_decref(reference);
    return is_done && !result->details.failed && !result->answer.failed && !result->verdict.failed &&
           !result->replay.failed;
}
