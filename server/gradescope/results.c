#include "server/gradescope/results.h"

#include <sodium.h>
#include <string.h>

#include "server/grading/grade.h"
#include "server/json/writer.h"
#include "server/sandbox/process.h"

// Gradescope names no limit. These keep its page quick to load.
enum { MAX_PICTURES_BYTES = 8 << 20, MAX_SHOWN_JSON_BYTES = 16 << 10 };

// ---- HTML ----

static void write_escaped(const char *text, size_t length, Buffer *html) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '&')
            buffer_text(html, "&amp;");
        else if (text[i] == '<')
            buffer_text(html, "&lt;");
        else if (text[i] == '>')
            buffer_text(html, "&gt;");
        else if ((unsigned char)text[i] >= ' ' || text[i] == '\n' || text[i] == '\t')
            buffer_char(html, text[i]);
    }
}

static void write_paragraph(const char *text, Buffer *html) {
    if (!text || !*text) return;
    buffer_text(html, "<p>");
    write_escaped(text, strlen(text), html);
    buffer_text(html, "</p>");
}

static void write_listing(const char *title, const Buffer *text, Buffer *html) {
    if (text->length == 0) return;
    buffer_format(html, "<p>%s:</p><pre>", title);
    write_escaped(text->data, text->length, html);
    buffer_text(html, "</pre>");
}

static void write_image(const char *type, Slice bytes, Buffer *html) {
    enum { CHUNK_BYTES = 3 * 256, VARIANT = sodium_base64_VARIANT_ORIGINAL };
    buffer_format(html, "<p><img alt=\"What the program did\" width=\"560\" src=\"data:image/%s;base64,",
                  type);
    for (size_t at = 0, length = slice_length(bytes); at < length; at += CHUNK_BYTES) {
        char text[2 * CHUNK_BYTES];
        buffer_text(html, sodium_bin2base64(text, sizeof text, (const unsigned char *)bytes.begin + at,
                                            length - at < CHUNK_BYTES ? length - at : CHUNK_BYTES, VARIANT));
    }
    buffer_text(html, "\"></p>");
}

// Gradescope cleans the HTML, and such cleaners often remove SVG. So that is used only if there is no PNG.
static void write_picture(const Buffer *svg, Stop stop, Buffer *html) {
    enum { CPU_SECONDS = 5, MEMORY_MB = 256 };
    Program converter = {CHOICES("rsvg-convert"), .archive = -1};
    Process *process = process_start(&converter, limits_for(CPU_SECONDS, MEMORY_MB), stop);
    size_t before = html->length;
    if (process) {
        process_send(process, svg->data, svg->length);
        process_end_input(process);
        write_image("png", process_read_all(process), html);
        ProcessResult result = process_finish(process);
        buffer_free(&result.log);
        if (result.end == PROCESS_SUCCEEDED) return;
    }
    html->length = before;
    write_image("svg+xml", slice_of_buffer(svg), html);
}

static void write_outcome(const Buffer *verdict, Buffer *html) {
    json_t *match = verdict->length ? json_loadb(verdict->data, verdict->length, 0, NULL) : NULL;
    const char *outcome = json_string_value(json_object_get(json_object_get(match, "result"), "outcome"));
    if (outcome) buffer_format(html, "<p>The match ended with the outcome <code>%s</code>.</p>", outcome);
    json_decref(match);
}

static void write_marks(const ProblemResult *result, Buffer *html) {
    Buffer text = {0};
    json_begin_object(NULL, &text);
    json_write_members(&result->details, &text);
    json_end_object(&text);
    json_t *marks = json_loadb(text.data, text.length, 0, NULL);
    const json_t *lines = json_object_get(marks, "explanation"), *points = json_object_get(marks, "points");
    if (json_is_true(json_object_get(marks, "valid"))) write_paragraph("The path is valid.", html);
    if (points) write_outcome(&result->verdict, html);
    if (points)
        buffer_format(html, "<p>Your seat earned %g points. Full marks need %g.</p>",
                      json_number_value(points),
                      json_number_value(json_object_get(marks, "reference_points")));
    for (size_t i = 0; i < json_array_size(lines); i++)
        write_paragraph(json_string_value(json_array_get(lines, i)), html);
    json_decref(marks);
    buffer_free(&text);
}

// ---- JSON ----

// Frees the HTML.
static void write_output(Buffer *html, Buffer *out) {
    buffer_char(html, '\0');
    out->failed |= html->failed;
    json_write_text("output", html->failed ? "" : html->data, out);
    json_write_text("output_format", "html", out);
    buffer_free(html);
}

