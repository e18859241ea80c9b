// Searches the k-d tree. It measures eight axes of a box at a time, and eight states of a bucket.
#include "engine/planner/sampling/nearest_kernel.h"

#include "engine/support/simd.h"

enum { VECTORS_PER_BUCKET = BUCKET_SIZE / FLOAT_LANES, WORK_PER_AXIS = 8, WORK_PER_CURVE = 16 };

SIMD_INLINE Floats load(const float *values) {
    Floats vector;
    memcpy(&vector, values, sizeof vector);
    return vector;
}

// Joins the squared gaps along two axes. The result is the squared distance, or else a lower bound on it.
SIMD_INLINE Floats join(bool is_straight, Floats a, Floats b) {
    return is_straight ? a + b : floats_max(a, b);
}

SIMD_INLINE float squared_limit(const NearestSearch *search, bool is_straight) {
    return (float)(is_straight ? search->limit : search->limit * search->limit);
}

// Squared. No state in the cell is nearer than this.
SIMD_INLINE float distance_to_cell(const NearestSearch *search, bool is_straight, const KdCell *cell) {
    if (!cell) return INFINITY;
    Floats zero = {0}, sum = zero;
    const Extent *box = cell->box;
    for (int axis = 0; axis < search->axis_count; axis += AXES_PER_GROUP, box++) {
        Floats at = load(&search->point.at[axis]), below = load(box->low) - at, above = at - load(box->high);
        // Along an angle, the far side of the box may be nearer the other way round.
        Floats other_way = load(&search->period.at[axis]) + floats_min(below, above);
        Floats gap = floats_max(floats_min(floats_max(below, above), other_way), zero);
        sum = join(is_straight, sum, gap * gap);
    }
    sum = join(is_straight, sum, __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3));
    sum = join(is_straight, sum, __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5));
    return join(is_straight, sum, __builtin_shufflevector(sum, sum, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

// Sorting is the slow part, so it is put off until there are too many states to keep them all.
SIMD_INLINE void offer(NearestSearch *search, Neighbour neighbour) {
    if (!(neighbour.distance < search->limit)) return;
    if (search->count == search->k) {
        insert_sorted(search->found, search->k - 1, neighbour);
    } else {
        search->found[search->count++] = neighbour;
        if (search->count < search->k) return;
        sort_neighbours(search->found, search->k);
    }
    search->limit = search->found[search->k - 1].distance;
}

SIMD_INLINE void scan(NearestSearch *search, bool is_straight, const KdCell *leaf) {
    const Bucket *bucket = leaf->bucket;
    Floats sums[VECTORS_PER_BUCKET] = {0};
    for (int axis = 0; axis < search->axis_count; axis++) {
        float at = search->point.at[axis], period = search->period.at[axis];
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS_PER_BUCKET; v++) {
            Floats gap = (Floats)((Ints)(load(&bucket->points[axis][v * FLOAT_LANES]) - at) & INT32_MAX);
            gap = floats_min(gap, period - gap);
            sums[v] = join(is_straight, sums[v], gap * gap);
        }
    }

    // Bit i is set if state i may be near enough.
    uint64_t near = 0;
    float limit = squared_limit(search, is_straight), squares[BUCKET_SIZE];
#pragma GCC unroll 8
    for (int v = 0; v < VECTORS_PER_BUCKET; v++) {
        near |= (uint64_t)ints_mask_bits(sums[v] < limit) << (v * FLOAT_LANES);
        memcpy(&squares[v * FLOAT_LANES], &sums[v], sizeof sums[v]);
    }
    near &= UINT64_MAX >> (BUCKET_SIZE - leaf->count);

    const StateSpace *space = &search->context->space;
    int64_t work = (int64_t)search->axis_count * WORK_PER_AXIS;
    if (is_straight && search->count + BUCKET_SIZE < search->k) { // there is room for them all
        Neighbour *next = &search->found[search->count];
        for (; near; near &= near - 1, work++) {
            int i = __builtin_ctzll(near);
            *next++ = (Neighbour){bucket->ids[i], squares[i]};
        }
        search->count = (int)(next - search->found);
    }
    for (; near; near &= near - 1) {
        int i = __builtin_ctzll(near);
        double distance = squares[i];
        if (!is_straight) {
            if (distance > search->limit * search->limit) continue;
            space->kind->distances(space, &bucket->states[i * space->dimension], 1, search->direction,
                                   search->state, search->limit, &distance);
            work += WORK_PER_CURVE;
        }
        offer(search, (Neighbour){bucket->ids[i], distance});
        work += search->count == search->k ? 1 + search->k / 8 : 1;
    }
    context_must_stop(search->context, work);
}

// After this many buckets, a rough search looks only where it could find a much nearer state. In the plane,
// few searches need so many.
enum { EXACT_SCANS = 3 };

// Depth first, and the nearer half of each cell first.
SIMD_INLINE void search_tree(NearestSearch *search, bool is_straight, const KdCell *cell) {
    struct {
        const KdCell *cell;
        float distance;
    } waiting[KD_MAX_DEPTH];
    int count = 0, scans = 0;
    float share = 1; // of the squared limit, that a cell must be nearer than
    for (;;) {
        if (cell->bucket) {
            scan(search, is_straight, cell);
            if (search->is_rough && ++scans == EXACT_SCANS) share = 1.0F / (ROUGH_FACTOR * ROUGH_FACTOR);
            if (search->count > 0 && context_is_interrupted(search->context)) return;
        } else {
            float lower = distance_to_cell(search, is_straight, cell->halves[0]),
                  upper = distance_to_cell(search, is_straight, cell->halves[1]);
            int near = upper < lower;
            float limit = share * squared_limit(search, is_straight);
            waiting[count].cell = cell->halves[!near];
            waiting[count].distance = lower > upper ? lower : upper;
            count += waiting[count].distance < limit;
            cell = cell->halves[near];
            if ((upper < lower ? upper : lower) < limit) continue;
        }
        do {
            if (count-- == 0) return;
        } while (waiting[count].distance >= share * squared_limit(search, is_straight));
        cell = waiting[count].cell;
    }
}

// The compiler makes one copy of the search for each kind of distance.
void KERNEL_DEFINE(nearest_search)(NearestSearch *search, const KdCell *root) {
    if (search->is_straight) {
        search_tree(search, true, root);
    } else {
        search_tree(search, false, root);
    }
}
