// The points, lines and labels that a student's program sends with an order, to show them in the viewer for
// debugging.
#pragma once

#include "server/json/fields.h"

// The limits for one order.
enum { DRAWINGS_MAX = 500, DRAWINGS_MAX_POINTS = 10000, DRAWING_MAX_LABEL_BYTES = 120 };

// Validates an array of drawings, and writes it to `out` with coordinates rounded to millimetres.
bool drawings_copy(const json_t *array, Buffer *out, ValidationError *error);
