#include "server/cli/grade_report.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/console.h"
#include "server/grading/grade.h"
#include "server/json/writer.h"
#include "server/matches/replay_file.h"
#include "server/plans/picture.h"
#include "server/programs/grader.h"

enum { LOG_LINES_SHOWN = 15, LOG_LINE_BYTES = 200 };

static double mean_score(const JobResults *results) {
    double scores[JOB_MAX_PROBLEMS];
    for (int i = 0; i < results->problem_count; i++) scores[i] = results->problems[i].score;
    return results->problem_count ? grade_of(scores, results->problem_count) : 0;
}

// ---- The table ----

void grade_write_table_header(Buffer *out) {
    buffer_format(out, "%-12s%-11s%6s%9s%11s\n", "problem", "status", "score", "cpu_ms", "memory_mb");
}

void grade_write_row(const ProblemResult *result, Buffer *out) {
    buffer_format(out, "%-12s%-11s%6.1f%9.0f%11.0f\n", result->name, RUN_STATUS_NAMES[result->status],
                  result->score, result->cpu_ms, result->memory_mb);
}

static void write_log_line(Slice line, Buffer *out) {
    char text[LOG_LINE_BYTES + 1];
    size_t length = slice_length(line) < LOG_LINE_BYTES ? slice_length(line) : LOG_LINE_BYTES;
    while (length < slice_length(line) && (line.begin[length] & 0xc0) == 0x80)
        length--; // do not cut a character
    (void)snprintf(text, sizeof text, "%.*s", (int)length, line.begin);
    buffer_text(out, "  | ");
    console_sanitise(text, out);
    buffer_text(out, length < slice_length(line) ? "…\n" : "\n");
}

// A program's error is at the end of its log, but a compiler's first error is at the start.
static void write_log(const Buffer *log, bool from_start, Buffer *out) {
    if (log->length == 0) return;
    Lines all = {.rest = {log->data, log->data + log->length}}, lines = all;
    Slice line;
    while (lines_take(&all, &line)) continue;
    int left_out = all.number > LOG_LINES_SHOWN ? all.number - LOG_LINES_SHOWN : 0,
        first = from_start ? 0 : left_out;
    while (lines_take(&lines, &line))
        if (lines.number > first && lines.number <= first + LOG_LINES_SHOWN) write_log_line(line, out);
    if (left_out)
        buffer_format(out, "  (%s lines of the log are left out; --json has them)\n",
                      from_start ? "later" : "earlier");
}

void grade_write_cause(const ProblemResult *result, Buffer *out) {
    console_sanitise(result->detail, out);
    buffer_char(out, '\n');
    if (result->status != RUN_ANSWERED) write_log(&result->log, false, out);
}

static bool fail_alike(const ProblemResult *a, const ProblemResult *b) {
    return strcmp(a->detail, b->detail) == 0 && a->log.length == b->log.length &&
           (a->log.length == 0 || memcmp(a->log.data, b->log.data, a->log.length) == 0);
}

// Problems that failed in the same way are told once.
static void write_failure(const JobResults *results, const ProblemResult *result, Buffer *out) {
    const ProblemResult *other = results->problems, *end = other + results->problem_count;
    for (; other < result; other++)
        if (fail_alike(other, result)) return;
    int more = 0;
    while (++other < end) more += fail_alike(other, result);
    buffer_format(out, "\n%s", result->name);
    if (more) buffer_format(out, " and %d more", more);
    buffer_text(out, ": ");
    grade_write_cause(result, out);
}

void grade_write_table_end(const JobResults *results, Buffer *out) {
    if (results->build.detail[0]) {
        buffer_format(out, "%s\n", results->build.detail);
        write_log(&results->build.log, true, out);
    }
    for (int i = 0; i < results->problem_count; i++)
        if (results->problems[i].detail[0]) write_failure(results, &results->problems[i], out);
    buffer_format(out, "\nScore: %g of 100\n", mean_score(results));
}

// ---- JSON ----

static void write_log_member(const Buffer *log, Buffer *out) {
    json_t *text = json_stringn(log->length ? log->data : "", log->length);
    json_write_tree_or("log", text, "\"\"", out);
    json_decref(text);
}

static void write_build(const BuildResult *build, Buffer *out) {
    json_begin_object("build", out);
    json_write_text("status", build->is_built ? "built" : "failed", out);
    json_write_text("language", build->language, out);
    json_write_decimal("cpu_ms", build->cpu_ms, 1, out);
    if (build->detail[0]) json_write_text("detail", build->detail, out);
    write_log_member(&build->log, out);
    json_end_object(out);
}

void grade_write_json(const JobResults *results, int64_t seed, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_decimal("score", mean_score(results), 2, out);
    json_write_integer("seed", seed, out);
    if (results->build.language[0]) write_build(&results->build, out);
    json_begin_array("problems", out);
    for (const ProblemResult *result = results->problems; result < results->problems + results->problem_count;
         result++) {
        json_begin_object(NULL, out);
        problem_result_write_summary(result, out);
        json_write_raw("verdict", result->verdict.data, result->verdict.length, out);
        write_log_member(&result->log, out);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_char(out, '\n');
}

// ---- Files ----

static json_t *parse(const Buffer *text) {
    return text->length ? fields_parse_own(text->data, text->length, &(ValidationError){0}) : NULL;
}

static void draw_answer(const Buffer *problem, const ProblemResult *result, Arena *arena, Buffer *out) {
    json_t *check = parse(problem), *answer = parse(&result->answer);
    QueryContext query = {check, .arena = arena, .answer = result->verdict};
    if (answer && (json_object_update(check, answer) != 0 || !picture_of_check(&query, out)))
        buffer_free(out);
    json_decref(check);
    json_decref(answer);
}

static void draw_match(const ProblemResult *result, Arena *arena, Buffer *out) {
    json_t *replay = parse(&result->replay);
    Draft draft = {0};
    if (replay && replay_read(replay, (ReplayOptions){0}, &draft, arena, (Stop){0}, &(ValidationError){0})) {
        Svg svg = svg_begin(draft.match->setup->world, out);
        out->failed |= !draft.request.codec->draw(&svg, draft.match);
    }
    draft_clear(&draft);
    json_decref(replay);
}

void grade_draw_result(const Assignment *assignment, const JobProblem *problem, const ProblemResult *result,
                       Arena *arena, Buffer *request, Buffer *picture) {
    size_t mark = arena->used;
    if (assignment->kind->game) {
        draw_match(result, arena, picture);
    } else {
        grader_write_problem(problem, request);
        buffer_char(request, '\n');
        draw_answer(request, result, arena, picture);
    }
    arena_rewind(arena, mark);
}

// With nothing to save, the file of an earlier run is removed, since it could be taken for one of this.
static bool save(const char *folder, const char *name, const char *ending, const Buffer *content) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s%s", folder, name, ending);
    Buffer copy = {.failed = content->failed};
    if (content->length) buffer_append(&copy, content->data, content->length);
    if (copy.length || copy.failed) return console_save(&copy, path);
    (void)unlink(path);
    return true;
}

bool grade_save_files(const char *folder, const Assignment *assignment, const JobProblem *problem,
                      const ProblemResult *result, Arena *arena) {
    Buffer request = {0}, picture = {0};
    grade_draw_result(assignment, problem, result, arena, &request, &picture);
    bool is_saved =
        save(folder, result->name, ".json", assignment->kind->game ? &result->replay : &request) &&
        save(folder, result->name, ".svg", &picture) && save(folder, result->name, ".log", &result->log);
    buffer_free(&request);
    buffer_free(&picture);
    return is_saved;
}
