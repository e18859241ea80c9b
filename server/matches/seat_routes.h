#pragma once

#include "server/api/state.h"

// The remote seat that the route names, if the request has its token. NO_SEAT after answering with the
// problem.
int seat_of(Api *api, HttpRequest *request);

// If the request has the token of the seat that its route names, the id of that seat's holder. Otherwise
// NULL.
const char *seat_holder_by_token(Api *api, HttpRequest *request);
