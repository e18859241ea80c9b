// Wakes the loop from another thread. uv_async does too, but in libuv 1.44 the loop then spins until the
// sender has returned. With every core busy, the loop has often just taken the sender's, and spins for
// milliseconds.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef void BellCallback(void *context);

typedef struct Bell {
    uv_poll_t poll;
    int descriptor;
    BellCallback *rang, *closed;
    void *context;
} Bell;

// `rang` runs on the loop, once for any number of rings since the last time.
bool bell_open(Bell *bell, uv_loop_t *loop, BellCallback *rang, void *context);

// From any thread. The loop may run at once, so hold no lock that `rang` takes.
void bell_ring(const Bell *bell);

// Nobody may ring after this. `closed` may free the bell.
void bell_close(Bell *bell, BellCallback *closed);
