// /v1/worlds

#include "server/api/access.h"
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

static void add_rows(const WorldInquiry *upload, Transaction *transaction) {
    const StoredWorld *world = upload->world;
    Buffer summary = {0};
    stored_world_write_summary(world, &summary);
    transaction_add(transaction, "INSERT OR IGNORE INTO worlds VALUES (?1, ?2)", "sj", world->id,
                    upload->scene_text);
    transaction_add(transaction, "INSERT OR IGNORE INTO holdings VALUES (NULL, ?1, ?2, ?3, ?4, ?5)", "sssbI",
                    world->id, caller_of(upload->inquiry.request)->id, world->name, summary.data,
                    summary.length, (int64_t)json_string_length(upload->scene_text));
    person_guard_storage(caller_of(upload->inquiry.request), transaction);
    transaction->statements.failed |= summary.failed;
    buffer_free(&summary);
}

static void on_stored(Api *api, const Receipt *receipt, void *world) {
    if (receipt_is_good(receipt)) library_add(&api->host.library, world, ++api->host.last_serial);
    stored_world_release(world);
}

static void keep_world(Inquiry *inquiry) {
    WorldInquiry *upload = (WorldInquiry *)inquiry;
    Transaction transaction = {0};
    add_rows(upload, &transaction);
    upload->world->references++;
    exchange_locate(inquiry->request, "worlds", upload->world->id);
    errand_answer_with(inquiry->api, inquiry->request, &transaction,
                       (Reply){201, &inquiry->asking.answer, on_stored, upload->world});
}

static void clear(Inquiry *inquiry) {
    stored_world_release(((WorldInquiry *)inquiry)->world);
    json_decref(((WorldInquiry *)inquiry)->scene_text);
}

static const InquiryKind upload_kind = {sizeof(WorldInquiry), read_world_to_keep, keep_world, .clear = clear};
static const InquiryKind reading_kind = {sizeof(WorldInquiry), read_world, NULL, .clear = clear};
static const InquiryKind download_kind = {sizeof(WorldInquiry), write_world, NULL, .clear = clear};

static WorldInquiry *inquire(const InquiryKind *kind, Api *api, HttpRequest *request) {
    Wishes wishes = {true, true};
    if (!exchange_read_query(request, wish_fields, &wishes)) return NULL;
    if (kind == &upload_kind && wishes.keeps && caller_of(request)->role == ROLE_ASSISTANT) {
        access_forbid(request, "An assistant reads everything and changes nothing. Add ?keep=false to read a "
                               "map without storing it.");
        return NULL;
    }
    WorldInquiry *inquiry = inquiry_create(kind, api, request);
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
    if (json_array_size(receipt_last_rows(receipt)) == 0) {
        exchange_no_such_world(request, 404, id);
        return;
    }
    StoredWorld *world = library_acquire(&api->host.library, id);
    if (world) cache_forget_source(&api->host.cache, world->serial);
    if (world) library_remove(&api->host.library, world);
    stored_world_release(world);
    recalls_note_departure(&api->host, id);
    http_respond_empty(request, 204);
}

// Those of people, and not of assignments.
#define SQL_UPLOADS "(SELECT * FROM holdings WHERE summary != '')"

// The world stays for any other who holds it.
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
    errand_run(context, request, &transaction, on_deleted, NULL);
}

// A student is shown their own and the instructor's.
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
