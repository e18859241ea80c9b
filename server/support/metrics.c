#include "server/support/metrics.h"

void metrics_family(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_sample(Buffer *out, const char *name, const char *labels, double value) {
    buffer_text(out, name);
    if (labels) buffer_format(out, "{%s}", labels);
    buffer_format(out, " %.15g\n", value);
}

void metrics_single(Buffer *out, const char *name, const char *type, const char *help, double value) {
    metrics_family(out, name, type, help);
    metrics_sample(out, name, NULL, value);
}
