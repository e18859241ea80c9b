// The large parts of an upload: its files, and what it did on one problem. A worker writes each answer.
#include <string.h>

#include "server/api/worker_request.h"
#include "server/matches/draft.h"
#include "server/matches/replay_file.h"
#include "server/plans/picture.h"
#include "server/programs/program_routes.h"
#include "server/sandbox/source_files.h"

typedef struct Download Download;

typedef struct DownloadKind {
    // On a worker. On failure it sets the query's error, unless memory ran out.
    bool (*write)(const Download *, QueryContext *, Buffer *out);
    const char *content_type;
    const char *extension; // if a browser should save it
} DownloadKind;

struct Download {
    WorkerRequest task;
    const DownloadKind *kind;
    json_t *row;
    const char *file_name; // of the query; may be NULL
};

static bool write_download(WorkerRequest *task) {
    Download *download = (Download *)task;
    Buffer out = {0};
    bool is_written = download->kind->write(download, &task->query_context, &out);
    buffer_free(&task->query_context.answer);
    if (is_written)
        task->query_context.answer = out;
    else
        buffer_free(&out);
    return is_written;
}

static void send_download(WorkerRequest *task) {
    const DownloadKind *kind = ((Download *)task)->kind;
    // A student wrote part of it, and staff open it. So a browser must run nothing in it.
    http_add_header(task->request, "Content-Security-Policy",
                    "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    if (kind->extension)
        add_download_header(task->request, "program", row_text(((Download *)task)->row, "id"),
                            kind->extension);
    http_respond(task->request, 200, kind->content_type, &task->query_context.answer);
}

static void clear(WorkerRequest *task) {
    json_decref(((Download *)task)->row);
}

static void on_row(Api *api, HttpRequest *request, const StoreResult *store_result, void *download_kind) {
    static const WorkerRequestKind kind = {sizeof(Download), write_download, send_download, .clear = clear};
    Download *download = worker_request_create(&kind, api, request);
    if (!download) return;
    download->kind = download_kind;
    download->row = json_incref(json_array_get(store_last_rows(store_result), 0));
    download->file_name = http_query(request, "name");
    worker_request_submit(&download->task);
}

// ---- Files ----

static bool write_zip(const Download *download, QueryContext *query_context, Buffer *out) {
    (void)query_context;
    row_append(download->row, "archive", out);
    return true;
}

static bool write_file(const Download *download, QueryContext *query_context, Buffer *out) {
    SourceFiles sources = {0};
    SourceFile *file =
        source_files_add_archive(&sources, row_slice(download->row, "archive"), &query_context->error)
            ? (SourceFile *)source_files_find(&sources, download->file_name)
            : NULL;
    bool is_found = file != NULL;
    if (is_found) {
        *out = file->content;
        file->content = (Buffer){0};
    }
    source_files_free(&sources);
    return is_found;
}

static void serve_archive(Api *api, HttpRequest *request, const DownloadKind *kind) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    program_guard(request, id, &transaction);
    if (kind->write == write_file)
        transaction_add(
            &transaction,
            SQL_REFUSE(404, "'The upload has no such file. Give ?name= one of its \"files\".'",
                       "NOT EXISTS (SELECT 1 FROM programs JOIN program_archives ON program = "
                       "serial, json_each(files) WHERE programs.id = ?1 AND value ->> 'name' = ?2)"),
            "ss", id, http_query(request, "name"));
    transaction_add(
        &transaction,
        "SELECT id, archive FROM programs JOIN program_archives ON program = serial WHERE id = ?1", "s", id);
    store_request_run(api, request, &transaction, on_row, (void *)kind);
}

void program_zip_get(HttpRequest *request, void *context) {
    static const DownloadKind kind = {write_zip, "application/zip", "zip"};
    serve_archive(context, request, &kind);
}

void program_file_get(HttpRequest *request, void *context) {
    static const DownloadKind kind = {write_file, "text/plain; charset=utf-8", NULL};
    serve_archive(context, request, &kind);
}

// ---- Runs ----

static void write_check(const char *key, const json_t *row, Buffer *out) {
    json_begin_object(key, out);
    row_write_json("world", row, "world", out);
    json_write_members_of(row_text(row, "request"), row_length(row, "request"), out);
    json_write_members_of(row_text(row, "answer"), row_length(row, "answer"), out);
    json_end_object(out);
}

static bool has_check(const json_t *row) {
    return row_length(row, "answer") > 0 && row_length(row, "request") > 0;
}

