// /v1/worlds
#include <stdlib.h>

#include "server/api/contests.h"
#include "server/api/errand.h"
#include "server/api/inquiry.h"

#include "server/codec/multipart.h"
#include "server/codec/upload.h"
#include "server/codec/values.h"

typedef struct Wishes {
    bool with_rows, keeps;
} Wishes;

typedef struct WorldInquiry {
    Inquiry inquiry;
    const char *content_type;
    Wishes wishes;
    StoredWorld *world; // of an upload
    json_t *scene_text;
} WorldInquiry;

// An upload on its way to the disk.
typedef struct Arrival {
    Api *api;
    HttpRequest *request;
    StoredWorld *world;
    Buffer answer;
} Arrival;

static const Field wish_fields[] = {
    {"rows", &field_flag, .offset = offsetof(Wishes, with_rows)},
    {"keep", &field_flag, .offset = offsetof(Wishes, keeps)},
    {0},
};

static bool write_world(Inquiry *inquiry) {
    const WorldInquiry *asked = (WorldInquiry *)inquiry;
    const StoredWorld *world = asked->world ? asked->world : inquiry->world;
    Buffer *out = &inquiry->asking.answer;
    buffer_char(out, '{');
    stored_world_write_summary(world, out);
    scene_write(&world->scene, asked->wishes.with_rows, out);
    buffer_char(out, '}');
    return true;
}

static bool read_world(Inquiry *inquiry) {
    WorldInquiry *upload = (WorldInquiry *)inquiry;
    Asking *asking = &inquiry->asking;
    Scene scene = {0};
    char file_name[SCENE_NAME_BYTES] = "";
    bool is_read = asking->document
                       ? scene_read(asking->document, asking->stored, &scene, &asking->complaint)
                       : upload_read_form(upload->content_type, inquiry->body.data, inquiry->body.length,
                                          &scene, file_name, asking->stop, &asking->complaint);
    const char *name = json_string_value(json_object_get(asking->document, "name"));
    if (is_read) upload->world = stored_world_create(&scene, NULL, name ? name : file_name);
    scene_free(&scene);
    return upload->world && write_world(inquiry);
}

static bool read_world_to_keep(Inquiry *inquiry) {
    WorldInquiry *upload = (WorldInquiry *)inquiry;
    if (!read_world(inquiry)) return false;
    Buffer text = {0};
    scene_write_text(&upload->world->scene, &text);
    upload->scene_text = text_for_store(&text);
    return upload->scene_text != NULL;
}

static void on_stored(void *context, const Receipt *receipt) {
    Arrival *arrival = context;
    Host *host = &arrival->api->host;
    if (receipt_is_good(receipt)) {
        library_add(&host->library, arrival->world, ++host->last_serial);
        exchange_locate(arrival->request, "worlds", arrival->world->id);
        exchange_respond_json(arrival->request, 201, &arrival->answer);
    } else {
        errand_refuse(arrival->request, receipt);
    }
    stored_world_release(arrival->world);
    buffer_free(&arrival->answer);
    free(arrival);
}

static void add_rows(const WorldInquiry *upload, Transaction *transaction) {
    const StoredWorld *world = upload->world;
    Buffer summary = {0};
    stored_world_write_summary(world, &summary);
    transaction_add(transaction, "INSERT OR IGNORE INTO worlds VALUES (?1, ?2)", "sj", world->id, upload->scene_text);
    transaction_add(transaction, "INSERT OR IGNORE INTO holdings VALUES (NULL, ?1, ?2, ?3, ?4, ?5)", "sssbI", world->id, "",
                    world->name, summary.data, summary.length, (int64_t)json_string_length(upload->scene_text));
    transaction->statements.failed |= summary.failed;
    buffer_free(&summary);
}

static void keep_world(Inquiry *inquiry) {
    WorldInquiry *upload = (WorldInquiry *)inquiry;
    Arrival *arrival = malloc(sizeof *arrival);
    if (!arrival) {
        exchange_out_of_memory(inquiry->request);
        return;
    }
    Transaction transaction = {0};
    add_rows(upload, &transaction);
    *arrival = (Arrival){inquiry->api, inquiry->request, upload->world, inquiry->asking.answer};
    upload->world = NULL;
    inquiry->asking.answer = (Buffer){0};
    store_submit(inquiry->api->host.store, &transaction, on_stored, arrival);
}

static void clear(Inquiry *inquiry) {
    stored_world_release(((WorldInquiry *)inquiry)->world);
    json_decref(((WorldInquiry *)inquiry)->scene_text);
}

static const InquiryKind upload_kind = {sizeof(WorldInquiry), read_world_to_keep, keep_world, clear};
static const InquiryKind reading_kind = {sizeof(WorldInquiry), read_world, NULL, clear};
static const InquiryKind download_kind = {sizeof(WorldInquiry), write_world, NULL, clear};

static WorldInquiry *inquire(const InquiryKind *kind, Api *api, HttpRequest *request) {
    Wishes wishes = {true, true};
    WorldInquiry *inquiry =
        exchange_read_query(request, wish_fields, &wishes) ? inquiry_create(kind, api, request) : NULL;
    if (inquiry) inquiry->wishes = wishes;
    return inquiry;
}

void worlds_create(HttpRequest *request, void *context) {
    WorldInquiry *upload = inquire(&upload_kind, context, request);
    if (!upload) return;
    if (!upload->wishes.keeps) upload->inquiry.kind = &reading_kind;
    upload->content_type = http_header(request, "Content-Type");
    (multipart_is_form(upload->content_type) ? inquiry_submit : inquiry_submit_json)(&upload->inquiry);
}

void world_get(HttpRequest *request, void *context) {
    WorldInquiry *download = inquire(&download_kind, context, request);
    if (download) inquiry_submit_for_world(&download->inquiry, http_parameter(request, "id"));
}

static void on_deleted(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)unused;
    const char *id = http_parameter(request, "id");
    if (!receipt_row(receipt, 0)) {
        exchange_no_such_world(request, 404, id);
        return;
    }
    StoredWorld *world = library_acquire(&api->host.library, id);
    if (world) library_remove(&api->host.library, world);
    stored_world_release(world);
    recalls_note_departure(&api->host, id);
    http_respond_empty(request, 204);
}

void world_delete(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    transaction_add(&transaction, "DELETE FROM holdings WHERE world = ?1 RETURNING serial", "s", http_parameter(request, "id"));
    errand_run(context, request, &transaction, on_deleted, NULL);
}

void worlds_list(HttpRequest *request, void *context) {
    static const Listing listing = {"worlds", NULL,
                                    "SELECT serial, summary FROM holdings WHERE serial <= ?1 ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}
