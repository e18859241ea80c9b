// GET /v1/assignments/{id}/gradescope.zip
#pragma once

#include "server/http/http.h"

HttpHandler gradescope_zip_get;
