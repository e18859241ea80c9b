// Wakes the loop from another thread. We do not use uv_async: in libuv 1.44 the loop then spins until the
// sending thread runs again, which takes milliseconds when every core is busy.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef void WakeupCallback(void *context);

typedef struct Wakeup {
    uv_poll_t poll;
    int descriptor;
    WakeupCallback *woken, *closed;
    void *context;
} Wakeup;

// `woken` runs on the loop, once for any number of calls of wakeup_send.
bool wakeup_open(Wakeup *wakeup, uv_loop_t *loop, WakeupCallback *woken, void *context);

// From any thread. The loop may run at once, so hold no lock that `woken` takes.
void wakeup_send(const Wakeup *wakeup);

// No thread may send after this. `closed` may free the Wakeup.
void wakeup_close(Wakeup *wakeup, WakeupCallback *closed);
