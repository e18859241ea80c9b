// POST /v1/students: the upload of a roster.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/api/store_request.h"
#include "server/api/worker_request.h"
#include "server/class/roster/report.h"
#include "server/grading/background_drawing.h"
#include "server/http/multipart.h"

typedef struct RosterRequest {
    WorkerRequest task;
    const char *content_type;
    bool is_preview;
    json_t *people;
    Transaction transaction;
    bool is_stale; // it would no longer do what the sender's preview showed
    bool is_stored;
} RosterRequest;

// The parts of the body. One that is not given has no data.
typedef struct RosterForm {
    MapFile file;
    Slice corrections, digest;
} RosterForm;

static bool split_body(const RosterRequest *upload, RosterForm *parts, ValidationError *error) {
    HttpBody body = upload->task.body;
    *parts = (RosterForm){.file = {"The roster", body.data, body.length}};
    if (!multipart_is_form(upload->content_type)) return true;
    Form form;
    if (!multipart_split(upload->content_type, body.data, body.length, &form, error)) return false;
    int files = 0;
    for (const FormPart *part = form.parts; part < form.parts + form.count; part++) {
        if (strcmp(part->field, "corrections") == 0) {
            parts->corrections = (Slice){part->data, part->data + part->length};
        } else if (strcmp(part->field, "digest") == 0) {
            parts->digest = (Slice){part->data, part->data + part->length};
        } else {
            parts->file = (MapFile){parts->file.name, part->data, part->length};
            files++;
        }
    }
    return files == 1 ||
           error_set(error, "Send the roster as one file, as in curl -F file=@roster.csv. The other "
                            "fields are \"corrections\" and \"digest\".");
}

static bool answer_roster(RosterRequest *upload, const Enrolment *enrolment, Slice seen_digest) {
    QueryContext *query_context = &upload->task.query_context;
    if (upload->is_preview || seen_digest.begin) {
        char digest[HASH_BYTES];
        roster_report_preview(enrolment, &query_context->answer, digest);
        if (upload->is_preview || query_context->answer.failed) return !query_context->answer.failed;
        buffer_clear(&query_context->answer);
        upload->is_stale = !slice_equals_nocase(seen_digest, digest);
        if (upload->is_stale) return true;
    }
    if (error_is_set(&enrolment->roster.obstacle))
        return error_set(&query_context->error, "%s", enrolment->roster.obstacle.detail);
    return enrolment_store(enrolment, &upload->transaction, &query_context->answer);
}

static bool read_roster(WorkerRequest *task) {
    RosterRequest *upload = (RosterRequest *)task;
    Arena *arena = task->query_context.arena;
    ValidationError *error = &task->query_context.error;
    RosterForm parts;
    if (!upload->people || !split_body(upload, &parts, error)) return false;
    json_t *document = parts.corrections.begin
                           ? fields_parse(parts.corrections.begin, slice_length(parts.corrections), error)
                           : json_object();
    RosterCorrections corrections;
    Enrolment enrolment = {0};
    bool is_answered = document && roster_corrections_read(document, arena, &corrections, error) &&
                       roster_read(parts.file, &corrections, arena, &enrolment.roster, error) &&
                       enrolment_plan(&enrolment, upload->people, arena, error) &&
                       answer_roster(upload, &enrolment, parts.digest);
    enrolment_clear(&enrolment);
    json_decref(document);
    return is_answered;
}

// The transaction's last statement read the people again.
static void on_enrolled(Api *api, const StoreResult *store_result, void *unused) {
    (void)unused;
    if (store_succeeded(store_result)) directory_update(&api->directory, store_last_rows(store_result));
    api->directory.is_taking_roster = false;
    background_drawing_wake(api->background_drawing);
}

static void store_roster(WorkerRequest *task) {
    RosterRequest *upload = (RosterRequest *)task;
    if (upload->is_stale) {
        http_problem(
            task->request, 409, NULL,
            "This would no longer do what the preview showed: the class, the file or the corrections have "
            "changed. Nothing was stored. Look at a new preview.");
        return;
    }
    directory_select(&upload->transaction);
    upload->is_stored = true;
    store_request_answer_with(task->api, task->request, &upload->transaction,
                              (Reply){201, &task->query_context.answer, on_enrolled, NULL});
}

static void clear(WorkerRequest *task) {
    RosterRequest *upload = (RosterRequest *)task;
    if (!upload->is_preview && !upload->is_stored) task->api->directory.is_taking_roster = false;
    json_decref(upload->people);
    transaction_free(&upload->transaction);
}

static void on_known(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind preview_kind = {sizeof(RosterRequest), read_roster, .clear = clear};
    static const WorkerRequestKind roster_kind = {sizeof(RosterRequest), read_roster, store_roster,
                                                  .clear = clear};
    static const Field query_fields[] = {{.name = "preview", .type = &field_flag}, {0}};
    bool is_preview = false;
    if (!request_read_query(request, query_fields, &is_preview)) return;
    // Two at once would each find the same people new.
    if (!is_preview && api->directory.is_taking_roster) {
        http_problem(request, 429, NULL, "Another roster is being read. Try again in a moment.");
        return;
    }
    RosterRequest *upload = worker_request_create(is_preview ? &preview_kind : &roster_kind, api, request);
    if (!upload) return;
    api->directory.is_taking_roster |= !is_preview;
    upload->is_preview = is_preview;
    upload->content_type = http_header(request, "Content-Type");
    upload->people = json_incref(store_rows(store_result, 0));
    worker_request_submit(&upload->task);
}

void students_post(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    directory_select(&transaction);
    store_request_run(context, request, &transaction, on_known, NULL);
}
