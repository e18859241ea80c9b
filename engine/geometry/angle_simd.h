// SIMD versions of the functions in angle.h. The angles must be within a few turns of zero.
#pragma once

#include "engine/geometry/angle.h"
#include "engine/geometry/trig_polynomials.h"
#include "engine/support/simd.h"

SIMD_INLINE Doubles angles_wrap(Doubles angles) {
    return angles - 2 * PI * ((angles * (1 / (2 * PI)) + ROUNDING_SHIFT) - ROUNDING_SHIFT);
}

// (cos a, sin a, cos b, sin b)
SIMD_INLINE Doubles angles_directions(double a, double b) {
    Doubles angles = {a, a, b, b};
    Doubles shifted = angles * (2 / PI) + ROUNDING_SHIFT, quarters = shifted - ROUNDING_SHIFT;
    Doubles x = (angles - quarters * QUARTER_TURN_HIGH) - quarters * QUARTER_TURN_LOW;
    Doubles x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;

    // The low bits of `shifted` hold the number of quarter turns. Add one for the cosines: cos x = sin(x +
    // π/2).
    Longs quadrant = (Longs)shifted + (Longs){1, 0, 1, 0};
    Doubles value =
        doubles_select((quadrant & 1) != 0, COSINE_SERIES(x2, x4, x8), SINE_SERIES(x, x2, x4, x8));
    return doubles_flip_sign(value, (quadrant & 2) != 0);
}

// atan2(y, x), for x and y that are not negative.
SIMD_INLINE Doubles angles_of_positive(Doubles x, Doubles y) {
    Doubles low = doubles_min(x, y), high = doubles_max(doubles_max(x, y), doubles_broadcast(1e-300));
    Longs diagonal = low > TAN_PI_8 * high;
    Doubles t = (low - doubles_or_zero(diagonal, high)) / (high + doubles_or_zero(diagonal, low));
    Doubles t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
    Doubles angle = doubles_or_zero(diagonal, doubles_broadcast(PI / 4)) + ARCTANGENT_SERIES(t, t2, t4, t8);
    return doubles_select(y > x, PI / 2 - angle, angle);
}

// atan2(y, x)
SIMD_INLINE Doubles angles_of(Doubles x, Doubles y) {
    Doubles angle = angles_of_positive(doubles_abs(x), doubles_abs(y));
    return doubles_flip_sign(doubles_select(x < 0, PI - angle, angle), (Longs)y);
}
