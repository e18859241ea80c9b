// Distances here are in spacings of the lattice, and single precision is plenty.
#include "engine/world/distance_field_kernel.h"

#include "engine/support/simd.h"

static int first_in_range(double coordinate) {
    return (int)max_of(coordinate - DISTANCE_FIELD_RANGE + 1, 0);
}

static int last_in_range(double coordinate, int count) {
    return (int)clamp(coordinate + DISTANCE_FIELD_RANGE, -1, count - 1);
}

static void stamp_edge(DistanceField *clearance, Vec from, Vec to) {
    int first_row = first_in_range(min_of(from.y, to.y)),
        last_row = last_in_range(max_of(from.y, to.y), clearance->rows);
    int first_column = first_in_range(min_of(from.x, to.x)),
        last_column = last_in_range(max_of(from.x, to.x), clearance->columns);
    float along_x = (float)(to.x - from.x), along_y = (float)(to.y - from.y);
    float per_square = 1 / (along_x * along_x + along_y * along_y + 1e-12F);
    ptrdiff_t stride = clearance->stride;

    for (int column = first_column; column <= last_column; column += FLOAT_LANES) {
        Floats x = floats_counting() + (float)(column - from.x),
               y = floats_broadcast((float)(first_row - from.y));
        int8_t *steps = &clearance->steps[first_row * stride + column];
        for (int row = first_row; row <= last_row; row++, y += 1, steps += stride) {
            Floats nearest = floats_clamp(x * (along_x * per_square) + y * (along_y * per_square), 0, 1);
            Floats off_x = x - nearest * along_x, off_y = y - nearest * along_y;
            Floats distance = floats_min(floats_sqrt(off_x * off_x + off_y * off_y),
                                         floats_broadcast(DISTANCE_FIELD_RANGE));
            bytes_limit(steps, ints_from(distance * (float)DISTANCE_UNITS_PER_SPACING));
        }
    }
}

void KERNEL_DEFINE(clearance_stamp)(DistanceField *clearance, const Edge *edges, int count) {
    double scale = 1 / clearance->spacing;
    for (int i = 0; i < count; i++)
        stamp_edge(clearance, vec_scale(edges[i].from, scale), vec_scale(edges[i].to, scale));
}

typedef struct Poses {
    Floats x, y, cosine, sine;
} Poses;

// After turning by a, a pose is length·(sin a, 1 - cos a)/a from where it began. The series are good to
// 2e-4 up to a quarter circle.
SIMD_INLINE Poses poses_along(const Stretch *stretch, float scale) {
    Floats fraction = (floats_counting() + 0.5F) * (1.0F / PROBES);
    Floats a = fraction * (float)stretch->turn, a2 = a * a, a4 = a2 * a2;
    Floats ahead = (1 - a2 * (1.0F / 6)) + a4 * (1.0F / 120 - a2 * (1.0F / 5040));
    Floats aside = a * ((0.5F - a2 * (1.0F / 24)) + a4 * (1.0F / 720 - a2 * (1.0F / 40320)));
    Floats cosine = 1 - a * aside, sine = a * ahead, length = fraction * ((float)stretch->length * scale);

    float facing_x = (float)stretch->facing.x, facing_y = (float)stretch->facing.y;
    return (Poses){(float)stretch->position.x * scale + length * (ahead * facing_x - aside * facing_y),
                   (float)stretch->position.y * scale + length * (ahead * facing_y + aside * facing_x),
                   cosine * facing_x - sine * facing_y, cosine * facing_y + sine * facing_x};
}

SIMD_INLINE Floats steps_at(const DistanceField *clearance, Floats x, Floats y) {
    Ints column = ints_from(floats_clamp(x + 0.5F, 0, (float)(clearance->columns - 1)));
    Ints row = ints_from(floats_clamp(y + 0.5F, 0, (float)(clearance->rows - 1)));
    return __builtin_convertvector(ints_gather_bytes(clearance->steps, row * clearance->stride + column),
                                   Floats);
}

// The least of each vector's lanes.
SIMD_INLINE Floats least_of_each(Floats a, Floats b, Floats c, Floats d) {
    Floats ab = floats_min(__builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13),
                           __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15));
    Floats cd = floats_min(__builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13),
                           __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15));
    Floats all = floats_min(__builtin_shufflevector(ab, cd, 0, 1, 8, 9, 4, 5, 12, 13),
                            __builtin_shufflevector(ab, cd, 2, 3, 10, 11, 6, 7, 14, 15));
    return floats_min(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
}

void KERNEL_DEFINE(clearance_probe)(const CollisionChecker *checker, const Footprint *footprint,
                                    const Stretch *stretch, Probing *probing) {
    const DistanceField *clearance = &checker->map->distance_field;
    float scale = (float)(1 / clearance->spacing), error = (float)DISTANCE_FIELD_ERROR;
    Poses poses = poses_along(stretch, scale);

    // Every moment of the stretch is within half a gap of a probe. In that time no disc's centre moves
    // farther than `drift`, so a disc that much larger covers its part of the body all the while.
    float farthest = footprint->farthest_centre * (float)stretch->turn, length = (float)stretch->length;
    float drift = sqrtf(length * length + farthest * farthest) * (0.5F / PROBES);
    float radius = (footprint->outer_radius + drift) * scale + 0.01F;
    float enough = checker->skips_free_filter ? INFINITY : (radius + error) * DISTANCE_UNITS_PER_SPACING;

    Ints blocked = {0};
    Floats left = floats_broadcast(1e30F), bottom = left, minus_right = left, minus_top = left;
    for (int disc = 0; disc < footprint->disc_count; disc++) {
        float centre = footprint->centres[disc] * scale;
        Floats x = poses.x + centre * poses.cosine, y = poses.y + centre * poses.sine;
        Floats steps = steps_at(clearance, x, y);
        blocked |= steps < footprint->blocked_below[disc];

        Floats excused = (Floats)((steps >= enough) & (Ints)floats_broadcast(1e30F));
        left = floats_min(left, excused + x), minus_right = floats_min(minus_right, excused - x);
        bottom = floats_min(bottom, excused + y), minus_top = floats_min(minus_top, excused - y);
    }

    Floats bounds =
        (least_of_each(left, bottom, minus_right, minus_top) - radius) * (float)clearance->spacing;
    probing->surely_blocked = ints_mask_bits(blocked) && !checker->skips_blocked_filter;
    probing->in_doubt = bounds[0] < 1e20F;
    probing->doubts = (Bounds){{bounds[0], bounds[1]}, {-bounds[2], -bounds[3]}};
}
