// The routes under /v1/worlds: upload, get, list and delete.
//
// A world is stored once, under the hash of its contents. The table `holdings` says who has uploaded it, or
// which assignment uses it.

#include "server/api/access.h"
#include "server/api/store_request.h"
#include "server/api/worker_request.h"
#include "server/matches/contest_routes.h"

#include "server/http/multipart.h"
#include "server/json/writer.h"
#include "server/maps/upload.h"

typedef struct WorldOptions {
    bool with_rows, should_store;
} WorldOptions;

typedef struct WorldRouteRequest {
    WorkerRequest task;
    const char *content_type;
    WorldOptions options;
    StoredWorld *world; // of an upload
    json_t *scene_text;
} WorldRouteRequest;

static const Field option_fields[] = {
    {"rows", &field_flag, .offset = offsetof(WorldOptions, with_rows)},
    {"keep", &field_flag, .offset = offsetof(WorldOptions, should_store)},
    {0},
};

static bool write_world(WorkerRequest *task) {
    const WorldRouteRequest *route_request = (WorldRouteRequest *)task;
    const StoredWorld *world = route_request->world ? route_request->world : task->world;
    Buffer *out = &task->query_context.answer;
    json_begin_object(NULL, out);
    stored_world_write_summary(world, out);
    scene_write(&world->scene, route_request->options.with_rows, out);
    json_end_object(out);
    return true;
}

static bool read_world(WorkerRequest *task) {
    WorldRouteRequest *upload = (WorldRouteRequest *)task;
    QueryContext *query_context = &task->query_context;
    Scene scene = {0};
    char file_name[SCENE_NAME_BYTES] = "";
    bool is_read =
        query_context->document
            ? scene_read(query_context->document, query_context->stored, &scene, &query_context->error)
            : upload_read_form(upload->content_type, task->body.data, task->body.length, &scene, file_name,
                               query_context->stop, &query_context->error);
    const char *name = json_string_value(json_object_get(query_context->document, "name"));
    if (is_read) upload->world = stored_world_create(&scene, NULL, name ? name : file_name);
    scene_free(&scene);
    return upload->world && write_world(task);
}

static bool read_world_to_store(WorkerRequest *task) {
    WorldRouteRequest *upload = (WorldRouteRequest *)task;
    if (!read_world(task)) return false;
    Buffer text = {0};
    scene_write_text(&upload->world->scene, &text);
    upload->scene_text = text_for_store(&text);
    return upload->scene_text != NULL;
}

static void add_rows(const WorldRouteRequest *upload, Transaction *transaction) {
    const StoredWorld *world = upload->world;
    Buffer summary = {0};
    stored_world_write_summary(world, &summary);
    transaction_add(transaction, "INSERT OR IGNORE INTO worlds VALUES (?1, ?2)", "sj", world->id,
                    upload->scene_text);
    transaction_add(transaction, "INSERT OR IGNORE INTO holdings VALUES (NULL, ?1, ?2, ?3, ?4, ?5)", "sssbI",
                    world->id, caller_of(upload->task.request)->id, world->name, summary.data, summary.length,
                    (int64_t)json_string_length(upload->scene_text));
    person_guard_storage(caller_of(upload->task.request), transaction);
    transaction->statements.failed |= summary.failed;
    buffer_free(&summary);
}

static void on_stored(Api *api, const StoreResult *store_result, void *world) {
    if (store_succeeded(store_result)) world_cache_add(&api->host.world_cache, world);
    stored_world_release(world);
}

static void store_world(WorkerRequest *task) {
    WorldRouteRequest *upload = (WorldRouteRequest *)task;
    Transaction transaction = {0};
    add_rows(upload, &transaction);
    upload->world->references++;
    add_location_header(task->request, "worlds", upload->world->id);
    store_request_answer_with(task->api, task->request, &transaction,
                              (Reply){201, &task->query_context.answer, on_stored, upload->world});
}

static void clear(WorkerRequest *task) {
    stored_world_release(((WorldRouteRequest *)task)->world);
    json_decref(((WorldRouteRequest *)task)->scene_text);
}

static const WorkerRequestKind upload_kind = {sizeof(WorldRouteRequest), read_world_to_store, store_world,
                                              .clear = clear};
static const WorkerRequestKind reading_kind = {sizeof(WorldRouteRequest), read_world, NULL, .clear = clear};
static const WorkerRequestKind download_kind = {sizeof(WorldRouteRequest), write_world, NULL, .clear = clear};

static WorldRouteRequest *create_request(const WorkerRequestKind *kind, Api *api, HttpRequest *request) {
    WorldOptions options = {true, true};
    if (!request_read_query(request, option_fields, &options)) return NULL;
    if (kind == &upload_kind && options.should_store && caller_of(request)->role == ROLE_ASSISTANT) {
        access_forbid(request, "An assistant cannot store a world. Add ?keep=false to read a "
                               "map without storing it.");
        return NULL;
    }
    WorldRouteRequest *task = worker_request_create(kind, api, request);
    if (task) task->options = options;
    return task;
}

void worlds_create(HttpRequest *request, void *context) {
    WorldRouteRequest *upload = create_request(&upload_kind, context, request);
    if (!upload) return;
    if (!upload->options.should_store) upload->task.kind = &reading_kind;
    upload->content_type = http_header(request, "Content-Type");
    (multipart_is_form(upload->content_type) ? worker_request_submit
                                             : worker_request_submit_json)(&upload->task);
}

void world_get(HttpRequest *request, void *context) {
    WorldRouteRequest *download = create_request(&download_kind, context, request);
    if (download) worker_request_submit_for_world(&download->task, http_parameter(request, "id"));
}

static void on_deleted(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    const char *id = http_parameter(request, "id");
    if (json_array_size(store_last_rows(store_result)) == 0) {
        respond_no_such_world(request, 404, id);
        return;
    }
    StoredWorld *world = world_cache_acquire(&api->host.world_cache, id);
    if (world) cache_forget_source(&api->host.cache, world->serial);
    if (world) world_cache_remove(&api->host.world_cache, world);
    stored_world_release(world);
    loader_note_removal(&api->host.loader, id);
    http_respond_empty(request, 204);
}

// The holdings that are people's uploads. Those of assignments have no summary.
#define SQL_UPLOADS "(SELECT * FROM holdings WHERE summary != '')"

// Deletes the caller's holding. The world itself stays if someone else holds it too.
void world_delete(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id"), *scope = person_scope(caller_of(request));
    Transaction transaction = {0};
    transaction_add(&transaction,
                    SQL_REFUSE(403, "'This belongs to someone else.'",
                               "(SELECT max(owner = coalesce(?2, owner)) FROM " SQL_UPLOADS
                               " WHERE world = ?1) = 0"),
                    "ss", id, scope);
    transaction_add(&transaction,
                    "DELETE FROM holdings WHERE world = ?1 AND summary != '' AND owner = coalesce(?2, owner) "
                    "RETURNING serial",
                    "ss", id, scope);
    store_request_run(context, request, &transaction, on_deleted, NULL);
}

// A student sees their own uploads and the instructor's.
#define SQL_IS_SHOWN "(?3 IS NULL OR owner IN (?3, ''))"

void worlds_list(HttpRequest *request, void *context) {
    static const Listing listing = {"worlds", NULL, NULL,
                                    "SELECT serial, summary FROM " SQL_UPLOADS
                                    " AS it WHERE serial <= ?1 AND " SQL_IS_SHOWN " AND serial = "
                                    "(SELECT min(+serial) FROM " SQL_UPLOADS
                                    " WHERE world = it.world AND " SQL_IS_SHOWN
                                    ") ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}
