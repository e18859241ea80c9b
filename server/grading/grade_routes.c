// The leaderboard and the grades.
#include <string.h>

#include "server/api/worker_request.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/interval.h"
#include "server/json/writer.h"
#include "server/matches/visibility.h"
#include "server/support/csv.h"

static void write_entry(const json_t *row, int problems, bool hides_names, const Person *reader,
                        Buffer *out) {
    Interval interval = interval_of(row_number(row, "sum"), row_number(row, "squares"), problems);
    json_begin_object(NULL, out);
    json_write_integer("rank", row_integer(row, "rank"), out);
    json_write_text("name", row_text(row, hides_names ? "alias" : "name"), out);
    json_write_text("student", hides_names ? NULL : row_text(row, "id"), out);
    json_write_flag("you", strcmp(row_text(row, "id"), reader->id) == 0, out);
    json_write_decimal("mean", interval.mean, 2, out);
    json_write_decimal("low", interval.low, 2, out);
    json_write_decimal("high", interval.high, 2, out);
    json_write_integer("attempted", row_integer(row, "attempted"), out);
    json_end_object(out);
}

static void on_standings(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)api, (void)unused;
    const json_t *assignment = store_row(store_result, 1), *rows = store_last_rows(store_result);
    int problems = (int)row_integer(assignment, "problems");
    bool aliases = row_integer(assignment, "aliases");
    bool hides_names = aliases && (!person_is_staff(caller_of(request)) || request_asks_for_veiled(request));
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_integer("problems", problems, &out);
    json_write_flag("aliases", aliases, &out);
    json_begin_array("entries", &out);
    for (size_t i = 0; i < json_array_size(rows); i++)
        write_entry(json_array_get(rows, i), problems, hides_names, caller_of(request), &out);
    json_end_array(&out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

void leaderboard_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(id, &transaction);
    transaction_add(
        &transaction,
        "SELECT aliases, " SQL_SETTING("practice_problems") " AS problems FROM assignments WHERE id = ?1",
        "s", id);
    transaction_add(
        &transaction,
        "SELECT id, name, alias, total(best) AS sum, total(best * best) AS squares, count(*) AS attempted, "
        "rank() OVER (ORDER BY round(total(best), 2) DESC) AS rank FROM people JOIN (SELECT student, "
        "max(rating) AS best FROM attempts "
        "WHERE assignment = ?1 AND NOT is_graded AND rating IS NOT NULL GROUP BY student, number) "
        "ON student = id WHERE role = 'student' GROUP BY id ORDER BY rank, alias",
        "s", id);
    store_request_run(context, request, &transaction, on_standings, NULL);
}

#define SQL_SHEET(columns, grades, scope)                                                                    \
    SQL_WITH_NUMBERS "SELECT json_object('columns', json(" columns                                           \
                     "), 'students', json_group_array(json_object('id', id, 'name', name, "                  \
                     "'columns', json(columns), 'grades', json(" grades                                      \
                     "), 'flagged', (SELECT count(DISTINCT assignment || number) FROM attempts "             \
                     "WHERE student = people.id AND is_graded AND matches_ours AND " scope ")))) AS json "   \
                     "FROM (SELECT * FROM people WHERE role = 'student' ORDER BY serial) AS people"

#define SQL_GRADED_ASSIGNMENTS                                                                               \
    "FROM (SELECT * FROM assignments WHERE " SQL_SETTING("problems") " > 0 ORDER BY serial) AS assignments"
#define SQL_GRADED_NUMBERS                                                                                   \
    "FROM assignments, numbers WHERE assignments.id = ?1 AND number <= " SQL_SETTING("problems")

static const char WHOLE_SHEET[] =
    SQL_SHEET("(SELECT json_group_array(json_object('id', id, 'title', title)) " SQL_GRADED_ASSIGNMENTS ")",
              "(SELECT json_group_array(" SQL_GRADE("people.id") ") " SQL_GRADED_ASSIGNMENTS ")", "1");

static const char ONE_SHEET[] =
    SQL_SHEET("json_insert((SELECT json_group_array(json_object('id', 'graded-' || number, 'title', 'Problem "
              "' || number)) " SQL_GRADED_NUMBERS "), "
              "'$[#]', json((SELECT json_object('id', id, 'title', title) FROM assignments WHERE id = ?1)))",
              "json_insert((SELECT json_group_array((SELECT coalesce(max(score), 0) FROM attempts WHERE "
              "assignment = ?1 AND student = people.id "
              "AND is_graded AND attempts.number = numbers.number)) " SQL_GRADED_NUMBERS "), "
              "'$[#]', (SELECT " SQL_GRADE("people.id") " FROM assignments WHERE assignments.id = ?1))",
              "assignment = ?1");

