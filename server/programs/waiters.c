#include "server/programs/waiters.h"

#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/request_io.h"

static void free_waiter(uv_handle_t *timer) {
    free(timer->data);
}

// Also called after a hang-up, and when the daemon stops.
static void stop_waiting(void *context) {
    ProgramWaiter *waiter = context;
    LIST_REMOVE(waiter, link);
    caller_of(waiter->request)->streams--;
    waiter->answer(http_context(waiter->request), waiter->request);
    uv_close((uv_handle_t *)&waiter->timer, free_waiter);
}

static void on_timeout(uv_timer_t *timer) {
    stop_waiting(timer->data);
}

void program_waiters_add(ProgramWaiters *waiters, HttpRequest *request, int64_t program, double seconds,
                         ProgramAnswer *answer) {
    if (!access_take_stream(request)) return;
    ProgramWaiter *waiter = malloc(sizeof *waiter);
    if (!waiter) {
        caller_of(request)->streams--;
        respond_out_of_memory(request);
        return;
    }
    *waiter = (ProgramWaiter){request, program, .answer = answer};
    LIST_INSERT_HEAD(waiters, waiter, link);
    uv_timer_init(((Api *)http_context(request))->host.loop, &waiter->timer);
    waiter->timer.data = waiter;
    uv_timer_start(&waiter->timer, on_timeout, (uint64_t)ceil(seconds * 1000), 0);
    http_defer(request, stop_waiting, waiter);
}

void program_waiters_answer(ProgramWaiters *waiters, int64_t program) {
    for (ProgramWaiter *waiter = LIST_FIRST(waiters), *next; waiter; waiter = next) {
        next = LIST_NEXT(waiter, link);
        if (waiter->program == program) stop_waiting(waiter);
    }
}
