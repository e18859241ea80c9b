// The exact test: when a body that starts out free first meets an edge as it moves along a stretch.
#pragma once

#include "engine/world/distance_field_kernel.h"

// Looks at the cursor's edges. With `first` it finds the first contact; without, any will do.
KERNEL_DECLARE(bool, sweep_meets_edge, EdgeCursor *cursor, const Body *body, const Stretch *stretch,
               Contact *first);
