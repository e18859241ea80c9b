// /v1/assignments: reading, changing and deleting them. assignment_creation.c makes new ones.
#include "server/grading/assignment_routes.h"

#include "server/api/worker_request.h"
#include "server/grading/assignment.h"
#include "server/grading/background_drawing.h"
#include "server/grading/change_log.h"
#include "server/grading/regrade.h"
#include "server/json/time_field.h"
#include "server/programs/queue.h"
#include "server/tournaments/tournaments.h"

// clang-format off
#define SQL_INFO "'title', title, 'deadline', " SQL_TIME("deadline") ", 'release', " SQL_TIME("released_at") ", " SQL_TERMS

// Lists leave these out.
#define SQL_TEXTS "'handout', handout, 'starter', starter, 'starter_name', starter_name"

const char ASSIGNMENT_STATE[] =
    SQL_STATE("SELECT json_object(" SQL_INFO ", " SQL_TEXTS ") FROM assignments WHERE id = ?1");

// An assignment as JSON. ?2 is the id of the caller, and ?3 says whether the caller is staff.
#define SQL_ASSIGNMENT \
    "json_object('id', id, 'created_at', created_at, 'revision', revision, 'catalogue_entry', catalogue_entry, " SQL_INFO ", " \
    "'your_deadline', " SQL_TIME(SQL_DEADLINE("?2")) ", 'your_cutoff', " SQL_TIME(SQL_CUTOFF("?2")) ", " \
    "'settings', json(iif(?3 OR NOT " SQL_HIDES_WORLDS("?2") ", " SQL_ALL_SETTINGS ", " \
    "  json_remove(" SQL_ALL_SETTINGS ", '$.worlds', '$.scenarios'))), " \
    "'extensions', (SELECT json_group_array(" \
    "  json_object('student', student, 'deadline', " SQL_TIME("extensions.deadline") ", " \
    "    'in_force', " SQL_FLAG("extensions.deadline > assignments.deadline") ")) " \
    "  FROM extensions WHERE assignment = id AND ?3))"

// What background_drawing.c has yet to draw for the current row of `assignments`.
#define SQL_UNDRAWN \
    "iif(deadline <= unixepoch(), 0, max(0, " SQL_SETTING("practice_problems") " + " SQL_SETTING("problems") " * " \
    "  (SELECT count(*) FROM people WHERE role = 'student' AND token_hash != '') - " \
    "  (SELECT count(*) FROM problems WHERE assignment = assignments.id)))"

// ?4 says whether to count the problems that are not drawn.
static const char SELECT_ALL[] =
    "SELECT json_object('assignments', json_group_array(" SQL_ASSIGNMENT "), "
    "  'problems_to_draw', coalesce(sum(iif(?4, " SQL_UNDRAWN ", 0)), 0)) AS json "
    "FROM (SELECT * FROM assignments WHERE ?3 OR " SQL_IS_RELEASED " ORDER BY serial DESC) AS assignments";

#define SQL_REGRADING \
    "(SELECT count(*) FROM stale_attempts CROSS JOIN attempts ON attempt = serial WHERE assignment = ?1) + " \
    "(SELECT count(*) FROM programs WHERE assignment = ?1 AND round > 1 AND status IN ('queued', 'running'))"

// ?4 says whether to warn. ?5 is the student whose deadline was set, or '' for everyone's. ?6 is one
// more warning, or NULL.
#define SQL_WARNINGS \
    "SELECT json_group_array(value) FROM json_each(json_array(" \
    "  iif(" SQL_CUTOFF_HAS_PASSED("?5") ", 'The deadline has passed already, so no graded work is accepted.', " \
    "    iif(unixepoch() > " SQL_DEADLINE("?5") ", 'The deadline has passed already, so all new work is late.', NULL)), " \
    "  iif(released_at >= deadline, 'The release is not before the deadline, so nobody can hand in on time.', NULL), " \
    "  iif(late_penalty > 0 AND late_hours = 0, 'There is a late penalty, but no late work is accepted.', NULL), ?6" \
    ")) WHERE ?4 AND value NOTNULL"

// json_patch leaves out the members that are null.
static const char SELECT_ONE[] =
    "SELECT json_patch(" SQL_ASSIGNMENT ", json_object(" SQL_TEXTS ", 'regrading', iif(?3, " SQL_REGRADING ", NULL), "
    "  'warnings', json(nullif((" SQL_WARNINGS "), '[]')))) AS json FROM assignments WHERE id = ?1";

