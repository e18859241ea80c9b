// The quick phase of checking an arc. It looks up the distance field at the centre of each of the footprint's
// discs, at eight evenly spaced poses on the arc:
//
//   - If an inner disc overlaps an obstacle at some pose, the arc is surely blocked.
//   - If all outer discs are clear, with a margin for the motion between the poses, it is surely free.
//   - Otherwise, the result is a bounding box of the discs that are not clear, for the exact test.
//
// Lengths here are in spacings of the distance field, unless they are named as metres or units.
#include "engine/world/arc_kernels.h"

#include "engine/support/simd.h"

// Eight poses, one in each lane.
typedef struct Poses {
    Floats x, y, cosine, sine;
} Poses;

// After driving a length l and turning by an angle a, the pose has moved
//   l·(sin a)/a ahead, and l·(1 - cos a)/a to the left.
// The Taylor series used here are accurate to 2e-4 up to a quarter circle.
SIMD_INLINE Poses poses_along(const Arc *arc, float scale) {
    Floats fraction = (floats_lane_numbers() + 0.5F) * (1.0F / FILTER_SAMPLES);
    Floats a = fraction * (float)arc->turn, a2 = a * a, a4 = a2 * a2;
    Floats ahead = (1 - a2 * (1.0F / 6)) + a4 * (1.0F / 120 - a2 * (1.0F / 5040));
    Floats aside = a * ((0.5F - a2 * (1.0F / 24)) + a4 * (1.0F / 720 - a2 * (1.0F / 40320)));
    Floats cosine = 1 - a * aside, sine = a * ahead, length = fraction * ((float)arc->length * scale);

    float facing_x = (float)arc->facing.x, facing_y = (float)arc->facing.y;
    return (Poses){(float)arc->position.x * scale + length * (ahead * facing_x - aside * facing_y),
                   (float)arc->position.y * scale + length * (ahead * facing_y + aside * facing_x),
                   cosine * facing_x - sine * facing_y, cosine * facing_y + sine * facing_x};
}

SIMD_INLINE Floats units_at(const DistanceField *field, Floats x, Floats y) {
    Ints column = ints_from(floats_clamp(x + 0.5F, 0, (float)(field->columns - 1)));
    Ints row = ints_from(floats_clamp(y + 0.5F, 0, (float)(field->rows - 1)));
    return __builtin_convertvector(ints_gather_bytes(field->units, row * field->stride + column), Floats);
}

// Lanes 0 to 3 of the result are the smallest lane of a, b, c and d.
SIMD_INLINE Floats min_of_each(Floats a, Floats b, Floats c, Floats d) {
    Floats ab = floats_min(__builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13),
                           __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15));
    Floats cd = floats_min(__builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13),
                           __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15));
    Floats all = floats_min(__builtin_shufflevector(ab, cd, 0, 1, 8, 9, 4, 5, 12, 13),
                            __builtin_shufflevector(ab, cd, 2, 3, 10, 11, 6, 7, 14, 15));
    return floats_min(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
}

void KERNEL_DEFINE(arc_filter)(const CollisionChecker *checker, const Footprint *footprint, const Arc *arc,
                               FilterResult *result) {
    const DistanceField *field = &checker->map->distance_field;
    float scale = (float)(1 / field->spacing), error = (float)DISTANCE_FIELD_ERROR;
    Poses poses = poses_along(arc, scale);

    // Every pose on the arc is at most half a sample interval from a sample. Over that interval, no disc's
    // centre moves more than `drift` metres. So discs that are larger by `drift` cover the whole motion.
    float farthest = footprint->farthest_centre * (float)arc->turn, length = (float)arc->length;
    float drift = sqrtf(length * length + farthest * farthest) * (0.5F / FILTER_SAMPLES);
    float radius = (footprint->outer_radius + drift) * scale + 0.01F;
    float clear_units = checker->skips_free_filter ? INFINITY : (radius + error) * DISTANCE_UNITS_PER_SPACING;

    Ints blocked = {0};
    // The right and top of the bounding box are negated, so that all four sides are minima.
    Floats left = floats_broadcast(1e30F), bottom = left, minus_right = left, minus_top = left;
    for (int disc = 0; disc < footprint->disc_count; disc++) {
        float centre = footprint->centres[disc] * scale;
        Floats x = poses.x + centre * poses.cosine, y = poses.y + centre * poses.sine;
        Floats units = units_at(field, x, y);
        blocked |= units < footprint->blocked_below[disc];

        // A huge offset keeps a clear disc out of the minima, with no branch.
        Floats offset_if_clear = (Floats)((units >= clear_units) & (Ints)floats_broadcast(1e30F));
        left = floats_min(left, offset_if_clear + x);
        minus_right = floats_min(minus_right, offset_if_clear - x);
        bottom = floats_min(bottom, offset_if_clear + y);
        minus_top = floats_min(minus_top, offset_if_clear - y);
    }

    Floats bounds = (min_of_each(left, bottom, minus_right, minus_top) - radius) * (float)field->spacing;
    result->surely_blocked = ints_mask_bits(blocked) && !checker->skips_blocked_filter;
    result->is_uncertain = bounds[0] < 1e20F;
    result->bounds = (Bounds){{bounds[0], bounds[1]}, {-bounds[2], -bounds[3]}};
}
