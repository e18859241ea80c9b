// /v1/worlds
#include "server/api/exchange.h"
#include "server/api/inquiry.h"
#include "server/api/page.h"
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
    StoredWorld *world;
} WorldInquiry;

static const Field wish_fields[] = {
    {"rows", &field_flag, .offset = offsetof(Wishes, with_rows)},
    {"keep", &field_flag, .offset = offsetof(Wishes, keeps)},
    {0},
};

static bool write_world(Inquiry *inquiry) {
    const WorldInquiry *asked = (WorldInquiry *)inquiry;
    Buffer *out = &inquiry->asking.answer;
    buffer_char(out, '{');
    stored_world_write_summary(asked->world, out);
    scene_write(&asked->world->scene, asked->wishes.with_rows, out);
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
    if (is_read) upload->world = stored_world_create(&scene, name ? name : file_name);
    scene_free(&scene);
    return upload->world && write_world(inquiry);
}

static void keep_world(Inquiry *inquiry) {
    StoredWorld *world = ((WorldInquiry *)inquiry)->world;
    Host *host = &inquiry->api->host;
    library_add(&host->library, world, ++host->last_serial);
    exchange_locate(inquiry->request, "worlds", world->id);
    exchange_respond_json(inquiry->request, 201, &inquiry->asking.answer);
}

static void clear(Inquiry *inquiry) {
    stored_world_release(((WorldInquiry *)inquiry)->world);
}

static const InquiryKind upload_kind = {sizeof(WorldInquiry), read_world, keep_world, clear};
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

static StoredWorld *acquire(Api *api, HttpRequest *request) {
    StoredWorld *world = library_acquire(&api->host.library, http_parameter(request, "id"));
    if (!world) exchange_no_such_world(request, 404, http_parameter(request, "id"));
    return world;
}

void world_get(HttpRequest *request, void *context) {
    StoredWorld *world = acquire(context, request);
    WorldInquiry *download = world ? inquire(&download_kind, context, request) : NULL;
    if (!download) {
        stored_world_release(world);
        return;
    }
    download->world = world;
    inquiry_submit(&download->inquiry);
}

void world_delete(HttpRequest *request, void *context) {
    StoredWorld *world = acquire(context, request);
    if (!world) return;
    library_remove(&((Api *)context)->host.library, world);
    stored_world_release(world);
    http_respond_empty(request, 204);
}

void worlds_list(HttpRequest *request, void *context) {
    Page page;
    if (!page_read(request, &page)) return;
    const StoredWorld *world = LIST_FIRST(&((Api *)context)->host.library.worlds);
    while (world && world->serial > (uint64_t)page.cursor) world = LIST_NEXT(world, link);
    Buffer out = {0};
    page_begin("worlds", &out);
    for (int count = 0; world && count < page.limit; count++, world = LIST_NEXT(world, link)) {
        buffer_text(&out, count ? ",{" : "{");
        stored_world_write_summary(world, &out);
        buffer_char(&out, '}');
    }
    page_end("worlds", page, world ? world->serial : 0, &out);
    exchange_respond_json(request, 200, &out);
}
