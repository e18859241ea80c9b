// Where motions are straight lines, the set is an ellipsoid, and we draw from that directly. Two things make
// it harder:
//
// - A joint without limits can reach the goal either way round. Each choice of ways has an ellipsoid of its
//   own, and they may overlap. A state is kept only if it was drawn from the one that its shortest motions
//   belong to, so no state is likelier than another.
// - A car's motion is longer than the straight line, so its set lies within the ellipse in (x, y). We draw
//   from that ellipse, with any heading, and keep the state only if it is in the set.
#include "engine/planner/sampling/informed_set.h"

enum { MAX_TRIES = 32, WORK_PER_AXIS = 8 };

// The first axes, along which the ellipsoids lie. Each has a weight of 1.
static int straight_axes(const StateSpace *space) {
    return space_has(space, ROBOT_ON_WHEELS) ? 2 : space->dimension;
}

static double short_way(const Axis *axis, double from, double to) {
    return axis->wraps ? angle_wrap(to - from) : to - from;
}

// The step from the start to the goal along one axis.
static double focal_step(const InformedSet *set, const StateSpace *space, int axis, bool is_long_way) {
    double step =
        short_way(&space->axes[axis], set->problem->start.values[axis], set->problem->goal.values[axis]);
    return is_long_way ? step - copysign(2 * PI, step) : step;
}

static double minor_radius(double cost, double squared_focal_distance) {
    return sqrt(max_of(cost * cost - squared_focal_distance, 0)) / 2;
}

static double unit_ball_volume(int dimension) {
    double volume = dimension % 2 ? 2 : 1;
    for (int d = dimension; d > 1; d -= 2) volume *= 2 * PI / d;
    return volume;
}

static double total_volume(const InformedSet *set) {
    return set->count ? set->ellipsoids[set->count - 1].volume_so_far : 0;
}

// Lists an ellipsoid, and each that also goes the long way round along later axes, from `first_axis` on.
// False if there are too many.
static bool list_ellipsoids(InformedSet *set, const StateSpace *space, uint32_t long_ways, int first_axis,
                            double squared_focal_distance) {
    if (squared_focal_distance >= set->cost * set->cost) return true;
    if (set->count == MAX_ELLIPSOIDS) return false;
    int axes = straight_axes(space);
    double volume = unit_ball_volume(axes) * set->cost / 2,
           minor = minor_radius(set->cost, squared_focal_distance);
    for (int i = 1; i < axes; i++) volume *= minor;
    Ellipsoid ellipsoid = {long_ways, total_volume(set) + volume};
    set->ellipsoids[set->count++] = ellipsoid;

    for (int i = first_axis; i < axes; i++) {
        if (!space->axes[i].wraps) continue;
        double shorter = focal_step(set, space, i, false), longer = focal_step(set, space, i, true);
        if (!list_ellipsoids(set, space, long_ways | 1U << i, i + 1,
                             squared_focal_distance + longer * longer - shorter * shorter))
            return false;
    }
    return true;
}

void informed_set_shrink(InformedSet *set, PlannerContext *context, double cost) {
    const StateSpace *space = &context->space;
    double squared_focal_distance = 0, space_volume = 1;
    for (int i = 0; i < straight_axes(space); i++) {
        double step = focal_step(set, space, i, false);
        squared_focal_distance += step * step;
        space_volume *= space->axes[i].high - space->axes[i].low;
    }
    set->cost = cost;
    set->count = 0;
    bool has_all = list_ellipsoids(set, space, 0, 0, squared_focal_distance);
    context_must_stop(context, (int64_t)set->count * space->dimension * WORK_PER_AXIS);
    if (!has_all || total_volume(set) >= space_volume) set->count = 0;
}

