// The requests that wait for an upload to be graded.
#pragma once

#include "server/api/state.h"

typedef void ProgramAnswer(Api *api, HttpRequest *request);

typedef struct ProgramWaiter {
    HttpRequest *request;
    int64_t program; // its serial
    ProgramAnswer *answer;
    uv_timer_t timer;
    LIST_ENTRY(ProgramWaiter) link;
} ProgramWaiter;

typedef LIST_HEAD(ProgramWaiters, ProgramWaiter) ProgramWaiters;

// Defers the request for at most `seconds`. It counts among its caller's streams.
void program_waiters_add(ProgramWaiters *waiters, HttpRequest *request, int64_t program, double seconds,
                         ProgramAnswer *answer);

// Answers all who wait for this upload.
void program_waiters_answer(ProgramWaiters *waiters, int64_t program);
