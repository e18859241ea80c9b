// Trigonometry from +, -, * and / alone. The C library's last bits differ between systems and versions,
// and a match must play out the same on all of them. Errors stay within a few units in the last place.
#pragma once

#include "engine/geometry/vec.h"

#define PI 3.14159265358979323846

// Adding and then subtracting this rounds a double below 2^51 to the nearest whole number.
#define ROUNDING_SHIFT 0x1.8p52

// The same direction in [-π, π]. Takes any finite angle.
static inline double angle_wrap(double angle) {
    if (fabs(angle) > 1e3) return remainder(angle, 2 * PI); // exact, so the same everywhere
    return angle - 2 * PI * ((angle * (1 / (2 * PI)) + ROUNDING_SHIFT) - ROUNDING_SHIFT);
}

// (cos, sin). Takes any finite angle.
Vec angle_direction(double angle);

// atan2(direction.y, direction.x), and 0 for no direction.
double angle_of(Vec direction);
