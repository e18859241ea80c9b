// A k-d tree that grows. The bounds of the space are the root's cell. A cell holds a bucket of states; when
// that is full, the cell is cut in half across the axis along which they spread most. Cutting at the cell's
// middle, and not at the median, keeps the tree shallow in whatever order the states arrive.
//
// The space's distance need not be Euclidean, or even symmetric. We rely only on each axis's weight: a state
// that is d away along an axis is at least weight × d away.
#include "engine/planner/sampling/nearest_kernel.h"

// Copying this is several times as fast as the instruction that GCC clears a struct with.
static const KdPoint ORIGIN;

// Axes at the end that have no weight, such as the heading of a disc, are left out.
static int axis_count(const StateSpace *space) {
    int count = space->dimension;
    while (count > 1 && space->axes[count - 1].weight == 0) count--;
    return count;
}

static float axis_length(const Axis *axis) {
    return (float)(axis->weight * (axis->high - axis->low));
}

// An angle may be given outside its bounds.
static void set_point(KdPoint *point, const StateSpace *space, const State *state) {
    *point = ORIGIN;
    for (int i = 0; i < space->dimension; i++) {
        const Axis *axis = &space->axes[i];
        double value = state->values[i] - axis->low, period = axis->high - axis->low;
        if (axis->wraps && (value < 0 || value > period)) value -= period * floor(value / period);
        point->at[i] = (float)(axis->weight * value);
    }
}

static float *box_low(KdCell *cell, int axis) {
    return &cell->box[axis / AXES_PER_GROUP].low[axis % AXES_PER_GROUP];
}

static float *box_high(KdCell *cell, int axis) {
    return &cell->box[axis / AXES_PER_GROUP].high[axis % AXES_PER_GROUP];
}

static void box_include(KdCell *restrict cell, int axes, const KdPoint *restrict point) {
    for (int group = 0; group * AXES_PER_GROUP < axes; group++) {
        Extent *box = &cell->box[group];
        for (int i = 0; i < AXES_PER_GROUP; i++) {
            float at = point->at[group * AXES_PER_GROUP + i];
            box->low[i] = at < box->low[i] ? at : box->low[i];
            box->high[i] = at > box->high[i] ? at : box->high[i];
        }
    }
}

static Bucket *bucket_create(PlannerContext *context, int axes) {
    size_t bytes = sizeof(Bucket) + (size_t)axes * sizeof(float[BUCKET_SIZE]);
    Bucket *bucket = context_alloc(context, 1, bytes);
    if (!bucket) return NULL;
    memset(bucket, 0, bytes);
    if (distances_are_straight(&context->space)) return bucket;
    bucket->states = CONTEXT_ALLOC(context, double, BUCKET_SIZE * context->space.dimension);
    return bucket->states ? bucket : NULL;
}

// NULL if the bucket is, or if the arena is full.
static KdCell *leaf_create(PlannerContext *context, int axes, Bucket *bucket) {
    int groups = (axes + AXES_PER_GROUP - 1) / AXES_PER_GROUP;
    KdCell *leaf = bucket ? context_alloc(context, 1, sizeof *leaf + (size_t)groups * sizeof(Extent)) : NULL;
    if (!leaf) return NULL;
    *leaf = (KdCell){.bucket = bucket};
    for (int axis = 0; axis < groups * AXES_PER_GROUP; axis++)
        *box_low(leaf, axis) = INFINITY, *box_high(leaf, axis) = -INFINITY;
    return leaf;
}

static void leaf_add(KdCell *leaf, const StateSpace *space, int axes, const KdPoint *point,
                     const double *values, int id) {
    Bucket *bucket = leaf->bucket;
    int place = leaf->count++;
    bucket->ids[place] = id;
    for (int axis = 0; axis < axes; axis++) bucket->points[axis][place] = point->at[axis];
    if (bucket->states)
        memmove(&bucket->states[place * space->dimension], values, (size_t)space->dimension * sizeof *values);
    box_include(leaf, axes, point);
}

// The part of the space that a cell stands for.
typedef struct Region {
    KdPoint low, high;
} Region;

static float middle_of(const Region *region, int axis) {
    return (region->low.at[axis] + region->high.at[axis]) / 2;
}

