#include "server/json/time_field.h"

#include <string.h>
#include <time.h>

// Returns the text after the date and time, or NULL if it does not start with one.
static const char *parse(const char *text, struct tm *parts) {
    const char *rest = strptime(text, "%Y-%m-%d", parts);
    if (rest) rest = *rest && strchr("Tt ", *rest) ? strptime(rest + 1, "%H:%M", parts) : NULL;
    if (rest && *rest == ':') rest = strptime(rest, ":%S", parts);
    if (rest && *rest == '.') rest += 1 + strspn(rest + 1, "0123456789");
    return rest ? strptime(rest, "%z", parts) : NULL;
}

static bool read_time(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    struct tm parts = {0};
    const char *rest = json_is_string(value) ? parse(json_string_value(value), &parts) : NULL;
    long zone = parts.tm_gmtoff;
    int day = parts.tm_mday;
    time_t seconds = timegm(&parts); // this turns 31 April into 1 May, which is detected below
    if (!rest || *rest || parts.tm_mday != day || parts.tm_year < 100 || parts.tm_year > 8000)
        return field_refuse(field, value, error);
    *(int64_t *)slot = seconds - zone;
    return true;
}

static void describe_time(const Field *field, ValidationError *error) {
    (void)field;
    error_append(
        error,
        "a date and a time with its zone, such as \"2027-01-15T23:59+01:00\" or \"2027-01-15T22:59:00Z\"");
}

const FieldType field_time = {read_time, NULL, describe_time};
