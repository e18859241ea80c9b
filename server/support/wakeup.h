// Wakes the loop from another thread. uv_async does too, but in libuv 1.44 the loop then spins until the
// sender has returned. With every core busy, the loop has often just taken the sender's, and spins for
// milliseconds.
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

// `woken` runs on the loop, once for any number of rings since the last time.
bool wakeup_open(Wakeup *wakeup, uv_loop_t *loop, WakeupCallback *woken, void *context);

// From any thread. The loop may run at once, so hold no lock that `woken` takes.
void wakeup_send(const Wakeup *wakeup);

// Nobody may ring after this. `closed` may free the bell.
void wakeup_close(Wakeup *wakeup, WakeupCallback *closed);
