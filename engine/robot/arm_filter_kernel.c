// The quick filter for an arm's motion: the proof of arm_checker.h in single precision, with eight
// configurations in the lanes of a vector. As in VAMP (Thomason, Kingston and Kavraki, 2024), the first eight
// are spread over the whole motion, since one of them finds most collisions. Later ones go into the gaps that
// are not covered yet.
//
// Positions are relative to the base, which keeps them small and therefore precise.
#include "engine/robot/arm_checker.h"

#include "engine/support/simd.h"

// Each batch takes up to eight gaps and leaves up to twice as many.
enum { MAX_GAPS = 256, WORK_PER_VECTOR = 2 };

// The exact test takes over rather than look into a gap as short as this.
#define MIN_GAP 2e-6F

typedef struct Gap {
    float begin, end;
} Gap;

// A motion, by the heading of each link. Headings are measured from the x axis, in whole turns.
typedef struct Sweep {
    const ArmChecker *checker;
    int link_count;
    float heading[ARM_MAX_LINKS], turn[ARM_MAX_LINKS], length[ARM_MAX_LINKS];
    float rate[ARM_MAX_LINKS]; // V² + r·A against the obstacles
    float radius;              // against the obstacles, so with the margin
    float width;
    float error; // no distance is rounded by more
    int work;
} Sweep;

typedef struct Link {
    Floats x, y;     // of its joint
    Floats cos, sin; // of its heading
} Link;

// Eight configurations.
typedef struct Batch {
    Link links[ARM_MAX_LINKS + 1]; // the last is only the position of the tip
    Floats cover_squared;          // never more than is wanted; not positive if the filter cannot tell
} Batch;

SIMD_INLINE Floats floats_abs(Floats a) {
    return (Floats)((Ints)a & INT32_MAX);
}

// sin(2πx) for |x| up to 1/4, by its Taylor series.
SIMD_INLINE Floats sine_of_turns(Floats x) {
    Floats x2 = x * x, x4 = x2 * x2;
    return x * ((6.28318531F - 41.3417022F * x2) +
                x4 * ((81.6052493F - 76.7058598F * x2) + x4 * (42.0586939F - 15.0946426F * x2)));
}

SIMD_INLINE void place_links(const Sweep *sweep, Floats times, Batch *batch) {
    const float rounding_shift = 0x1.8p23F;
    Floats x = {0}, y = {0};
    for (int i = 0; i < sweep->link_count; i++) {
        Floats turns = sweep->heading[i] + sweep->turn[i] * times;
        turns -= (turns + rounding_shift) - rounding_shift;
        Floats to_quarter = 0.25F - floats_abs(turns), cos = sine_of_turns(to_quarter);
        Floats sin =
            (Floats)((Ints)sine_of_turns(0.25F - floats_abs(to_quarter)) ^ ((Ints)turns & INT32_MIN));
        batch->links[i] = (Link){x, y, cos, sin};
        x += sweep->length[i] * cos;
        y += sweep->length[i] * sin;
    }
    batch->links[sweep->link_count].x = x;
    batch->links[sweep->link_count].y = y;
}

typedef struct Points {
    Floats x, y;
} Points;

// In the frame in which the link lies along the x axis.
SIMD_INLINE Points rotated(const Link *link, Floats x, Floats y) {
    return (Points){x * link->cos + y * link->sin, y * link->cos - x * link->sin};
}

SIMD_INLINE Points seen_from(const Link *link, Floats x, Floats y) {
    return rotated(link, x - link->x, y - link->y);
}

// These two give squared distances from the link's axis, in its frame.
SIMD_INLINE Floats to_point(float length, Points point) {
    Floats beyond = point.x - floats_clamp(point.x, 0, length);
    return beyond * beyond + point.y * point.y;
}

// The steps are those of nearest_fraction_to_segment in arm_checker.c.
SIMD_INLINE Floats to_segment(float length, Points from, Points along, float inverse_length_squared) {
    Floats crossing = floats_clamp(-from.y / along.y, 0, 1);
    Floats x = from.x - floats_clamp(from.x + crossing * along.x, 0, length);
    Floats fraction = floats_clamp((x * along.x + from.y * along.y) * -inverse_length_squared, 0, 1);
    Floats gap_x = x + fraction * along.x, gap_y = from.y + fraction * along.y;
    return gap_x * gap_x + gap_y * gap_y;
}

