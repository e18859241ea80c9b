#pragma once

#include "server/json/fields.h"

// An int64_t of seconds since 1970, from a date and time with its zone, as in RFC 3339. Seconds may be left
// out.
extern const FieldType field_time;
