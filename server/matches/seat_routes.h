#pragma once

#include "server/api/state.h"

// The remote seat that the route names, if the caller may play it. Otherwise it sends an error and returns
// NO_SEAT.
int seat_of(Api *api, HttpRequest *request);

// If the request has the token of the seat that its route names, the id of that seat's holder. Otherwise
// NULL.
const char *seat_holder_by_token(Api *api, HttpRequest *request);