// Lowers the cover to what this distance proves.
SIMD_INLINE void limit_cover(const Sweep *sweep, Batch *batch, Floats squared, float r, float rate) {
    Floats d = floats_max(floats_sqrt(squared) - sweep->error, (Floats){0});
    batch->cover_squared = floats_min(batch->cover_squared, (d * d - r * r) * (1 / rate));
}

SIMD_INLINE bool surely_collides(const Sweep *sweep, Floats squared, float r) {
    float least = r - sweep->error;
    return least > 0 && ints_mask_bits(squared < least * least);
}

// What is farther from a link than this cannot lower the cover.
SIMD_INLINE Floats horizon(const Sweep *sweep, Floats cover_squared, float r, float rate) {
    return floats_sqrt(r * r + floats_max(cover_squared, (Floats){0}) * rate) + 2 * sweep->error;
}

// The wall is convex, so a link comes nearest to it at one of its ends.
SIMD_INLINE Floats to_wall(const Sweep *sweep, const Link *link) {
    const ArmChecker *checker = sweep->checker;
    Vec base = checker->arm->base, size = checker->world->size;
    Floats x = floats_min(link->x + (float)base.x, (float)(size.x - base.x) - link->x);
    Floats y = floats_min(link->y + (float)base.y, (float)(size.y - base.y) - link->y);
    Floats distance = floats_max(floats_min(x, y), (Floats){0});
    return distance * distance;
}

// These two return whether a configuration surely collides. The outer links move most, so they come first.
SIMD_INLINE bool hits_obstacle(Sweep *sweep, Batch *batch) {
    const ArmChecker *checker = sweep->checker;
    const Floats wanted = batch->cover_squared;
    int first = checker->first_link_at_wall;
    if (checker->tree.node_count && checker->filter_nodes->first_link < first)
        first = checker->filter_nodes->first_link;
    for (int i = sweep->link_count - 1; i >= first; i--) {
        const Link *link = &batch->links[i];
        float length = sweep->length[i];
        Floats least = floats_broadcast(INFINITY),
               far = horizon(sweep, wanted, sweep->radius, sweep->rate[i]);
        if (i >= checker->first_link_at_wall)
            least = floats_min(to_wall(sweep, link), to_wall(sweep, link + 1));

        for (int n = 0; n < checker->tree.node_count; sweep->work++) {
            const FilterNode *node = &checker->filter_nodes[n];
            Floats limit = far + node->radius;
            if (i < node->first_link ||
                !ints_mask_bits(to_point(length, seen_from(link, floats_broadcast(node->x),
                                                           floats_broadcast(node->y))) < limit * limit)) {
                n = node->after;
                continue;
            }
            const FilterEdge *edge = &checker->filter_edges[node->first_edge];
            for (const FilterEdge *end = edge + node->edge_count; edge < end; edge++) {
                Points from = seen_from(link, floats_broadcast(edge->x), floats_broadcast(edge->y));
                Points along =
                    rotated(link, floats_broadcast(edge->along_x), floats_broadcast(edge->along_y));
                least = floats_min(least, to_segment(length, from, along, edge->inverse_length_squared));
            }
            if (node->edge_count && surely_collides(sweep, least, sweep->radius)) return true;
            sweep->work += node->edge_count;
            n++;
        }
        if (surely_collides(sweep, least, sweep->radius)) return true;
        limit_cover(sweep, batch, least, sweep->radius, sweep->rate[i]);
    }
    return false;
}

SIMD_INLINE bool hits_itself(Sweep *sweep, Batch *batch) {
    const Floats wanted = batch->cover_squared;
    float width = sweep->width;
    for (int i = 0; i < sweep->link_count - 2; i++) {
        const Link *link = &batch->links[i];
        float speed = 0, acceleration = 0;
        Points from = {0};
        for (int j = i + 1; j < sweep->link_count; j++) {
            float omega = (float)(2 * PI) * (sweep->turn[j] - sweep->turn[i]), length = sweep->length[j];
            speed += length * fabsf(omega);
            acceleration += length * omega * omega;
            Points to = seen_from(link, batch->links[j + 1].x, batch->links[j + 1].y);
            Points start = from;
            from = to;
            if (j == i + 1) continue;

            float rate = speed * speed + width * acceleration + 1e-12F;
            // This spares most pairs the square root: (d - error)² is at least 0.9 d² - 9 error².
            Floats matters = wanted * rate + (width * width + 9 * sweep->error * sweep->error);
            // Often link j lies well beyond the end of link i, which is quick to see.
            Floats beyond = floats_max(floats_min(start.x, to.x) - sweep->length[i], (Floats){0});
            if (!ints_mask_bits(0.9F * beyond * beyond < matters)) continue;

            Points along = {to.x - start.x, to.y - start.y};
            Floats squared = to_segment(sweep->length[i], start, along, 1 / (length * length));
            if (!ints_mask_bits(0.9F * squared < matters)) continue;
            if (surely_collides(sweep, squared, width)) return true;
            limit_cover(sweep, batch, squared, width, rate);
        }
        sweep->work += sweep->link_count - i;
    }
    return false;
}

