// GET of a match or a series, which may wait for its end.
#include "server/api/resource.h"

#include <math.h>
#include <stdlib.h>

static const Field wait_fields[] = {
    {"wait", &field_number, 0, .min = 0, .max = 60, .unit = "seconds"},
    {0},
};

typedef struct Waiter {
    const Resource *resource;
    Contest *contest;
    HttpRequest *request;
    Watcher watcher;
    uv_timer_t timer;
} Waiter;

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

static void answer(Waiter *waiter) {
    if (waiter->contest->removed)
        http_problem(waiter->request, 404, NULL, "The %s was deleted.", waiter->resource->name);
    else
        resource_respond(waiter->resource, waiter->contest, waiter->request, 200);
    contest_unwatch(waiter->contest, &waiter->watcher);
    uv_close((uv_handle_t *)&waiter->timer, on_timer_closed);
}

static void on_changed(void *context) {
    Waiter *waiter = context;
    if (waiter->contest->removed || contest_is_over(waiter->contest)) answer(waiter);
}

static void on_timeout(uv_timer_t *timer) {
    answer(timer->data);
}

static void on_hang_up(void *context) {
    answer(context);
}

static void start_waiting(const Resource *resource, Contest *contest, HttpRequest *request, double seconds) {
    Waiter *waiter = malloc(sizeof *waiter);
    if (!waiter) {
        exchange_out_of_memory(request);
        return;
    }
    *waiter = (Waiter){resource, contest, request, .watcher = {.changed = on_changed, .context = waiter}};
    contest_watch(contest, &waiter->watcher);
    uv_timer_init(contest->host->loop, &waiter->timer);
    waiter->timer.data = waiter;
    uv_timer_start(&waiter->timer, on_timeout, (uint64_t)ceil(seconds * 1000), 0);
    http_defer(request, on_hang_up, waiter);
}

void resource_get(const Resource *resource, Host *host, HttpRequest *request) {
    Contest *contest = resource_find(resource, host, request);
    double seconds = 0;
    if (!contest || !exchange_read_query(request, wait_fields, &seconds)) return;
    if (seconds > 0 && !contest_is_over(contest))
        start_waiting(resource, contest, request, seconds);
    else
        resource_respond(resource, contest, request, 200);
}
