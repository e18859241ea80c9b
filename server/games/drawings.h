// What a student's program draws on the field to debug itself: points, lines and labels.
#pragma once

#include "server/json/fields.h"

// Of one order.
enum { DRAWINGS_MAX = 500, DRAWINGS_MAX_POINTS = 10000, DRAWING_MAX_LABEL_BYTES = 120 };

// Checks an array of drawings and writes it out again, to the millimetre.
bool drawings_copy(const json_t *array, Buffer *out, ValidationError *error);