SIMD_INLINE void begin_sweep(Sweep *sweep, const ArmChecker *checker, const double *from, const double *to) {
    const Arm *arm = checker->arm;
    double heading = 0, omega = 0, speed = 0, acceleration = 0, reach = 0;
    for (int i = 0; i < arm->link_count; i++) {
        heading += from[i];
        omega += arm_joint_turn(arm, i, from[i], to[i]);
        reach += arm->links[i];
        speed += arm->links[i] * fabs(omega);
        acceleration += arm->links[i] * omega * omega;
        sweep->heading[i] = (float)(angle_wrap(heading) * (1 / (2 * PI)));
        sweep->turn[i] = (float)(omega * (1 / (2 * PI)));
        sweep->length[i] = (float)arm->links[i];
        sweep->rate[i] = (float)(speed * speed + arm_padded_radius(arm) * acceleration + 1e-12);
    }
    sweep->checker = checker;
    sweep->link_count = arm->link_count;
    sweep->radius = (float)arm_padded_radius(arm);
    sweep->width = (float)arm->width;
    // A float is rounded by 6e-8 of its size. This allows for some tens of roundings of angles and positions.
    sweep->error =
        (float)(4e-6 * (reach + arm->margin + checker->longest_edge) + 1e-6 * speed + 2 * COLLISION_OVERLAP);
}

// Cuts the newest gaps into eight parts in all, and takes them off the stack.
SIMD_INLINE int take_gaps(const Gap *gaps, int count, Floats *begins, Floats *ends) {
    int taken = count < FLOAT_LANES ? count : FLOAT_LANES, lane = 0;
    for (int i = 0; i < taken; i++) {
        Gap gap = gaps[count - 1 - i];
        int parts = FLOAT_LANES / taken + (i < FLOAT_LANES % taken);
        float size = (gap.end - gap.begin) / (float)parts;
        for (int part = 1; part <= parts; part++, lane++) {
            (*begins)[lane] = gap.begin + size * (float)(part - 1);
            (*ends)[lane] = part == parts ? gap.end : gap.begin + size * (float)part;
        }
    }
    return count - taken;
}

ArmFilterResult KERNEL_DEFINE(arm_filter)(const ArmChecker *checker, const double *from, const double *to,
                                          StopPoller *poller) {
    Sweep sweep;
    begin_sweep(&sweep, checker, from, to);
    Gap gaps[MAX_GAPS];
    int count = 0;

    // The proof needs both ends to be free, so the last lane of the first batch is at the end itself.
    const float interval = 2.0F / (2 * FLOAT_LANES - 1);
    Floats begins = floats_lane_numbers() * interval, ends = (floats_lane_numbers() + 1) * interval;
    Floats times = (begins + ends) * 0.5F;
    times[FLOAT_LANES - 1] = ends[FLOAT_LANES - 1] = 1;
    for (;;) {
        Batch batch;
        Floats wanted = floats_max(times - begins, ends - times) + MIN_GAP;
        batch.cover_squared = wanted * wanted;
        place_links(&sweep, times, &batch);
        sweep.work = 2 * sweep.link_count;
        bool collides = hits_obstacle(&sweep, &batch) || hits_itself(&sweep, &batch);
        if (poll_stop(poller, (int64_t)WORK_PER_VECTOR * sweep.work) || collides) return ARM_SURELY_BLOCKED;
        if (ints_mask_bits(batch.cover_squared < MIN_GAP * MIN_GAP) || count + 2 * FLOAT_LANES > MAX_GAPS)
            return ARM_UNCERTAIN;

        Floats cover = floats_sqrt(batch.cover_squared), before = times - cover, after = times + cover;
        for (int lane = 0; lane < FLOAT_LANES; lane++) {
            gaps[count] = (Gap){begins[lane], before[lane]};
            count += before[lane] > begins[lane];
            gaps[count] = (Gap){after[lane], ends[lane]};
            count += after[lane] < ends[lane];
        }
        if (count == 0) return ARM_SURELY_FREE;
        count = take_gaps(gaps, count, &begins, &ends);
        times = (begins + ends) * 0.5F;
    }
}