static const char REFUSE_CHANGED[] =
    "SELECT 412 AS status, 'The assignment was changed after you read it. Read it again, and repeat your change.' "
    "AS refusal FROM assignments WHERE id = ?1 AND ?2 NOT IN ('*', revision || '') "
    "AND NOT instr(?2, '\"' || revision || '\"')";

static const char REFUSE_EARLY_EXTENSION[] =
    "SELECT 422 AS status, '/deadline' AS pointer, iif(deadline IS NULL, "
    "  'This assignment has no deadline, so there is nothing to extend.', "
    "  'An extension must be later than the deadline, which is ' || " SQL_TIME("deadline") " || '.') AS refusal "
    "FROM assignments WHERE id = ?1 AND coalesce(?2 <= deadline, 1)";

static const char REFUSE_LATE[] =
    "SELECT 409 AS status, 'The deadline passed at ' || " SQL_TIME("due") " || "
    "  iif(cutoff > due, ', and late work was accepted until ' || " SQL_TIME("cutoff") ", '') || '.' AS refusal, "
    "  '\"deadline\":' || json_quote(" SQL_TIME("due") ") AS members "
    "FROM (SELECT " SQL_DEADLINE("?2") " AS due, " SQL_CUTOFF("?2") " AS cutoff FROM assignments WHERE id = ?1) "
    "WHERE ?3 > cutoff";
// clang-format on

void assignment_guard(const HttpRequest *request, const char *id, Transaction *transaction) {
    transaction_add(
        transaction,
        SQL_REFUSE(404, "'There is no such assignment. GET /v1/assignments lists them.'",
                   "NOT EXISTS (SELECT 1 FROM assignments WHERE id = ?1 AND (?2 OR " SQL_IS_RELEASED "))"),
        "si", id, person_is_staff(caller_of(request)));
}

void assignment_guard_cutoff(const char *id, const char *student, int64_t arrival, Transaction *transaction) {
    transaction_add(transaction, REFUSE_LATE, "ssI", id, student, arrival);
}

const char *requested_student(const HttpRequest *request) {
    const char *asked = http_query(request, "student");
    return asked && person_is_staff(caller_of(request)) ? asked : caller_of(request)->id;
}

const char *student_in_route(const Api *api, HttpRequest *request) {
    const char *student = http_parameter(request, "student");
    if (directory_find(&api->directory, student)) return student;
    http_problem(request, 404, NULL, "There is no student \"%.40s\". GET /v1/students lists them.", student);
    return NULL;
}

void assignments_list(HttpRequest *request, void *context) {
    const Person *person = caller_of(request);
    bool is_staff = person_is_staff(person);
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_ALL, "ssii", NULL, person->id, is_staff,
                    is_staff && background_drawing_is_busy(((const Api *)context)->background_drawing));
    store_request_answer_from_store(context, request, &transaction, 200);
}

void assignment_select(const HttpRequest *request, const char *id, Warnings warnings,
                       Transaction *transaction) {
    const Person *person = caller_of(request);
    transaction_add(transaction, SELECT_ONE, "ssiiss", id, person->id, person_is_staff(person),
                    warnings.are_wanted, warnings.student ? warnings.student : "", warnings.other);
}

void assignment_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    assignment_select(request, id, NO_WARNINGS, &transaction);
    store_request_answer_from_store(context, request, &transaction, 200);
}

void assignment_revise(const HttpRequest *request, Transaction *transaction) {
    const char *id = http_parameter(request, "id"), *expected_revision = http_header(request, "If-Match");
    assignment_guard(request, id, transaction);
    if (expected_revision) transaction_add(transaction, REFUSE_CHANGED, "ss", id, expected_revision);
    transaction_add(transaction, "UPDATE assignments SET revision = revision + 1 WHERE id = ?1", "s", id);
}

// A handout is too long to be parsed on the loop.
typedef struct Update {
    WorkerRequest task;
    const char *id;
    bool sets_dates;
    Transaction statements;
} Update;

// clang-format off
static const char UPDATE_INFO[] =
    "UPDATE assignments SET title = coalesce(?2, title), handout = coalesce(?3, handout), "
    "  deadline = iif(?4, nullif(?5, 0), deadline), released_at = iif(?6, nullif(?7, 0), released_at), "
    "  attempts = iif(?8, ?8, attempts), aliases = iif(?9, ?10, aliases), "
    "  late_hours = iif(?11 < 0, late_hours, ?11), late_penalty = iif(?12 < 0, late_penalty, ?12), "
    "  weight = iif(?13 < 0, weight, ?13), report_weight = iif(?14 < 0, report_weight, ?14), "
    "  starter = coalesce(?15, starter), starter_name = coalesce(?16, starter_name) WHERE id = ?1";
