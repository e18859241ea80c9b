// /healthz and /metrics
#include "server/api/request_io.h"
#include "server/api/state.h"
#include "server/json/writer.h"
#include "server/programs/queue.h"
#include "server/support/metrics.h"
#include "server/support/version.h"

void health_get(HttpRequest *request, void *context) {
    const char *trouble = store_trouble(((Api *)context)->host.store);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("status", "ok", &out);
    json_write_text("version", PADDOCK_VERSION, &out);
    if (trouble) json_write_text("storage_trouble", trouble, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

static double seconds(uv_timeval_t time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void write_process_metrics(Buffer *out) {
    uv_rusage_t usage;
    if (uv_getrusage(&usage) == 0)
        metrics_single(out, "process_cpu_seconds_total", "counter", "CPU time of all threads.",
                       seconds(usage.ru_utime) + seconds(usage.ru_stime));
    size_t resident = 0;
    if (uv_resident_set_memory(&resident) == 0)
        metrics_single(out, "process_resident_memory_bytes", "gauge", "Resident memory.", (double)resident);
}

void metrics_get(HttpRequest *request, void *context) {
    Api *api = context;
    Buffer out = {0};
    host_write_metrics(&api->host, &out);
    pool_write_metrics(api->host.pool, &out);
    store_write_metrics(api->host.store, &out);
    if (api->programs) program_queue_write_metrics(api->programs, &out);
    http_server_write_metrics(api->http, &out);
    write_process_metrics(&out);
    http_respond(request, 200, "text/plain; version=0.0.4; charset=utf-8", &out);
}
