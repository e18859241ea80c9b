// POST of a program. It is timed when it arrives, read by a worker, and stored before it is acknowledged.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/api/worker_request.h"
#include "server/http/multipart.h"
#include "server/matches/draft.h"
#include "server/programs/program_routes.h"
#include "server/programs/queue.h"
#include "server/programs/record.h"
#include "server/sandbox/build.h"

// Of one student at one assignment. Practice has a count of its own, so that it never blocks graded work.
enum { MAX_WAITING_PRACTICE = 5, MAX_WAITING_GRADED = 32, MAX_STORED_BYTES = 200 << 20 };

typedef struct Upload {
    WorkerRequest task;
    int64_t arrival;
    const char *content_type;
    bool is_practice;
    const char *language;
    json_t *files, *archive; // strings for the store
} Upload;

static const Field query_fields[] = {{"practice", &field_flag, .offset = offsetof(Upload, is_practice)}, {0}};

// ---- On a worker ----

static Slice content_of(const FormPart *part) {
    return (Slice){part->data, part->data + part->length};
}

// A .docx or a .npz is a zip too, so among several files the name decides.
static bool is_named_as_archive(const FormPart *part) {
    const char *extension = strrchr(part->file_name, '.');
    for (const char *const *name = CHOICES(".zip", ".tar", ".gz", ".tgz"); extension && *name; name++)
        if (strcasecmp(extension, *name) == 0) return true;
    return false;
}

// `archive` is the one part to unpack, or NULL.
static bool add_files(const FormPart *parts, int count, const FormPart *archive, SourceFiles *sources,
                      ValidationError *error) {
    if (archive && !source_files_add_archive(sources, content_of(archive), error)) return false;
    source_files_remove_common_folder(sources);
    for (const FormPart *part = parts; part < parts + count; part++)
        if (part != archive && !source_files_add(sources, part->file_name, content_of(part), error))
            return false;
    source_files_remove_common_folder(sources);
    return true;
}

// An archive beside a program is its data. Beside a report, it holds the program.
static bool read_parts(const FormPart *parts, int count, SourceFiles *sources, ValidationError *error) {
    if (count == 1 && source_is_archive(content_of(parts))) return add_files(parts, 1, parts, sources, error);
    if (!add_files(parts, count, NULL, sources, error)) return false;
    const FormPart *archive = parts;
    while (archive < parts + count && !is_named_as_archive(archive)) archive++;
    if (archive == parts + count || recipe_choose(sources, &(Recipe){0}, &(ValidationError){0})) return true;
    source_files_free(sources);
    return add_files(parts, count, archive, sources, error);
}

// A student who sends `practice` in the form must not lose an attempt.
static bool read_practice_field(const FormPart *part, Upload *upload, ValidationError *error) {
    char text[16];
    (void)snprintf(text, sizeof text, "%.*s", SLICE_ARGS(content_of(part)));
    return field_read_text(query_fields, text, upload, error);
}

static bool read_form(Upload *upload, SourceFiles *sources, ValidationError *error) {
    HttpBody body = upload->task.body;
    Form form;
    if (!multipart_split(upload->content_type, body.data, body.length, &form, error)) {
        if (form.count == FORM_MAX_PARTS) error_append(error, "; send the files as one zip");
        return false;
    }
    int count = 0;
    for (const FormPart *part = form.parts; part < form.parts + form.count; part++) {
        if (part->file_name[0])
            form.parts[count++] = *part;
        else if (strcmp(part->field, "practice") == 0 && !read_practice_field(part, upload, error))
            return false;
    }
    if (count == 0)
        return error_set(error, "The form has no file with a name. With curl, write -F file=@planner.py.");
    return read_parts(form.parts, count, sources, error);
}

static bool read_files(Upload *upload, SourceFiles *sources, ValidationError *error) {
    Slice body = {upload->task.body.data, upload->task.body.data + upload->task.body.length};
    if (multipart_is_form(upload->content_type)) return read_form(upload, sources, error);
    FormPart whole = {.data = body.begin, .length = slice_length(body)};
    if (source_is_archive(body)) return read_parts(&whole, 1, sources, error);
    return error_set(error, "Send the program's files, or one zip, as multipart/form-data. With curl, write "
                            "-F file=@planner.py.");
}

static bool choose_language(const SourceFiles *sources, const char **language, ValidationError *error) {
    Recipe recipe;
    if (!recipe_choose(sources, &recipe, error)) return false;
    *language = recipe.language;
    const SourceFile *start = source_files_find(sources, recipe.main_file ? recipe.main_file : "run");
    return !start || start->content.length > 0 ||
           error_set(error, "\"%s\" is empty. Save it, and send it again.", start->name);
}

static json_t *list_files(const SourceFiles *sources) {
    Buffer out = {0};
    json_begin_array(NULL, &out);
    for (int i = 0; i < sources->count; i++) {
        json_begin_object(NULL, &out);
        json_write_text("name", sources->files[i].name, &out);
        json_write_integer("bytes", (int64_t)sources->files[i].content.length, &out);
        json_end_object(&out);
    }
    json_end_array(&out);
    return text_for_store(&out);
}

// A client draws a new boundary each time that it sends a form. So a key stands for the files, not the body.
static void hash_for_key(Upload *upload, Buffer *archive) {
    buffer_char(archive, upload->is_practice ? 'p' : 'g');
    if (archive->failed) return;
    idempotency_hash_body(&upload->task.key, (HttpBody){archive->data, archive->length});
    archive->length--;
}

