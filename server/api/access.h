// Who is asking, and what they may do.
#pragma once

#include "server/api/state.h"

#define TOKEN_COOKIE "paddock_token"

// Whoever the gate found behind the request. On an open daemon everyone is the instructor.
static inline Person *caller_of(const HttpRequest *request) {
    return http_caller(request);
}

Person *access_identify(Api *api, const HttpRequest *request);

// These return false after answering with the problem.
bool access_to_route(Api *api, HttpRequest *request);
bool access_to_contest(HttpRequest *request, const Contest *contest);

bool access_may_watch(const Person *person, const Contest *contest);

// Counts a stream, or a request that waits, against the caller's share. Give it back with `streams--`.
bool access_take_stream(HttpRequest *request);

void access_forbid(HttpRequest *request, const char *detail);
void access_refuse_share(HttpRequest *request, const char *what, int limit);

// site.c: whether the request is meant for this daemon, and does not come from another site's page.
bool check_host_and_origin(const Api *api, HttpRequest *request);
