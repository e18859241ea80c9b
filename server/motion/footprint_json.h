// A vehicle's polygonal footprint as JSON.
#pragma once

#include "engine/geometry/outline.h"
#include "server/json/fields.h"

extern const FieldType field_footprint; // Outline, from [[x, y], …]