// Cuts a full leaf. False if its box is a single point, or the arena is full.
static bool split(PlannerContext *context, int axes, KdCell *cell, const Region *region) {
    float widest = 0;
    for (int axis = 0; axis < axes; axis++) {
        float spread = *box_high(cell, axis) - *box_low(cell, axis);
        if (spread > widest) widest = spread, cell->axis = axis;
    }
    if (widest == 0) return false;

    Bucket *bucket = cell->bucket;
    float middle = middle_of(region, cell->axis);
    int upper_count = 0;
    for (int i = 0; i < BUCKET_SIZE; i++) upper_count += bucket->points[cell->axis][i] > middle;
    bool has_lower = upper_count<BUCKET_SIZE, has_upper = upper_count> 0;

    // The first half that has any states takes over the bucket.
    KdCell *halves[2] = {NULL, NULL};
    if (has_lower) halves[0] = leaf_create(context, axes, bucket);
    if (has_upper) halves[1] = leaf_create(context, axes, has_lower ? bucket_create(context, axes) : bucket);
    if ((has_lower && !halves[0]) || (has_upper && !halves[1])) return false;

    KdPoint point = {0};
    for (int i = 0; i < BUCKET_SIZE; i++) {
        for (int axis = 0; axis < axes; axis++) point.at[axis] = bucket->points[axis][i];
        const double *values = bucket->states ? &bucket->states[i * context->space.dimension] : NULL;
        leaf_add(halves[point.at[cell->axis] > middle], &context->space, axes, &point, values,
                 bucket->ids[i]);
    }
    memcpy(cell->halves, halves, sizeof halves);
    cell->bucket = NULL;
    return true;
}

void nearest_add(NearestIndex *index, PlannerContext *context, const State *state, int id) {
    const StateSpace *space = &context->space;
    int axes = axis_count(space);
    KdPoint point;
    set_point(&point, space, state);
    Region region;
    for (int axis = 0; axis < axes; axis++)
        region.low.at[axis] = 0, region.high.at[axis] = axis_length(&space->axes[axis]);

    KdCell **place = &index->root;
    for (int depth = 0; depth < KD_MAX_DEPTH; depth++) {
        if (!*place) *place = leaf_create(context, axes, bucket_create(context, axes));
        KdCell *cell = *place;
        if (!cell) return;
        if (cell->count < BUCKET_SIZE) { // a cell that has been cut stays full
            leaf_add(cell, space, axes, &point, state->values, id);
            return;
        }
        box_include(cell, axes, &point);
        if (cell->bucket && (depth + 1 == KD_MAX_DEPTH || !split(context, axes, cell, &region))) return;
        float middle = middle_of(&region, cell->axis);
        int half = point.at[cell->axis] > middle;
        (half ? &region.low : &region.high)->at[cell->axis] = middle;
        place = &cell->halves[half];
    }
}

void nearest_search_begin(NearestSearch *search, PlannerContext *context, Direction direction,
                          const State *state, int k, double radius, Neighbour *found) {
    const StateSpace *space = &context->space;
    search->context = context;
    search->direction = direction;
    search->state = state;
    search->axis_count = axis_count(space);
    search->is_straight = distances_are_straight(space);
    search->is_rough = false;
    search->found = found;
    search->count = 0;
    search->k = k;
    search->limit = search->is_straight ? radius * radius : radius;
    set_point(&search->point, space, state);
    search->period = ORIGIN;
    for (int i = 0; i < search->axis_count; i++)
        search->period.at[i] = space->axes[i].wraps ? axis_length(&space->axes[i]) : INFINITY;
}

int nearest_find_within(const NearestIndex *index, PlannerContext *context, Direction direction,
                        const State *state, int k, double radius, Neighbour *found) {
    if (!index->root || k < 1) return 0;
    NearestSearch search;
    nearest_search_begin(&search, context, direction, state, k, radius, found);
    KERNEL(nearest_search)(&search, index->root);
    for (int i = 0; search.is_straight && i < search.count; i++) found[i].distance = sqrt(found[i].distance);
    return search.count;
}

int nearest_find_k(const NearestIndex *index, PlannerContext *context, Direction direction,
                   const State *state, int k, double radius, Neighbour *found) {
    int count = nearest_find_within(index, context, direction, state, k, radius, found);
    sort_neighbours(found, count);
    return count;
}

int nearest_find(const NearestIndex *index, PlannerContext *context, Direction direction,
                 const State *state) {
    Neighbour nearest = {NO_NODE, INFINITY};
    NearestSearch search;
    nearest_search_begin(&search, context, direction, state, 1, INFINITY, &nearest);
    search.is_rough = true;
    if (index->root) KERNEL(nearest_search)(&search, index->root);
    return nearest.id;
}
