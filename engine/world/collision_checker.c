#include "engine/world/collision_checker.h"

#include "engine/world/sweep_kernel.h"

// Probes at most this many spacings apart leave most of the open space surely free.
#define PROBE_GAP 2.6

// The filters run over this many doubtful stretches before any is tested exactly, since a path that is
// blocked somewhere is most often surely blocked somewhere.
enum { MAX_DOUBTS = 16 };

enum { WORK_PER_FILTER = 16 };

Footprint footprint_of(Body body, const CollisionMap *map) {
    double spacing = map->distance_field.spacing, length = body_length(body);
    double discs = body.is_disc
                       ? 1
                       : clamp(ceil(length / (2 * max_of(body.half_width, spacing))), 1, FOOTPRINT_MAX_DISCS);
    double half_share = length / discs / 2;

    Footprint footprint = {.body = body, .disc_count = (int)discs};
    footprint.outer_radius =
        (float)(body.is_disc ? body.half_width : vec_length((Vec){half_share, body.half_width}));
    for (int i = 0; i < footprint.disc_count; i++) {
        double centre = (2 * i + 1) * half_share - body.rear;
        double inner = min_of(body.half_width, min_of(centre + body.rear, body.front - centre)) / spacing;
        // A reading at the end of the range says only that the distance is no less.
        footprint.blocked_below[i] =
            (float)(min_of(inner - DISTANCE_FIELD_ERROR, DISTANCE_FIELD_RANGE) * DISTANCE_UNITS_PER_SPACING);
        footprint.centres[i] = (float)centre;
        footprint.farthest_centre = (float)max_of(footprint.farthest_centre, fabs(centre));
    }
    return footprint;
}

// Separating axes: the box's two, and the edge's normal. The edge is seen from the box's centre.
static bool box_overlaps_edge(Body box, Vec from, Vec to) {
    Vec middle = vec_scale(vec_add(from, to), 0.5), half = vec_sub(to, middle);
    double half_length = body_length(box) / 2;
    return fabs(middle.x) < half_length + fabs(half.x) && fabs(middle.y) < box.half_width + fabs(half.y) &&
           fabs(vec_cross(middle, half)) <= half_length * fabs(half.y) + box.half_width * fabs(half.x);
}

static bool overlaps_any_edge(CollisionChecker *checker, Body body, Vec centre, Vec facing) {
    double half_length = body_length(body) / 2;
    Vec extent = {half_length * fabs(facing.x) + body.half_width * fabs(facing.y),
                  half_length * fabs(facing.y) + body.half_width * fabs(facing.x)};
    EdgeCursor cursor = edges_near(
        &checker->map->edges, (Bounds){vec_sub(centre, extent), vec_add(centre, extent)}, &checker->poller);
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        Vec from = vec_unrotate(vec_sub(edge->from, centre), facing),
            to = vec_unrotate(vec_sub(edge->to, centre), facing);
        if (body.is_disc ? distance_to_line_segment((Vec){0, 0}, from, to) < body.half_width
                         : box_overlaps_edge(body, from, to))
            return true;
    }
    return checker->poller.stopped;
}

static bool is_inside_obstacle(CollisionChecker *checker, Vec point) {
    const World *world = checker->map->world;
    return poll_stop(&checker->poller, world->vertex_count) || world_is_blocked_at(world, point);
}

static bool settled(int64_t *count, bool answer) {
    ++*count;
    return answer;
}

bool checker_pose_is_free(CollisionChecker *checker, const Footprint *footprint, Pose pose) {
    if (poll_stop(&checker->poller, WORK_PER_FILTER)) return false;
    const CollisionMap *map = checker->map;
    Vec position = pose_position(pose), facing = angle_direction(pose.heading);
    double step = map->distance_field.spacing / DISTANCE_UNITS_PER_SPACING,
           error = DISTANCE_FIELD_ERROR * map->distance_field.spacing, least = INFINITY;
    for (int i = 0; i < footprint->disc_count; i++) {
        double reading = distance_field_at(&map->distance_field,
                                           vec_add(position, vec_scale(facing, footprint->centres[i])));
        if (reading < (footprint->blocked_below[i] - 0.01) * step && !checker->skips_blocked_filter) {
            return settled(&checker->counts.surely_blocked, false);
        }
        least = min_of(least, reading);
    }
    if (least - error >= footprint->outer_radius && !checker->skips_free_filter)
        return settled(&checker->counts.surely_free, true);

    // A body that crosses no edge is wholly outside the obstacles, or wholly inside one.
    Vec centre = vec_add(position, vec_scale(facing, body_centre_offset(footprint->body)));
    bool is_free = !overlaps_any_edge(checker, footprint->body, centre, facing) &&
                   (least > error || !is_inside_obstacle(checker, centre));
    return settled(&checker->counts.exact, is_free);
}

// Cuts a segment into equal stretches that the kernels can take.
typedef struct Stretches {
    Stretch current;
    Vec chord, rotation; // of one stretch, seen from its start
    int count;
} Stretches;

