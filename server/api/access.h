// Who is asking, and what they may do.
#pragma once

#include "server/api/state.h"

#define TOKEN_COOKIE "paddock_token"

// The proxy copies this header from the main daemon to a replica. It has the caller's id, and after that
// PLANNERS_WITHHELD if they are.
#define PERSON_HEADER "X-Paddock-Person"
#define PLANNERS_WITHHELD ";planners-withheld"

// The person who sent the request. On a daemon without a class, everyone is the instructor.
static inline Person *caller_of(const HttpRequest *request) {
    return http_caller(request);
}

Person *access_identify(Api *api, const HttpRequest *request);

// These answer the request with an error and return false if the caller is not allowed.
bool access_to_route(Api *api, HttpRequest *request);
bool access_to_contest(HttpRequest *request, const Contest *contest);

// Whether the instructor has withheld our planners from the caller.
bool access_withholds_planners(const Api *api, const HttpRequest *request);

bool access_may_watch(const Person *person, const Contest *contest);

// Counts a stream or a waiting request against the caller's share. Decrement `streams` when it ends.
bool access_take_stream(HttpRequest *request);

void access_forbid(HttpRequest *request, const char *detail);
void access_refuse_share(HttpRequest *request, const char *what, int limit);

// origin_check.c: false, after answering 403, if the request names another host or comes from another site.
bool check_host_and_origin(const Api *api, HttpRequest *request);
