// /v1/students and /v1/usage
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/errand.h"
#include "server/api/exchange.h"
#include "server/codec/values.h"

// The transaction's last statement read the people again.
static void update_directory(Api *api, const Receipt *receipt, void *unused) {
    (void)unused;
    if (receipt_is_good(receipt)) directory_update(&api->directory, receipt_last_rows(receipt));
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
    errand_answer_from_store(context, request, &transaction, 200);
}

static void change_person(Api *api, HttpRequest *request, const char *sql, const char *hash, unsigned status,
                          Buffer *answer) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    transaction_add(&transaction,
                    SQL_REFUSE(404, "'There is no such student. GET /v1/students lists them.'",
                               "NOT EXISTS (SELECT 1 FROM people WHERE id = ?1)"),
                    "s", id);
    transaction_add(&transaction, sql, "ss", id, hash);
    directory_ask(&transaction);
    errand_answer_with(api, request, &transaction, (Reply){status, answer, update_directory, NULL});
}

static const char SET_TOKEN[] = "UPDATE people SET token_hash = ?2 WHERE id = ?1";

void token_post(HttpRequest *request, void *context) {
    char token[TOKEN_BYTES], hash[HASH_BYTES];
    secret_draw(token, sizeof token);
    secret_hash(token, strlen(token), hash);
    Buffer answer = {0};
    buffer_char(&answer, '{');
    member_write_text("id", http_parameter(request, "id"), &answer);
    member_write_text("token", token, &answer);
    buffer_char(&answer, '}');
    change_person(context, request, SET_TOKEN, hash, 201, &answer);
}

void token_delete(HttpRequest *request, void *context) {
    change_person(context, request, SET_TOKEN, "", 204, NULL);
}

void student_delete(HttpRequest *request, void *context) {
    change_person(context, request, "DELETE FROM people WHERE id = ?1", "", 204, NULL);
}

static void write_use(const Person *person, const json_t *stored, const json_t *matches, Buffer *out) {
    value_separate(out);
    buffer_char(out, '{');
    member_write_text("id", person->id, out);
    member_write_text("name", row_text(person->row, "name"), out);
    member_write_integer("requests", person->requests, out);
    member_write_integer("streams", person->streams, out);
    member_write_integer("matches", row_integer(matches, person->id), out);
    member_write_integer("stored_bytes", row_integer(stored, person->id), out);
    member_write_decimal("cpu_seconds", person->cpu_ms / 1000, 3, out);
    member_write_integer("refusals", (int64_t)person->refusals, out);
    buffer_char(out, '}');
}

static void on_stored_bytes(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)unused;
    json_t *stored = json_loads(row_text(receipt_row(receipt, 0), "json"), 0, NULL),
           *matches = host_count_by_owner(&api->host);
    PoolLoad load = pool_load(api->host.pool);
    Buffer out = {0};
    buffer_format(&out, "{\"workers\":%u,\"queued\":%u,\"running\":%u,", pool_workers(api->host.pool),
                  load.queued, load.running);
    buffer_format(
        &out, "\"limits\":{\"requests\":%d,\"matches\":%d,\"streams\":%d,\"stored_bytes\":%d},\"people\":[",
        SHARE_REQUESTS, SHARE_MATCHES, SHARE_STREAMS, SHARE_STORED_BYTES);
    for (const Person *person = api->directory.first; person; person = person->next)
        if (person->row) write_use(person, stored, matches, &out);
    buffer_text(&out, "]}");
    json_decref(stored);
    json_decref(matches);
    exchange_respond_json(request, 200, &out);
}

void usage_get(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    transaction_add(&transaction,
                    "SELECT json_group_object(id, CAST(" SQL_STORED_BYTES(
                        "people.id") " AS INTEGER)) AS json FROM people",
                    "");
    errand_run(context, request, &transaction, on_stored_bytes, NULL);
}
