// POST /v1/paths
#include "engine/robot/arm.h"
#include "server/api/request_io.h"
#include "server/api/worker_request.h"
#include "server/json/writer.h"
#include "server/paths/path_form.h"

typedef struct PathRequest {
    WorkerRequest task;
    const char *content_type;
    int joints;
} PathRequest;

static bool work(WorkerRequest *task) {
    QueryContext *query = &task->query_context;
    PathForm form;
    PathFile path = {0};
    bool is_read =
        path_form_split(((PathRequest *)task)->content_type, task->body.data, task->body.length, &form,
                        &query->error) &&
        (!form.request.data || error_set(&query->error, "Send one path file, and nothing else.")) &&
        path_file_read(form.file, ((PathRequest *)task)->joints, query->stop, &path, &query->error);
    if (is_read) {
        json_begin_object(NULL, &query->answer);
        for (void *at = json_object_iter(path.members); at; at = json_object_iter_next(path.members, at))
            json_write_tree(json_object_iter_key(at), json_object_iter_value(at), &query->answer);
        json_write_tree("read", path.read, &query->answer);
        json_end_object(&query->answer);
    } else if (path.is_map) {
        json_write_flag("is_map", true, &query->answer);
    }
    path_file_free(&path);
    return is_read;
}

void paths_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(PathRequest), .work = work};
    static const Field query_fields[] = {{"joints", &field_int, 0, .min = 1, .max = ARM_MAX_LINKS}, {0}};
    int joints = 0;
    if (!request_read_query(request, query_fields, &joints)) return;
    PathRequest *reading = worker_request_create(&kind, context, request);
    if (!reading) return;
    reading->joints = joints;
    reading->content_type = http_header(request, "Content-Type");
    worker_request_submit(&reading->task);
}
