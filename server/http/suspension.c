// Connections that wait. MHD does not look at a suspended socket, so we watch it for a hang-up ourselves.
#include <sys/epoll.h>

#include "server/http/internal.h"

enum { HANG_UPS_PER_TURN = 64 };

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
    http_server_run_again(request->server); // a resume wakes no descriptor
}

// A hang-up that has been reported is reported again, since the request may have a new owner.
void http_watch(HttpRequest *request) {
    if (request->watched && !request->gone) return;
    struct epoll_event event = {.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = request};
    epoll_ctl(request->server->hang_up_epoll, request->watched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD,
              http_socket(request), &event);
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

// Requests are freed only inside MHD_run, so those of this batch outlast each other's callbacks.
void http_notice_hang_ups(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    const HttpServer *server = poll->data;
    struct epoll_event batch[HANG_UPS_PER_TURN];
    int count = epoll_wait(server->hang_up_epoll, batch, HANG_UPS_PER_TURN, 0);
    for (int i = 0; i < count; i++) {
        HttpRequest *request = batch[i].data.ptr;
        request->gone = true;
        interrupt(request);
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
