#include "engine/game/game.h"

#define MAX_SEGMENT_SIZE 1e6

static bool segment_is_drivable(Segment segment, int number, double turning_radius,
                                RuleViolation *violation) {
    if (segment.turn != 0 && turning_radius > 0)
        return report_violation(violation, "segments", "segment %d: this vehicle cannot turn in place",
                                number);
    if (!(fabs(segment.length) <= MAX_SEGMENT_SIZE &&
          fabs(segment_heading_change(segment)) <= MAX_SEGMENT_SIZE)) {
        return report_violation(violation, "segments",
                                "segment %d must be at most %g m long, and turn at most as many radians",
                                number, MAX_SEGMENT_SIZE);
    }
    if (fabs(segment.curvature) * turning_radius <= 1 + 1e-9) return true;
    return report_violation(violation, "segments",
                            "segment %d turns with a radius of %g m, and the vehicle needs %g m", number,
                            1 / fabs(segment.curvature), turning_radius);
}

bool order_is_drivable(const Order *order, double turning_radius, int max_segments,
                       RuleViolation *violation) {
    if (order->step_count != 0)
        return report_violation(violation, "steps", "a vehicle drives segments, not steps");
    if (order->path.count < 0 || order->path.count > max_segments) {
        return report_violation(violation, "segments", "an order holds up to %d segments, not %d",
                                max_segments, order->path.count);
    }
    for (int i = 0; i < order->path.count; i++) {
        if (!segment_is_drivable(order->path.segments[i], i, turning_radius, violation)) return false;
    }
    return true;
}
