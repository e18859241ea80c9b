// The files that are compiled into the program.
#pragma once

#include "server/http/server.h"
#include "server/support/text.h"

// The files of web/, and openapi.yaml. mk/embed.sh generates the definition.
extern const HttpFile EMBEDDED_FILES[];

// The wheel of the Python client.
Slice embedded_wheel(void);
