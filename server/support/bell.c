#include "server/support/bell.h"

#include <sys/eventfd.h>
#include <unistd.h>

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    const Bell *bell = poll->data;
    eventfd_t rings;
    if (eventfd_read(bell->descriptor, &rings) == 0) bell->rang(bell->context);
}

bool bell_open(Bell *bell, uv_loop_t *loop, BellCallback *rang, void *context) {
    *bell = (Bell){.descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .rang = rang, .context = context};
    if (bell->descriptor < 0) return false;
    if (uv_poll_init(loop, &bell->poll, bell->descriptor) != 0) {
        close(bell->descriptor);
        return false;
    }
    bell->poll.data = bell;
    uv_poll_start(&bell->poll, UV_READABLE, on_readable);
    return true;
}

void bell_ring(const Bell *bell) {
    eventfd_write(bell->descriptor, 1);
}

static void on_closed(uv_handle_t *poll) {
    const Bell *bell = poll->data;
    close(bell->descriptor);
    bell->closed(bell->context);
}

void bell_close(Bell *bell, BellCallback *closed) {
    bell->closed = closed;
    uv_close((uv_handle_t *)&bell->poll, on_closed);
}
