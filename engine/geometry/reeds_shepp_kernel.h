// The lengths of the Reeds-Shepp words, in turning radii.
//
// The paper's 48 words come down to ten shapes that begin with a left turn. Each shape has four versions:
// as it is, mirrored left to right, driven the other way, and both. A shape's first and last arcs may run
// in either direction, which is how 40 versions hold 48 words.
#pragma once

#include "engine/geometry/pose.h"
#include "engine/support/kernel.h"

// L and R are turns, S is a straight, and a q marks a quarter circle.
typedef enum Shape {
    SHAPE_LSL,
    SHAPE_LSR,
    SHAPE_LRqSL,
    SHAPE_LRqSR,
    SHAPE_LSRqL,
    SHAPE_LSLqR,
    SHAPE_LRqSLqR,
    // The rest reach nearby goals only.
    SHAPE_LRL,
    SHAPE_LRLR_ONE_CUSP,
    SHAPE_LRLR_TWO_CUSPS,
    SHAPE_COUNT
} Shape;

// The bits of a version's number.
enum { VERSION_MIRRORED = 1, VERSION_BACKWARDS = 2, VERSION_COUNT = 4 };

// The three lengths that define a shape, and the length of the whole curve, for each of the four versions.
// `total` is infinite where a version cannot reach the goal.
typedef struct ShapeLengths {
    double first[VERSION_COUNT], middle[VERSION_COUNT], last[VERSION_COUNT], total[VERSION_COUNT];
} ShapeLengths;

// The length of the shortest curve.
KERNEL_DECLARE(double, reeds_shepp_min_length, const Pose *from, const Pose *to, double radius);

// Returns how many shapes it filled in. It leaves out the last three if the goal is too far for them.
KERNEL_DECLARE(int, reeds_shepp_solve, const Pose *from, const Pose *to, double radius,
               ShapeLengths shapes[SHAPE_COUNT]);

// Finds the shortest curve, and returns shape × VERSION_COUNT + version. The lowest number wins a tie.
KERNEL_DECLARE(int, reeds_shepp_find_shortest, const ShapeLengths *shapes, int shape_count);