// Uniform in the unit ball. The usual way needs logarithms, whose last bits differ between systems. Instead,
// each pair of axes gets a random direction, and a share of the squared length: random cuts divide [0, 1]
// into those shares. That is uniform on a sphere. The radius is the greatest of `dimension` random numbers.
static void draw_from_ball(Random *random, int dimension, double point[STATE_MAX_DIMENSION]) {
    int pairs = (dimension + 1) / 2;
    double cuts[STATE_MAX_DIMENSION / 2 + 1] = {0};
    for (int i = 1; i < pairs; i++) {
        double cut = random_between(random, 0, 1);
        int place = i;
        for (; cuts[place - 1] > cut; place--) cuts[place] = cuts[place - 1];
        cuts[place] = cut;
    }
    cuts[pairs] = 1;
    for (int i = 0, axis = 0; i < pairs; i++) {
        Vec pair = vec_scale(angle_direction(random_between(random, -PI, PI)), sqrt(cuts[i + 1] - cuts[i]));
        point[axis++] = pair.x;
        point[axis++] = pair.y;
    }
    double squared = 0, radius = 0;
    for (int i = 0; i < dimension; i++) {
        squared += point[i] * point[i];
        radius = max_of(radius, random_between(random, 0, 1));
    }
    for (int i = 0; squared > 0 && i < dimension; i++) point[i] *= radius / sqrt(squared);
}

// A larger one is likelier.
static const Ellipsoid *draw_ellipsoid(const InformedSet *set, Random *random) {
    double volume = random_between(random, 0, total_volume(set));
    int i = 0;
    while (i < set->count - 1 && set->ellipsoids[i].volume_so_far < volume) i++;
    return &set->ellipsoids[i];
}

// Replaces the state's straight axes. False if the state is out of bounds, or belongs to another ellipsoid.
static bool draw_from_ellipsoids(const InformedSet *set, PlannerContext *context, State *state) {
    const StateSpace *space = &context->space;
    uint32_t long_ways = draw_ellipsoid(set, &context->random)->long_ways;
    int axes = straight_axes(space);
    double ball[STATE_MAX_DIMENSION] = {0}, steps[STATE_MAX_DIMENSION], squared = 0, along = 0;
    draw_from_ball(&context->random, axes, ball);
    for (int i = 0; i < axes; i++) {
        steps[i] = focal_step(set, space, i, long_ways >> i & 1);
        squared += steps[i] * steps[i];
        along += steps[i] * ball[i];
    }

    // The ball is scaled to the minor radius, and then stretched along the line through the foci.
    double minor = minor_radius(set->cost, squared);
    double stretch = squared > 0 ? (set->cost / 2 - minor) * along / squared : 0;
    for (int i = 0; i < axes; i++) {
        const Axis *axis = &space->axes[i];
        double from_start = steps[i] / 2 + minor * ball[i] + stretch * steps[i];
        double value = set->problem->start.values[i] + from_start;
        if (axis->wraps ? fabs(from_start) > PI || fabs(steps[i] - from_start) > PI
                        : value < axis->low || value > axis->high)
            return false;
        state->values[i] = axis->wraps ? angle_wrap(value) : value;
    }
    return true;
}

static bool contains(const InformedSet *set, const StateSpace *space, const State *state) {
    double before, after;
    space->kind->distances(space, state->values, 1, FROM_THE_STATE, &set->problem->start, set->cost, &before);
    if (before >= set->cost) return false;
    space->kind->distances(space, state->values, 1, TO_THE_STATE, &set->problem->goal, set->cost - before,
                           &after);
    return before + after < set->cost;
}

bool informed_set_draw(const InformedSet *set, PlannerContext *context, State *state) {
    const StateSpace *space = &context->space;
    for (int i = 0; i < MAX_TRIES; i++) {
        context_must_stop(context, (int64_t)space->dimension * WORK_PER_AXIS);
        *state = space_sample(space, &context->random);
        if ((set->count == 0 || draw_from_ellipsoids(set, context, state)) && contains(set, space, state))
            return true;
    }
    return false;
}
