// /v1/assignments/{id}/leaderboard: students ranked by their best ratings on the practice problems.
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/grade.h"
#include "server/json/writer.h"
#include "server/matches/visibility.h"

// clang-format off
static const char SELECT_ASSIGNMENT[] =
    "SELECT aliases, " SQL_SETTING("practice_problems") " AS problems FROM assignments WHERE id = ?1";

// `ratings` has the best rating on each problem that the student has tried, with spaces between them. Of
// programs, it has the ratings of the upload that is best as a whole.
static const char SELECT_STUDENTS[] =
    "SELECT id, name, alias, group_concat(best, ' ') AS ratings FROM people JOIN "
    "  (SELECT student, max(rating) AS best FROM attempts "
    "   WHERE assignment = ?1 AND NOT is_graded AND rating IS NOT NULL "
    "   AND NOT (SELECT " SQL_TAKES_PROGRAMS " FROM assignments WHERE id = ?1) GROUP BY student, number "
    "   UNION ALL SELECT student, rating FROM "
    "    (SELECT student, serial, max((SELECT sum(rating) FROM runs WHERE program = serial AND NOT runs.is_graded)) "
    "     FROM programs WHERE assignment = ?1 AND failure ISNULL GROUP BY student) "
    "    JOIN runs ON program = serial AND NOT is_graded) ON student = id "
    "WHERE role = 'student' GROUP BY id";
// clang-format on

typedef struct Entry {
    const json_t *student;
    int attempted;
    Interval interval;
    double total; // rounded, so that equal results share a rank
} Entry;

static Entry entry_of(const json_t *student, int problems) {
    double ratings[ASSIGNMENT_MAX_PROBLEMS] = {0};
    Entry entry = {.student = student};
    for (char *text = (char *)row_text(student, "ratings"); *text && entry.attempted < problems;)
        ratings[entry.attempted++] = strtod(text, &text);
    entry.interval = interval_of(ratings, problems);
    entry.total = round_score(entry.interval.mean * problems);
    return entry;
}

// Ties are ordered by alias, so that their order does not reveal the names.
static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->total != b->total) return a->total > b->total ? -1 : 1;
    return strcmp(row_text(a->student, "alias"), row_text(b->student, "alias"));
}

static void write_entry(const Entry *entry, size_t rank, bool hides_names, const Person *reader,
                        Buffer *out) {
    const char *id = row_text(entry->student, "id");
    json_begin_object(NULL, out);
    json_write_integer("rank", (int64_t)rank, out);
    json_write_text("name", row_text(entry->student, hides_names ? "alias" : "name"), out);
    json_write_text("student", hides_names ? NULL : id, out);
    json_write_flag("you", strcmp(id, reader->id) == 0, out);
    json_write_decimal("mean", entry->interval.mean, 2, out);
    json_write_decimal("low", entry->interval.low, 2, out);
    json_write_decimal("high", entry->interval.high, 2, out);
    json_write_integer("attempted", entry->attempted, out);
    json_end_object(out);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)api, (void)unused;
    const json_t *assignment = store_row(store_result, 1), *students = store_last_rows(store_result);
    int problems = (int)row_integer(assignment, "problems");
    size_t count = json_array_size(students);
    Entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries) {
        respond_out_of_memory(request);
        return;
    }
    for (size_t i = 0; i < count; i++) entries[i] = entry_of(json_array_get(students, i), problems);
    qsort(entries, count, sizeof *entries, compare_entries);

    bool aliases = row_integer(assignment, "aliases");
    bool hides_names = aliases && (!person_is_staff(caller_of(request)) || request_asks_for_veiled(request));
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_integer("problems", problems, &out);
    json_write_flag("aliases", aliases, &out);
    json_begin_array("entries", &out);
    for (size_t i = 0, rank = 1; i < count; i++) {
        if (i > 0 && entries[i].total != entries[i - 1].total) rank = i + 1;
        write_entry(&entries[i], rank, hides_names, caller_of(request), &out);
    }
    json_end_array(&out);
    json_end_object(&out);
    free(entries);
    respond_json(request, 200, &out);
}

void leaderboard_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, SELECT_ASSIGNMENT, "s", id);
    transaction_add(&transaction, SELECT_STUDENTS, "s", id);
    store_request_run(context, request, &transaction, on_rows, NULL);
}