// clang-format on

static bool read_update(WorkerRequest *task) {
    enum { UNCHANGED = -1 };
    Update *update = (Update *)task;
    const json_t *document = task->query_context.document;
    ValidationError *error = &task->query_context.error;
    for (const char *const *name = REGRADE_SETTINGS; *name; name++) {
        if (!json_object_get(document, *name)) continue;
        error_set(error, "\"%s\" changes scores. POST it to the assignment's /regrade.", *name);
        return error_in_field(error, *name);
    }
    AssignmentInfo info = {
        .late_hours = UNCHANGED, .late_penalty = UNCHANGED, .weight = UNCHANGED, .report_weight = UNCHANGED};
    if (!fields_read(assignment_info_fields, document, &info, error)) return false;
    update->sets_dates = info.deadline || info.release || info.late_hours >= 0 || info.late_penalty >= 0;
    transaction_add(&update->statements, UPDATE_INFO, "sssiIiIiiiffffss", update->id, info.title,
                    info.handout, json_object_get(document, "deadline") != NULL, info.deadline,
                    json_object_get(document, "release") != NULL, info.release, info.attempts,
                    field_is_given(document, "aliases"), info.aliases, info.late_hours, info.late_penalty,
                    info.weight, info.report_weight, info.starter, info.starter_name);
    return true;
}

static void store_update(WorkerRequest *task) {
    Update *update = (Update *)task;
    Transaction transaction = {0};
    assignment_revise(task->request, &transaction);
    change_log_run(task->request, (Change){"change", ASSIGNMENT_STATE, .assignment = update->id},
                   &update->statements, &transaction);
    assignment_select(task->request, update->id, (Warnings){.are_wanted = update->sets_dates}, &transaction);
    store_request_answer_from_store(task->api, task->request, &transaction, 200);
}

static void clear_update(WorkerRequest *task) {
    transaction_free(&((Update *)task)->statements);
}

void assignment_update(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(Update), read_update, store_update, .clear = clear_update};
    Api *api = context;
    Update *update = worker_request_create(&kind, api, request);
    if (!update) return;
    update->id = http_parameter(request, "id");
    update->task.pool = api->class_pool;
    worker_request_submit_json(&update->task);
}

static void stop_its_programs(Api *api, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    program_queue_wake(api->programs);
    tournament_runner_wake(api->tournaments);
}

void assignment_delete(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0}, statements = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&statements, "DELETE FROM assignments WHERE id = ?1", "s", id);
    transaction_add(&statements, "DELETE FROM holdings WHERE owner = 'assignment ' || ?1", "s", id);
    change_log_run(request, (Change){"delete", ASSIGNMENT_STATE, .assignment = id}, &statements,
                   &transaction);
    store_request_answer_with(context, request, &transaction, (Reply){204, .settle = stop_its_programs});
}

// clang-format off
static const char EXTENSION_STATE[] = SQL_STATE(
    "SELECT json_object('deadline', " SQL_TIME("deadline") ") FROM extensions WHERE assignment = ?1 AND student = ?2");
// clang-format on

static void change_extension(Api *api, HttpRequest *request, const char *sql, int64_t deadline) {
    const char *id = http_parameter(request, "id"), *student = student_in_route(api, request);
    if (!student) return;
    Transaction transaction = {0}, statements = {0};
    assignment_revise(request, &transaction);
    if (deadline != NO_DEADLINE) transaction_add(&transaction, REFUSE_EARLY_EXTENSION, "sI", id, deadline);
    transaction_add(&statements, sql, "ssI", id, student, deadline);
    change_log_run(request, (Change){"extension", EXTENSION_STATE, id, .student = student}, &statements,
                   &transaction);
    assignment_select(request, id, (Warnings){deadline != NO_DEADLINE, .student = student}, &transaction);
    store_request_answer_from_store(api, request, &transaction, 200);
}

void extension_put(HttpRequest *request, void *context) {
    static const Field fields[] = {{"deadline", &field_time, 0, .required = true}, {0}};
    int64_t deadline = 0;
    if (request_read_fields(request, fields, &deadline))
        change_extension(context, request, "INSERT OR REPLACE INTO extensions VALUES (?1, ?2, ?3)", deadline);
}

void extension_delete(HttpRequest *request, void *context) {
    change_extension(context, request, "DELETE FROM extensions WHERE assignment = ?1 AND student = ?2",
                     NO_DEADLINE);
}