static Stretches stretches_of(const CollisionChecker *checker, Vec position, Vec facing, Segment segment) {
    double turn = segment_heading_change(segment),
           longest = PROBES * PROBE_GAP * checker->map->distance_field.spacing;
    int count = 1 + (int)min_of(max_of(fabs(segment.length) / longest, fabs(turn) / (PI / 2)), 1e9);
    return (Stretches){.current = {position, facing, segment.length / count, turn / count}, .count = count};
}

// As segment_end does, but with headings held as (cos, sin) and one sine for the whole segment.
static void stretches_advance(Stretches *stretches, int done) {
    Stretch *stretch = &stretches->current;
    if (done == 1) {
        double half = stretch->turn / 2;
        Vec midway = half == 0 ? (Vec){1, 0} : angle_direction(half);
        stretches->chord =
            vec_scale(midway, fabs(half) < 1e-8 ? stretch->length : stretch->length * midway.y / half);
        stretches->rotation = vec_rotate(midway, midway);
    }
    stretch->position = vec_add(stretch->position, vec_rotate(stretches->chord, stretch->facing));
    stretch->facing = vec_rotate(stretch->facing, stretches->rotation);
}

typedef struct Doubt {
    Stretch stretch;
    Bounds bounds;
} Doubt;

static bool meets_edge(CollisionChecker *checker, const Footprint *footprint, Bounds bounds,
                       const Stretch *stretch, Contact *first) {
    EdgeCursor cursor = edges_near(&checker->map->edges, bounds, &checker->poller);
    return KERNEL(sweep_meets_edge)(&cursor, &footprint->body, stretch, first) || checker->poller.stopped;
}

static bool any_meets_edge(CollisionChecker *checker, const Footprint *footprint, const Doubt *doubts,
                           int count) {
    for (const Doubt *doubt = doubts; doubt < doubts + count; doubt++) {
        if (meets_edge(checker, footprint, doubt->bounds, &doubt->stretch, NULL)) return true;
    }
    return false;
}

bool checker_path_is_free(CollisionChecker *checker, const Footprint *footprint, Pose start, Path path) {
    Doubt doubts[MAX_DOUBTS];
    int doubt_count = 0;
    Stretch reached = {.position = pose_position(start), .facing = angle_direction(start.heading)};
    for (int i = 0; i < path.count; i++) {
        Stretches stretches = stretches_of(checker, reached.position, reached.facing, path.segments[i]);
        for (int done = 1; done <= stretches.count; done++) {
            if (poll_stop(&checker->poller, WORK_PER_FILTER)) return false;
            Probing probing;
            KERNEL(clearance_probe)(checker, footprint, &stretches.current, &probing);
            if (probing.surely_blocked) return settled(&checker->counts.surely_blocked, false);
            if (probing.in_doubt && doubt_count == MAX_DOUBTS) {
                if (any_meets_edge(checker, footprint, doubts, doubt_count))
                    return settled(&checker->counts.exact, false);
                doubt_count = 0;
            }
            if (probing.in_doubt) doubts[doubt_count++] = (Doubt){stretches.current, probing.doubts};
            if (done < stretches.count || i + 1 < path.count) stretches_advance(&stretches, done);
        }
        reached = stretches.current;
    }
    if (doubt_count == 0) return settled(&checker->counts.surely_free, true);
    return settled(&checker->counts.exact, !any_meets_edge(checker, footprint, doubts, doubt_count));
}

bool checker_first_contact(CollisionChecker *checker, const Footprint *footprint, Pose start, Segment segment,
                           Contact *contact) {
    Stretches stretches =
        stretches_of(checker, pose_position(start), angle_direction(start.heading), segment);
    bool doubted = false;
    for (int done = 1; done <= stretches.count; done++) {
        Probing probing;
        KERNEL(clearance_probe)(checker, footprint, &stretches.current, &probing);
        doubted |= probing.in_doubt;
        bool meets =
            probing.in_doubt && meets_edge(checker, footprint, probing.doubts, &stretches.current, contact);
        if (poll_stop(&checker->poller, WORK_PER_FILTER)) {
            *contact = (Contact){CONTACT_OBSTACLE, .fraction = 0};
            return true;
        }
        if (meets) {
            contact->fraction = (done - 1 + contact->fraction) / stretches.count;
            return settled(&checker->counts.exact, true);
        }
        if (done < stretches.count) stretches_advance(&stretches, done);
    }
    return settled(doubted ? &checker->counts.exact : &checker->counts.surely_free, false);
}

bool checker_keeps_margin(CollisionChecker *checker, const Footprint *footprint, double margin, Pose start,
                          Segment segment) {
    Footprint grown = *footprint;
    grown.body = body_inflated(footprint->body, margin);
    grown.outer_radius += (float)(sqrt(2) * margin);

    // Only the exact sweep relies on a free start; the discs vouch for it along with the rest.
    int64_t exact_tests = checker->counts.exact;
    if (!checker_path_is_free(checker, &grown, start, (Path){&segment, 1})) return false;
    return checker->counts.exact == exact_tests || checker_pose_is_free(checker, &grown, start);
}
