#pragma once

#include "server/api/state.h"

// The remote seat that the route names, if the request has its token. NO_SEAT after answering with the
// problem.
int seat_of(Api *api, HttpRequest *request);
