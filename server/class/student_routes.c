// /v1/students and /v1/usage
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/api/store_request.h"
#include "server/json/writer.h"
#include "server/programs/queue.h"
#include "server/tournaments/tournaments.h"

// The last statement of the transaction selects all people.
static void update_directory(Api *api, const StoreResult *store_result, void *unused) {
    (void)unused;
    if (store_succeeded(store_result)) directory_update(&api->directory, store_last_rows(store_result));
    program_queue_wake(api->programs); // a deleted student's upload may be running
    tournament_runner_wake(api->tournaments);
}

// clang-format off
static const char LIST_STUDENTS[] =
    "SELECT json_object('students', json_group_array(json_object('id', id, 'name', name, 'alias', alias, "
    "  'role', role, 'columns', json(columns), 'has_token', " SQL_FLAG("token_hash != ''") "))) AS json "
    "FROM (SELECT * FROM people WHERE id != '' ORDER BY serial)";
// clang-format on

void students_list(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    transaction_add(&transaction, LIST_STUDENTS, "");
    store_request_answer_from_store(context, request, &transaction, 200);
}

// The seat tokens that a person was given end with their own token.
static void end_seat_tokens(Api *api, const char *id, Transaction *transaction) {
    host_end_seat_tokens(&api->host, id);
    transaction_add(transaction,
                    "UPDATE seats SET token_hash = '' WHERE student = ?1 OR "
                    "(student = '' AND match IN (SELECT serial FROM matches WHERE owner = ?1))",
                    "s", id);
}

static const char SET_TOKEN[] = "UPDATE people SET token_hash = ?2 WHERE id = ?1";

static void reissue_token(Api *api, const char *id, Transaction *transaction, Buffer *answer) {
    char token[TOKEN_BYTES], hash[HASH_BYTES];
    secret_draw(token, sizeof token);
    secret_hash(token, strlen(token), hash);
    transaction_add(transaction, SET_TOKEN, "ss", id, hash);
    end_seat_tokens(api, id, transaction);
    json_begin_object(NULL, answer);
    json_write_text("id", id, answer);
    json_write_text("token", token, answer);
    json_end_object(answer);
}

static void save_people(Api *api, HttpRequest *request, Transaction *transaction, Buffer *answer) {
    directory_select(transaction);
    store_request_answer_with(api, request, transaction,
                              (Reply){answer ? 201 : 204, answer, update_directory, NULL});
}

// The id that the route names, or NULL after answering 404.
static const char *find_student(const Api *api, HttpRequest *request) {
    const Person *person = directory_find(&api->directory, http_parameter(request, "id"));
    if (!person) http_problem(request, 404, NULL, "There is no such student. GET /v1/students lists them.");
    return person ? person->id : NULL;
}

void token_post(HttpRequest *request, void *context) {
    const char *id = find_student(context, request);
    if (!id) return;
    Transaction transaction = {0};
    Buffer answer = {0};
    reissue_token(context, id, &transaction, &answer);
    save_people(context, request, &transaction, &answer);
}

void tokens_post(HttpRequest *request, void *context) {
    Api *api = context;
    Transaction transaction = {0};
    Buffer answer = {0};
    json_begin_object(NULL, &answer);
    json_begin_array("tokens", &answer);
    for (const Person *person = api->directory.first; person; person = person->next)
        if (person->id[0] && person->token_hash[0]) reissue_token(api, person->id, &transaction, &answer);
    json_end_array(&answer);
    json_end_object(&answer);
    save_people(api, request, &transaction, &answer);
}

static void lock_out(Api *api, HttpRequest *request, const char *sql) {
    const char *id = find_student(api, request);
    if (!id) return;
    Transaction transaction = {0};
    transaction_add(&transaction, sql, "ss", id, "");
    end_seat_tokens(api, id, &transaction);
    save_people(api, request, &transaction, NULL);
}

void token_delete(HttpRequest *request, void *context) {
    lock_out(context, request, SET_TOKEN);
}

void student_delete(HttpRequest *request, void *context) {
    lock_out(context, request, "DELETE FROM people WHERE id = ?1");
}

static void write_use(const Person *person, const json_t *stored, const json_t *uploads, const json_t *hosted,
                      Buffer *out) {
    const json_t *own = json_object_get(hosted, person->id);
    json_begin_object(NULL, out);
    json_write_text("id", person->id, out);
    json_write_text("name", row_text(person->row, "name"), out);
    json_write_integer("requests", person->requests + person->hand_ins, out);
    json_write_integer("streams", person->streams, out);
    json_write_integer("matches", row_integer(own, "matches"), out);
    json_write_integer("memory_bytes", (int64_t)person->account.bytes + row_integer(own, "bytes"), out);
    json_write_integer("stored_bytes", row_integer(stored, person->id), out);
    json_write_integer("programs_waiting", row_integer(json_object_get(uploads, person->id), "waiting"), out);
    json_write_integer("program_bytes", row_integer(json_object_get(uploads, person->id), "bytes"), out);
    json_write_decimal("cpu_seconds", person->cpu_ms / 1000, 3, out);
    json_write_integer("refusals", (int64_t)person->refusals, out);
    json_end_object(out);
}

static void on_stored_bytes(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    json_t *stored = json_loads(row_text(store_row(store_result, 0), "json"), 0, NULL),
           *uploads = json_loads(row_text(store_row(store_result, 1), "json"), 0, NULL),
           *hosted = host_use_by_student(&api->host);
    PoolLoad load = pool_load(api->host.pool);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_integer("workers", pool_workers(api->host.pool), &out);
    json_write_integer("queued", load.queued, &out);
    json_write_integer("running", load.running, &out);
    program_queue_write("grader", api->programs, &out);
    json_begin_object("limits", &out);
    json_write_integer("requests", SHARE_REQUESTS, &out);
    json_write_integer("matches", SHARE_MATCHES, &out);
    json_write_integer("streams", SHARE_STREAMS, &out);
    json_write_integer("stored_bytes", SHARE_STORED_BYTES, &out);
    json_write_integer("memory_bytes", SHARE_MEMORY_BYTES, &out);
    json_end_object(&out);
    json_begin_array("people", &out);
    for (const Person *person = api->directory.first; person; person = person->next)
        if (person->row) write_use(person, stored, uploads, hosted, &out);
    json_end_array(&out);
    json_end_object(&out);
    json_decref(stored);
    json_decref(uploads);
    json_decref(hosted);
    respond_json(request, 200, &out);
}

void usage_get(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    transaction_add(&transaction,
                    "SELECT json_group_object(id, CAST(" SQL_STORED_BYTES(
                        "people.id") " AS INTEGER)) AS json FROM people",
                    "");
    transaction_add(
        &transaction,
        "SELECT json_group_object(student, json_object('waiting', waiting, 'bytes', bytes)) AS json "
        "FROM (SELECT student, sum(status IN ('queued', 'running')) AS waiting, "
        "sum(bytes + output_bytes) AS bytes FROM programs GROUP BY student)",
        "");
    store_request_run(context, request, &transaction, on_stored_bytes, NULL);
}