void gradescope_add_build(GradescopeResults *results, const BuildResult *build) {
    Buffer html = {0}, *out = &results->tests;
    if (build->is_built)
        buffer_format(&html, "<p>Your files are run as a program in %s.</p>", build->language);
    write_paragraph(build->detail, &html);
    write_listing("The build's log", &build->log, &html);
    json_begin_object(NULL, out);
    json_write_text("name", "Your files", out);
    json_write_text("status", build->is_built ? "passed" : "failed", out);
    json_write_text("visibility", "visible", out);
    write_output(&html, out);
    json_end_object(out);
}

static void describe_run(GradescopeResults *results, const GradescopeRun *run, Stop stop, Buffer *html) {
    const ProblemResult *result = run->result;
    write_paragraph(result->detail, html);
    if (run->trouble) return;
    if (result->status == RUN_ANSWERED || results->assignment->kind->game) write_marks(result, html);
    buffer_format(html, "<p>It used %.2f s of CPU time and %.0f MB.</p>", result->cpu_ms / 1000,
                  result->memory_mb);
    size_t before = html->length;
    if (run->svg->length > 0 && !run->svg->failed) write_picture(run->svg, stop, html);
    if (results->picture_bytes + html->length - before > MAX_PICTURES_BYTES) {
        html->length = before;
        write_paragraph("There is no room for this picture.", html);
    }
    results->picture_bytes += html->length - before;
    write_listing("Its log", &result->log, html);
    if (result->score < 100 && run->problem->length <= MAX_SHOWN_JSON_BYTES)
        write_listing("The line that it read", run->problem, html);
}

void gradescope_add_run(GradescopeResults *results, const GradescopeRun *run, Stop stop) {
    const ProblemResult *result = run->result;
    const Assignment *assignment = results->assignment;
    const char *status = run->trouble ? run->trouble : RUN_STATUS_NAMES[result->status];
    Buffer html = {0}, *out = &results->tests;
    json_begin_object(NULL, out);
    json_write_format("name", out, "%s: %s, %g of 100", result->name, status, result->score);
    json_write_text("status", result->score >= 100 ? "passed" : "failed", out);
    // A program could print its graded problem, so all but the status and the score must wait.
    json_write_text("visibility", run->is_graded ? "after_due_date" : "visible", out);
    if (run->is_graded || assignment->problems == 0) {
        double share =
            results->points / (run->is_graded ? assignment->problems : assignment->practice_problems);
        json_write_decimal("score", share * result->score / 100, 4, out);
        json_write_decimal("max_score", share, 4, out);
        results->scores[results->score_count++] = result->score;
        buffer_format(&results->rows, "<li>%s: %s, %g of 100</li>", result->name, status, result->score);
    }
    describe_run(results, run, stop, &html);
    write_output(&html, out);
    if (!run->trouble) {
        json_begin_object("extra_data", out);
        problem_result_write_summary(result, out);
        if (result->verdict.length > 0 && result->verdict.length <= MAX_SHOWN_JSON_BYTES)
            json_write_raw("verdict", result->verdict.data, result->verdict.length, out);
        json_end_object(out);
    }
    json_end_object(out);
}

void gradescope_write_results(GradescopeResults *results, const char *failure, double seconds, Buffer *out) {
    double score =
        results->score_count ? grade_of(results->scores, results->score_count) * results->points / 100 : 0;
    Buffer html = {.failed = results->rows.failed};
    if (failure) {
        write_paragraph("The autograder failed, and that is not your fault. Please tell your instructor.",
                        &html);
        write_paragraph(failure, &html);
    }
    // Gradescope shows no total while any test is hidden.
    if (results->score_count) {
        buffer_format(&html, "<p>Score: %g of %g</p><ul>", round_score(score), results->points);
        buffer_append(&html, results->rows.data, results->rows.length);
        buffer_text(&html, "</ul>");
        if (results->assignment->problems)
            write_paragraph(
                "The graded problems are the same each time that you submit. Their pictures and logs "
                "appear after the due date. Practice problems do not count.",
                &html);
    } else if (!failure) {
        write_paragraph("Your program could not be run. \"Your files\" says why.", &html);
    }
    json_begin_object(NULL, out);
    json_write_decimal("score", round_score(score), 2, out);
    json_write_decimal("execution_time", seconds, 0, out);
    write_output(&html, out);
    json_write_text("stdout_visibility", "hidden", out);
    json_begin_array("tests", out);
    json_write_members(&results->tests, out);
    json_end_array(out);
    json_end_object(out);
    buffer_free(&results->tests);
    buffer_free(&results->rows);
}
