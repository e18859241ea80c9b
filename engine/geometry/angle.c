// Both functions reduce their argument to a small range by symmetry, and evaluate a polynomial there.
#include "engine/geometry/angle.h"

#include <stdint.h>

#include "engine/geometry/trig_polynomials.h"

Vec angle_direction(double angle) {
    if (fabs(angle) > 1e3) angle = angle_wrap(angle);
    // Split the angle into whole quarter turns and a remainder x, with |x| at most π/4.
    double quarters = (angle * (2 / PI) + ROUNDING_SHIFT) - ROUNDING_SHIFT;
    double x = (angle - quarters * QUARTER_TURN_HIGH) - quarters * QUARTER_TURN_LOW;
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;

    static const Vec whole_quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Vec rest = {COSINE_SERIES(x2, x4, x8), SINE_SERIES(x, x2, x4, x8)};
    return vec_rotate(rest, whole_quarters[(uint32_t)(int32_t)quarters & 3U]);
}

double angle_of(Vec direction) {
    // Compute the angle in the first octant, 0 to π/4, and mirror it into the right octant at the end.
    double low = min_of(fabs(direction.x), fabs(direction.y));
    double high = max_of(fabs(direction.x), fabs(direction.y));
    if (high == 0) return 0;

    // Past π/8, measure from the diagonal: tan(a - π/4) = (tan a - 1) / (tan a + 1).
    double diagonal = low > TAN_PI_8 * high;
    double x = (low - diagonal * high) / (high + diagonal * low);
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double angle = diagonal * (PI / 4) + ARCTANGENT_SERIES(x, x2, x4, x8);
    if (fabs(direction.y) > fabs(direction.x)) angle = PI / 2 - angle;
    return copysign(direction.x < 0 ? PI - angle : angle, direction.y);
}