static bool write_run(const Download *download, QueryContext *query_context, Buffer *out) {
    (void)query_context;
    const json_t *row = download->row;
    json_begin_object(NULL, out);
    row_write_json(NULL, row, "summary", out);
    if (json_is_string(json_object_get(row, "log"))) json_write_text("log", row_text(row, "log"), out);
    if (row_length(row, "verdict") > 0)
        row_write_json(row_integer(row, "is_match") ? "match" : "verdict", row, "verdict", out);
    if (has_check(row)) write_check("check", row, out);
    if (row_length(row, "replay") > 0) row_write_json("replay", row, "replay", out);
    json_end_object(out);
    buffer_char(out, '\n');
    return true;
}

static bool draw_match(const json_t *row, QueryContext *query_context, Buffer *out) {
    json_t *replay =
        fields_parse_own(row_text(row, "replay"), row_length(row, "replay"), &query_context->error);
    Draft draft = {0};
    bool is_drawn = replay && replay_read(replay, (ReplayOptions){0}, &draft, query_context->arena,
                                          query_context->stop, &query_context->error);
    if (is_drawn) {
        Svg svg = svg_begin(draft.match->setup->world, out);
        is_drawn = draft.request.codec->draw(&svg, draft.match);
    }
    draft_clear(&draft);
    json_decref(replay);
    return is_drawn;
}

static bool write_picture(const Download *download, QueryContext *query_context, Buffer *out) {
    const json_t *row = download->row;
    if (row_length(row, "replay") > 0) return draw_match(row, query_context, out);
    Buffer text = {0};
    write_check(NULL, row, &text);
    json_t *check = text.failed ? NULL : fields_parse_own(text.data, text.length, &query_context->error);
    buffer_free(&text);
    query_context->document = check;
    row_append(row, "verdict", &query_context->answer);
    bool is_drawn = check && picture_of_check(query_context, out);
    json_decref(check);
    return is_drawn;
}

// clang-format off
#define THE_RUN "WHERE programs.id = ?1 AND " SQL_RUN_NAME " = ?3"

// It has no output while it is hidden.
#define FROM_RUN_WITH_OUTPUT \
    SQL_FROM_RUNS "LEFT JOIN run_outputs AS output ON NOT " SQL_RUN_IS_HIDDEN " " \
    "  AND (output.program, output.is_graded, output.number) = (runs.program, runs.is_graded, runs.number) " \
    "LEFT JOIN problems ON answer != '' AND (problems.assignment, problems.student, problems.is_graded, problems.number) " \
    "  = (programs.assignment, iif(runs.is_graded, programs.student, ''), runs.is_graded, runs.number) " THE_RUN

static const char REFUSE_MISSING_RUN[] = SQL_REFUSE(404,
    "'The upload has no result for this problem. Once it is graded, its \"problems\" lists them.'",
    "NOT EXISTS (SELECT 1 " SQL_FROM_RUNS THE_RUN ")");

static const char REFUSE_NO_PICTURE[] =
    "SELECT iif(" SQL_RUN_IS_HIDDEN ", 403, 404) AS status, iif(" SQL_RUN_IS_HIDDEN ", "
    "  'A graded problem is shown only once you can no longer hand in.', "
    "  'This run has no picture: it gave no answer, or its answer is not kept.') AS refusal "
    FROM_RUN_WITH_OUTPUT " AND NOT coalesce(replay != '' OR (request IS NOT NULL AND verdict != ''), 0)";

static const char SELECT_RUN[] =
    "SELECT " SQL_RUN_SUMMARY " AS summary, log, answer, verdict, replay, request, "
    "  json_type('{' || details || '}', '$.points') IS NOT NULL AS is_match, "
    "  coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE worlds.id = world_id)) AS world "
    FROM_RUN_WITH_OUTPUT;
// clang-format on

static void serve_run(Api *api, HttpRequest *request, const DownloadKind *kind) {
    const char *id = http_parameter(request, "id"), *name = http_parameter(request, "problem"),
               *scope = person_scope(caller_of(request));
    Transaction transaction = {0};
    program_guard(request, id, &transaction);
    transaction_add(&transaction, REFUSE_MISSING_RUN, "sss", id, scope, name);
    if (kind->write == write_picture)
        transaction_add(&transaction, REFUSE_NO_PICTURE, "sss", id, scope, name);
    transaction_add(&transaction, SELECT_RUN, "sss", id, scope, name);
    store_request_run(api, request, &transaction, on_row, (void *)kind);
}

void run_get(HttpRequest *request, void *context) {
    static const DownloadKind kind = {write_run, HTTP_JSON, NULL};
    serve_run(context, request, &kind);
}

void run_picture_get(HttpRequest *request, void *context) {
    static const DownloadKind kind = {write_picture, "image/svg+xml", NULL};
    serve_run(context, request, &kind);
}