static bool read_upload(WorkerRequest *task) {
    Upload *upload = (Upload *)task;
    ValidationError *error = &task->query_context.error;
    SourceFiles sources = {0};
    if (read_files(upload, &sources, error) && choose_language(&sources, &upload->language, error)) {
        Buffer archive = {0};
        source_files_write(&sources, FORMAT_ZIP, &archive);
        hash_for_key(upload, &archive);
        upload->archive = text_for_store(&archive);
        upload->files = list_files(&sources);
    }
    source_files_free(&sources);
    return upload->archive && upload->files;
}

// ---- On the loop ----

// clang-format off
static const char REFUSE_OTHER_KIND[] =
    "SELECT 409 AS status, 'This assignment takes an answer to each problem, not a program.' AS refusal "
    "FROM assignments WHERE id = ?1 AND " SQL_SETTING("submit") " IS NOT 'program'";

static const char REFUSE_NO_PRACTICE[] =
    "SELECT 409 AS status, 'This assignment has no practice problems.' AS refusal "
    "FROM assignments WHERE id = ?1 AND " SQL_SETTING("practice_problems") " = 0";

static const char REFUSE_SPENT[] =
    "SELECT 409 AS status, format('You have used all %d attempts. An upload for practice only needs none.', attempts) "
    "AS refusal FROM assignments WHERE id = ?1 AND attempts <= " SQL_UPLOADS_USED("?2");

#define FROM_OWN "FROM programs WHERE assignment = ?1 AND student = ?2 "

static const char REFUSE_MANY_WAITING[] = SQL_REFUSE(429,
    "format('You have %d such uploads that wait to be graded. Try again when one of them is.', ?4)",
    "?2 != '' AND (SELECT count(*) " FROM_OWN "AND is_graded = ?3 AND graded_at IS NULL) >= ?4");

static const char REFUSE_FULL[] = SQL_REFUSE(413,
    "format('Your uploads to one assignment may take up %d MB together, and this one has %d kB as a zip. Leave out "
    "the files that your program does not need.', ?5 >> 20, ?4 >> 10)",
    "?4 > 65536 AND (SELECT total(bytes) " FROM_OWN "AND is_graded >= ?3) + ?4 > ?5");

static const char INSERT_PROGRAM[] =
    "INSERT INTO programs (id, assignment, student, created_at, is_graded, language, bytes, turn) "
    "VALUES (?1, ?2, ?3, " SQL_TIME("?4") ", ?5, ?6, ?7, " SQL_EXACT_NOW ")";
// clang-format on

static void add_statements(const Upload *upload, const char *id, Transaction *transaction) {
    const HttpRequest *request = upload->task.request;
    const char *assignment = http_parameter(request, "id"), *student = upload->task.person->id;
    bool is_graded = !upload->is_practice;
    int64_t bytes = (int64_t)json_string_length(upload->archive);
    idempotency_guard(&upload->task.key, id, transaction);
    assignment_guard(request, assignment, transaction);
    transaction_add(transaction, REFUSE_OTHER_KIND, "s", assignment);
    if (is_graded) assignment_guard_cutoff(assignment, student, upload->arrival, transaction);
    transaction_add(transaction, is_graded ? REFUSE_SPENT : REFUSE_NO_PRACTICE, "ss", assignment, student);
    transaction_add(transaction, REFUSE_MANY_WAITING, "ssii", assignment, student, is_graded,
                    is_graded ? MAX_WAITING_GRADED : MAX_WAITING_PRACTICE);
    transaction_add(transaction, REFUSE_FULL, "ssiIi", assignment, student, is_graded, bytes,
                    MAX_STORED_BYTES);
    transaction_add(transaction, INSERT_PROGRAM, "sssIisI", id, assignment, student, upload->arrival,
                    is_graded, upload->language, bytes);
    transaction_add(
        transaction,
        "INSERT INTO program_archives SELECT serial, ?2, CAST(?3 AS BLOB) FROM programs WHERE id = ?1", "sjj",
        id, upload->files, upload->archive);
}

typedef struct PendingUpload {
    Api *api;
    HttpRequest *request;
    char id[ID_BYTES];
} PendingUpload;

static void on_stored(void *context, const StoreResult *store_result) {
    PendingUpload *pending = context;
    if (store_succeeded(store_result) || store_result->refusal == ALREADY_CREATED) {
        const char *id = store_result->refusal ? store_result->failure : pending->id;
        add_location_header(pending->request, "programs", id);
        program_answer(pending->api, pending->request, id, 201);
        program_queue_wake(pending->api->programs);
    } else {
        store_request_refuse(pending->request, store_result);
    }
    free(pending);
}

static void store_upload(WorkerRequest *task) {
    PendingUpload *pending = malloc(sizeof *pending);
    if (!pending) {
        respond_out_of_memory(task->request);
        return;
    }
    *pending = (PendingUpload){task->api, .request = task->request};
    secret_draw(pending->id, sizeof pending->id);
    Transaction transaction = {0};
    add_statements((Upload *)task, pending->id, &transaction);
    store_submit(task->api->host.store, &transaction, on_stored, pending);
}

static void clear(WorkerRequest *task) {
    json_decref(((Upload *)task)->files);
    json_decref(((Upload *)task)->archive);
}

void programs_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(Upload), read_upload, store_upload, clear, .creates = true};
    Api *api = context;
    Upload query = {0};
    if (!request_read_query(request, query_fields, &query)) return;
    Upload *upload = worker_request_create(&kind, api, request);
    if (!upload) return;
    upload->arrival = time(NULL);
    upload->content_type = http_header(request, "Content-Type");
    upload->is_practice = query.is_practice;
    upload->task.pool = api->class_pool;
    worker_request_submit(&upload->task);
}
