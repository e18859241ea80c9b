// A k-d tree that grows. The bounds of the space are the root's cell. A cell holds a few states; when it is
// full, it is cut in half across its longest side. Cutting at the middle, and not at the median, keeps the
// tree shallow in whatever order the states arrive.
//
// The space's distance need not be Euclidean, or even symmetric. We rely only on each axis's weight: a state
// that is d away along an axis is at least weight × d away. The states in a cell go to the space as one
// batch.
#include "engine/planner/sampling/nearest.h"

enum { BATCH_SIZE = 16, WORK_PER_STATE = 16 };

// A cell whose longest side is this small is not cut again. Its states are as good as equal, so one more is
// dropped.
#define MIN_SIDE 1e-9

struct KdCell {
    KdCell *halves[2]; // the lower and the upper; NULL in a leaf
    int axis;          // that it is cut across
    double low, high;  // its range along that axis

    // Of a leaf.
    int count;
    int ids[BATCH_SIZE];
    double states[]; // `dimension` values for each
};

static KdCell *leaf_create(PlannerContext *context) {
    KdCell *leaf = context_alloc(
        context, 1, sizeof *leaf + (size_t)(BATCH_SIZE * context->space.dimension) * sizeof(double));
    if (leaf) *leaf = (KdCell){.count = 0};
    return leaf;
}

static void leaf_add(KdCell *leaf, int dimension, const double *values, int id) {
    memcpy(&leaf->states[leaf->count * dimension], values, (size_t)dimension * sizeof *values);
    leaf->ids[leaf->count++] = id;
}

// An angle may be given outside its bounds.
static double coordinate(const StateSpace *space, const double *values, int axis) {
    const Axis *bounds = &space->axes[axis];
    double value = values[axis], period = bounds->high - bounds->low;
    if (!bounds->wraps || (value >= bounds->low && value <= bounds->high)) return value;
    return value - period * floor((value - bounds->low) / period);
}

static double middle_of(const KdCell *cell) {
    return (cell->low + cell->high) / 2;
}

// 0 for the lower half, and 1 for the upper.
static int half_of(const StateSpace *space, const KdCell *cell, const double *values) {
    return coordinate(space, values, cell->axis) > middle_of(cell);
}

// Cuts a full leaf, whose range along each axis is in `box`. False if it is too small, or the arena is full.
static bool split(PlannerContext *context, KdCell *cell, const Axis *box) {
    const StateSpace *space = &context->space;
    double longest = 0;
    for (int axis = 0; axis < space->dimension; axis++) {
        double side = box[axis].weight * (box[axis].high - box[axis].low);
        if (side > longest) longest = side, cell->axis = axis;
    }
    if (longest < MIN_SIDE) return false;
    KdCell *lower = leaf_create(context), *upper = leaf_create(context);
    if (!lower || !upper) return false;

    cell->low = box[cell->axis].low;
    cell->high = box[cell->axis].high;
    cell->halves[0] = lower;
    cell->halves[1] = upper;
    for (int i = 0; i < cell->count; i++) {
        const double *values = &cell->states[i * space->dimension];
        leaf_add(cell->halves[half_of(space, cell, values)], space->dimension, values, cell->ids[i]);
    }
    return true;
}

void nearest_add(NearestIndex *index, PlannerContext *context, const State *state, int id) {
    const StateSpace *space = &context->space;
    if (!index->root) index->root = leaf_create(context);
    KdCell *cell = index->root;
    if (!cell) return;

    Axis box[STATE_MAX_DIMENSION];
    memcpy(box, space->axes, (size_t)space->dimension * sizeof *box);
    while (cell->count == BATCH_SIZE) { // a cell that has been cut stays full
        if (!cell->halves[0] && !split(context, cell, box)) return;
        int half = half_of(space, cell, state->values);
        *(half ? &box[cell->axis].low : &box[cell->axis].high) = middle_of(cell);
        cell = cell->halves[half];
    }
    leaf_add(cell, space->dimension, state->values, id);
}

typedef struct Search {
    PlannerContext *context;
    Direction direction;
    const State *state;
    int best_id;
    double best_distance;
} Search;

static void search_leaf(Search *search, const KdCell *leaf) {
    const StateSpace *space = &search->context->space;
    double lengths[BATCH_SIZE];
    space->kind->distances(space, leaf->states, leaf->count, search->direction, search->state,
                           search->best_distance, lengths);
    for (int i = 0; i < leaf->count; i++) {
        if (lengths[i] < search->best_distance)
            search->best_distance = lengths[i], search->best_id = leaf->ids[i];
    }
    context_must_stop(search->context, (int64_t)leaf->count * WORK_PER_STATE);
}

// No state in this half of the cell is nearer than the result. The searched state lies outside that half.
static double distance_to_half(const Search *search, const KdCell *cell, int half) {
    const StateSpace *space = &search->context->space;
    const Axis *axis = &space->axes[cell->axis];
    double value = coordinate(space, search->state->values, cell->axis);
    double gap = fabs(value - middle_of(cell));
    // Along an angle, the far side of the half may be nearer the other way round.
    if (axis->wraps)
        gap = min_of(gap, axis->high - axis->low - fabs(value - (half ? cell->high : cell->low)));
    return axis->weight * gap;
}

static void search_cell(Search *search, const KdCell *cell) {
    if (!cell->halves[0]) {
        search_leaf(search, cell);
        return;
    }
    int near = half_of(&search->context->space, cell, search->state->values);
    search_cell(search, cell->halves[near]);
    bool gives_up = search->best_id != NO_NODE && context_is_interrupted(search->context);
    if (!gives_up && distance_to_half(search, cell, !near) < search->best_distance)
        search_cell(search, cell->halves[!near]);
}

int nearest_find(const NearestIndex *index, PlannerContext *context, Direction direction,
                 const State *state) {
    Search search = {context, direction, state, NO_NODE, INFINITY};
    search_cell(&search, index->root);
    return search.best_id;
}
