// A GET that may wait for something to happen in a match or a series.
#include <stdlib.h>

#include "server/api/access.h"
#include "server/matches/contest_routes.h"

static const Field wait_fields[] = {
    {"wait", &field_number, 0, .min = 0, .max = 60, .unit = "seconds"},
    {0},
};

typedef struct Waiter {
    Api *api;
    HttpRequest *request;
    Contest *contest;
    LongPoll wait;
    Watcher watcher;
    uv_timer_t timer;
} Waiter;

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

static void answer(void *context) {
    Waiter *waiter = context;
    caller_of(waiter->request)->streams--;
    if (waiter->contest->removed)
        http_problem(waiter->request, 404, NULL, "The %s was deleted.", waiter->contest->kind->name);
    else
        waiter->wait.answer(waiter->api, waiter->request, waiter->contest, waiter->wait.seat);
    contest_unwatch(waiter->contest, &waiter->watcher);
    uv_close((uv_handle_t *)&waiter->timer, on_timer_closed);
}

static void on_changed(void *context) {
    Waiter *waiter = context;
    if (waiter->contest->removed || waiter->wait.is_over(waiter->contest, waiter->wait.seat)) answer(waiter);
}

static void on_timeout(uv_timer_t *timer) {
    answer(timer->data);
}

static void start_waiting(Api *api, HttpRequest *request, Contest *contest, LongPoll wait, double seconds) {
    if (!access_take_stream(request)) return;
    Waiter *waiter = malloc(sizeof *waiter);
    if (!waiter) {
        caller_of(request)->streams--;
        respond_out_of_memory(request);
        return;
    }
    *waiter = (Waiter){api, request, contest, wait, .watcher = {.changed = on_changed, .context = waiter}};
    contest_watch(contest, &waiter->watcher);
    uv_timer_init(api->host.loop, &waiter->timer);
    waiter->timer.data = waiter;
    uv_timer_start(&waiter->timer, on_timeout, (uint64_t)ceil(seconds * 1000), 0);
    http_defer(request, answer, waiter);
}

bool long_poll_read_wait(HttpRequest *request, double *seconds) {
    *seconds = 0;
    return request_read_query(request, wait_fields, seconds);
}

void long_poll_serve(Api *api, HttpRequest *request, Contest *contest, LongPoll wait) {
    double seconds;
    if (!long_poll_read_wait(request, &seconds)) return;
    if (seconds > 0 && !wait.is_over(contest, wait.seat))
        start_waiting(api, request, contest, wait, seconds);
    else
        wait.answer(api, request, contest, wait.seat);
}
