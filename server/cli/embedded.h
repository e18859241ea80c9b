// The files that are compiled into the program.
#pragma once

#include "server/http/server.h"

// The files of web/, and openapi.yaml. mk/embed.sh generates the definition.
extern const HttpFile EMBEDDED_FILES[];
