// Our own trigonometry, made only of +, -, * and /. The C library's results differ in their last bits between
// systems, and a match must play the same on all of them. The error is a few units in the last bit.
#pragma once

#include "engine/geometry/vec.h"

#define PI 3.14159265358979323846

// Adding and then subtracting this rounds a double below 2^51 to the nearest whole number.
#define ROUNDING_SHIFT 0x1.8p52

// The equivalent angle in [-π, π]. Works for any finite angle.
static inline double angle_wrap(double angle) {
    if (fabs(angle) > 1e3) return remainder(angle, 2 * PI); // exact, so the same on every system
    return angle - 2 * PI * ((angle * (1 / (2 * PI)) + ROUNDING_SHIFT) - ROUNDING_SHIFT);
}

// The unit vector (cos, sin). Works for any finite angle.
Vec angle_direction(double angle);

// atan2(direction.y, direction.x). The zero vector gives 0.
double angle_of(Vec direction);
