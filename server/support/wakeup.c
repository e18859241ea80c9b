#include "server/support/wakeup.h"

#include <sys/eventfd.h>
#include <unistd.h>

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    const Wakeup *wakeup = poll->data;
    eventfd_t count;
    if (eventfd_read(wakeup->descriptor, &count) == 0) wakeup->woken(wakeup->context);
}

bool wakeup_open(Wakeup *wakeup, uv_loop_t *loop, WakeupCallback *woken, void *context) {
    *wakeup =
        (Wakeup){.descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .woken = woken, .context = context};
    if (wakeup->descriptor < 0) return false;
    if (uv_poll_init(loop, &wakeup->poll, wakeup->descriptor) != 0) {
        close(wakeup->descriptor);
        return false;
    }
    wakeup->poll.data = wakeup;
    uv_poll_start(&wakeup->poll, UV_READABLE, on_readable);
    return true;
}

void wakeup_send(const Wakeup *wakeup) {
    eventfd_write(wakeup->descriptor, 1);
}

static void on_closed(uv_handle_t *poll) {
    const Wakeup *wakeup = poll->data;
    close(wakeup->descriptor);
    wakeup->closed(wakeup->context);
}

void wakeup_close(Wakeup *wakeup, WakeupCallback *closed) {
    wakeup->closed = closed;
    uv_close((uv_handle_t *)&wakeup->poll, on_closed);
}
