// /v1/students and /v1/usage
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/errand.h"
#include "server/api/exchange.h"
#include "server/api/inquiry.h"
#include "server/class/enrolment.h"
#include "server/codec/multipart.h"
#include "server/codec/roster.h"
#include "server/codec/values.h"

typedef struct RosterInquiry {
    Inquiry inquiry;
    const char *content_type;
    json_t *known;
    Transaction transaction;
    bool is_stored;
} RosterInquiry;

static bool find_file(const RosterInquiry *roster, MapFile *file, Complaint *complaint) {
    HttpBody body = roster->inquiry.body;
    *file = (MapFile){"The roster", body.data, body.length};
    if (!multipart_is_form(roster->content_type)) return true;
    Form form;
    if (!multipart_split(roster->content_type, body.data, body.length, &form, complaint)) return false;
    if (form.count != 1)
        return complain(complaint, "Send the roster as one file, as in curl -F file=@roster.csv.");
    *file = (MapFile){file->name, form.parts[0].data, form.parts[0].length};
    return true;
}

static bool read_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    Complaint *complaint = &inquiry->asking.complaint;
    MapFile file;
    json_t *roster =
        upload->known && find_file(upload, &file, complaint) ? roster_read(file, complaint) : NULL;
    bool is_read =
        roster && enrol(upload->known, roster, &upload->transaction, &inquiry->asking.answer, complaint);
    json_decref(roster);
    return is_read;
}

// The transaction's last statement read the people again.
static void update_directory(Api *api, const Receipt *receipt, void *unused) {
    (void)unused;
    if (receipt_is_good(receipt)) directory_update(&api->directory, receipt_last_rows(receipt));
}

static void on_enrolled(Api *api, const Receipt *receipt, void *unused) {
    update_directory(api, receipt, unused);
    api->directory.is_taking_roster = false;
}

static void store_roster(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    directory_ask(&upload->transaction);
    upload->is_stored = true;
    errand_answer_with(inquiry->api, inquiry->request, &upload->transaction,
                       (Reply){201, &inquiry->asking.answer, on_enrolled, NULL});
}

static void clear(Inquiry *inquiry) {
    RosterInquiry *upload = (RosterInquiry *)inquiry;
    if (!upload->is_stored) inquiry->api->directory.is_taking_roster = false;
    json_decref(upload->known);
    transaction_free(&upload->transaction);
}

static void on_known(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)unused;
    static const InquiryKind roster_kind = {sizeof(RosterInquiry), read_roster, store_roster, .clear = clear};
    // Two at once would each find the same people new.
    if (api->directory.is_taking_roster) {
        http_problem(request, 429, NULL, "Another roster is being read. Try again in a moment.");
        return;
    }
    RosterInquiry *upload = inquiry_create(&roster_kind, api, request);
    if (!upload) return;
    api->directory.is_taking_roster = true;
    upload->content_type = http_header(request, "Content-Type");
    upload->known = json_incref(receipt_rows(receipt, 0));
    inquiry_submit(&upload->inquiry);
}

void students_post(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    directory_ask(&transaction);
    errand_run(context, request, &transaction, on_known, NULL);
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