static Transaction ask_for_sheet(const HttpRequest *request) {
    const char *id = http_query(request, "assignment");
    Transaction transaction = {0};
    if (id) assignment_guard(id, &transaction);
    transaction_add(&transaction, id ? ONE_SHEET : WHOLE_SHEET, "s", id);
    return transaction;
}

void grades_get(HttpRequest *request, void *context) {
    Transaction transaction = ask_for_sheet(request);
    store_request_answer_from_store(context, request, &transaction, 200);
}

typedef struct Sheet {
    WorkerRequest task;
    json_t *row;
    int uses_semicolons;
} Sheet;

static const Field separator_fields[] = {
    {"separator", &field_choice, 0, .choices = CHOICES("comma", "semicolon")}, {0}};

// Where cells are parted by semicolons, decimals are by commas.
static void write_grade(double grade, char separator, Buffer *out) {
    size_t start = out->length;
    buffer_decimal(out, grade, 2);
    for (size_t i = start; separator == ';' && i < out->length; i++)
        if (out->data[i] == '.') out->data[i] = ',';
    buffer_char(out, separator);
}

static void write_text(const char *text, char separator, Buffer *out) {
    csv_write_text(text, out);
    buffer_char(out, separator);
}

// `headers` has a key for each of the rosters' columns. A NULL student makes the row of titles.
static void write_row(const json_t *student, json_t *headers, const json_t *columns, char separator,
                      Buffer *out) {
    const char *header = NULL;
    const json_t *unused = NULL;
    write_text(student ? row_text(student, "name") : "Name", separator, out);
    json_object_foreach(headers, header, unused) {
        write_text(student ? row_text(json_object_get(student, "columns"), header) : header, separator, out);
    }
    for (size_t i = 0; i < json_array_size(columns); i++) {
        if (student)
            write_grade(json_number_value(json_array_get(json_object_get(student, "grades"), i)), separator,
                        out);
        else
            write_text(row_text(json_array_get(columns, i), "title"), separator, out);
    }
    if (student) buffer_integer(out, row_integer(student, "flagged"));
    buffer_text(out, student ? "\r\n" : "\"Problems with our path\"\r\n");
}

static bool write_sheet(WorkerRequest *task) {
    const Sheet *asked = (Sheet *)task;
    json_t *sheet = json_loads(row_text(asked->row, "json"), 0, NULL), *headers = json_object();
    const json_t *students = json_object_get(sheet, "students"), *columns = json_object_get(sheet, "columns");
    char separator = asked->uses_semicolons ? ';' : ',';
    bool is_whole = sheet != NULL;
    for (size_t i = 0; i < json_array_size(students); i++)
        is_whole &=
            json_object_update_missing(headers, json_object_get(json_array_get(students, i), "columns")) == 0;
    buffer_text(&task->query_context.answer, "\xEF\xBB\xBF"); // without this mark, Excel misreads accents
    write_row(NULL, headers, columns, separator, &task->query_context.answer);
    for (size_t i = 0; i < json_array_size(students); i++)
        write_row(json_array_get(students, i), headers, columns, separator, &task->query_context.answer);
    json_decref(sheet);
    json_decref(headers);
    return is_whole;
}

static void send_sheet(WorkerRequest *task) {
    add_download_header(task->request, "paddock", "grades", "csv");
    http_respond(task->request, 200, HTTP_CSV, &task->query_context.answer);
}

static void clear(WorkerRequest *task) {
    json_decref(((Sheet *)task)->row);
}

static void on_sheet(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind sheet_kind = {sizeof(Sheet), write_sheet, send_sheet, .clear = clear};
    int uses_semicolons = 0;
    Sheet *sheet = request_read_query(request, separator_fields, &uses_semicolons)
                       ? worker_request_create(&sheet_kind, api, request)
                       : NULL;
    if (!sheet) return;
    sheet->row = json_incref(json_array_get(store_last_rows(store_result), 0));
    sheet->uses_semicolons = uses_semicolons;
    worker_request_submit(&sheet->task);
}

void grades_get_csv(HttpRequest *request, void *context) {
    Transaction transaction = ask_for_sheet(request);
    store_request_run(context, request, &transaction, on_sheet, NULL);
}
