#pragma once

#include "server/http/server.h"

// The files of web/, and openapi.yaml. mk/embed.sh writes the definition.
extern const HttpFile EMBEDDED_FILES[];
