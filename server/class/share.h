// A student's share of the daemon's memory. It covers the bodies of their requests, answers that they have
// not yet read, and their matches and series. All who are not signed in have one share together.
#pragma once

#include "server/api/state.h"

// Whether the person may start a match or series of this size, or with 0 make one grow.
bool share_has_room_for_match(const Api *api, const Person *person, size_t bytes);

// Says how much the person holds, and what to do. Always false.
bool share_explain(const Api *api, const Person *person, ValidationError *error);

// For the HTTP server's middleware.
HttpAccount *share_find_account(HttpRequest *request, void *context);
bool share_has_room_for_request(const HttpRequest *request, HttpAccount *account, size_t bytes, void *api);
void share_refuse_request(HttpRequest *request, HttpAccount *account, void *api);
