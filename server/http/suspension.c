// Connections that wait. MHD does not look at a suspended socket, so we watch it for a hang-up ourselves.
//
// A client that has closed its connection looks the same as one that has only finished sending (a
// half-close). To tell them apart we send something harmless, a probe. A closed socket answers it with a
// reset.
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "server/http/internal.h"

enum {
    HANG_UPS_PER_TURN = 64,
    // A half-close comes together with the request. Such a client usually gets its answer before any probe.
    HALF_CLOSE_MS = 20,
    PROBE_DELAY_MS = 1000,
};

int http_socket(const HttpRequest *request) {
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void http_suspend(HttpRequest *request) {
    request->suspended = true;
    MHD_suspend_connection(request->connection);
}

void http_resume(HttpRequest *request) {
    if (!request->suspended) return;
    request->suspended = false;
    MHD_resume_connection(request->connection);
    http_server_run_again(request->server); // MHD's descriptor does not become ready after a resume
}

// epoll always reports a reset, whatever `events` says.
static void ask_for_one_event(HttpRequest *request, uint32_t events) {
    struct epoll_event event = {.events = events | EPOLLONESHOT, .data.ptr = request};
    epoll_ctl(request->server->hang_up_epoll, request->watched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD,
              http_socket(request), &event);
}

// A hang-up that has been reported is reported again, since the request may have a new owner.
void http_watch(HttpRequest *request) {
    if (request->watched && !request->gone) return;
    ask_for_one_event(request, EPOLLRDHUP);
    if (!request->watched) LIST_INSERT_HEAD(&request->server->watched, request, link);
    request->watched = true;
}

void http_unwatch(HttpRequest *request) {
    if (!request->watched) return;
    LIST_REMOVE(request, link);
    epoll_ctl(request->server->hang_up_epoll, EPOLL_CTL_DEL, http_socket(request), NULL);
}

// Tells the owner of a deferred request, or lets a stream find out.
static void interrupt(HttpRequest *request) {
    HttpHangUp *hung_up = request->hung_up;
    request->hung_up = NULL;
    if (request->phase != HTTP_DEFERRED)
        http_resume(request);
    else if (hung_up)
        hung_up(request->hung_up_context);
}

static void note_hang_up(HttpRequest *request) {
    request->gone = true;
    interrupt(request);
}

static void probe(HttpRequest *request) {
    // Every HTTP/1.1 client must skip an interim response (RFC 9110, section 15.2).
    static const char interim[] = "HTTP/1.1 100 Continue\r\n\r\n";
    request->awaits_probe = false;
    if (request->stream.request) {
        request->stream.heartbeat_due = true;
        http_stream_wake(&request->stream);
    } else if (request->phase == HTTP_DEFERRED &&
               (request->is_http_1_0 || send(http_socket(request), interim, strlen(interim), MSG_NOSIGNAL) !=
                                            (ssize_t)strlen(interim))) {
        note_hang_up(request);
    }
}

static void probe_those_waiting(uv_timer_t *timer) {
    const HttpServer *server = timer->data;
    for (HttpRequest *request = LIST_FIRST(&server->watched); request; request = LIST_NEXT(request, link)) {
        if (!request->awaits_probe) continue;
        if (uv_now(timer->loop) - request->handled_ms >= PROBE_DELAY_MS)
            probe(request);
        else
            uv_timer_start(timer, probe_those_waiting, PROBE_DELAY_MS / 4, 0);
    }
}

static void note_half_close(HttpRequest *request) {
    uv_timer_t *timer = &request->server->probe;
    ask_for_one_event(request, 0);
    request->awaits_probe =
        !request->stream.request && uv_now(timer->loop) - request->handled_ms <= HALF_CLOSE_MS;
    if (!request->awaits_probe)
        probe(request);
    else if (!uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, probe_those_waiting, PROBE_DELAY_MS, 0);
}

// Requests are freed only inside MHD_run, so no callback here can free another request of this batch.
void http_notice_hang_ups(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    const HttpServer *server = poll->data;
    struct epoll_event batch[HANG_UPS_PER_TURN];
    int count = epoll_wait(server->hang_up_epoll, batch, HANG_UPS_PER_TURN, 0);
    for (int i = 0; i < count; i++) {
        HttpRequest *request = batch[i].data.ptr;
        if (request->gone || batch[i].events & (EPOLLHUP | EPOLLERR))
            note_hang_up(request);
        else
            note_half_close(request);
    }
}

void http_server_interrupt(HttpServer *server) {
    for (HttpRequest *request = LIST_FIRST(&server->watched); request; request = LIST_NEXT(request, link))
        interrupt(request);
}

void http_release_watched(HttpServer *server) {
    http_server_interrupt(server);
    for (HttpRequest *request = LIST_FIRST(&server->watched); request; request = LIST_NEXT(request, link))
        if (request->phase == HTTP_DEFERRED) http_abandon(request);
}
