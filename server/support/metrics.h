// Prometheus's text format.
#pragma once

#include "server/support/buffer.h"

// Starts a family. `type` is "counter" or "gauge".
void metrics_family(Buffer *out, const char *name, const char *type, const char *help);

// One value of the family. `labels`, such as `lane="match"`, may be NULL.
void metrics_sample(Buffer *out, const char *name, const char *labels, double value);

// A family of one value.
void metrics_single(Buffer *out, const char *name, const char *type, const char *help, double value);
