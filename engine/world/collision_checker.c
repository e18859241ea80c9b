// Tests poses, and cuts paths into short arcs for the kernels of arc_kernels.h.
#include "engine/world/collision_checker.h"

#include "engine/world/arc_kernels.h"

// The largest distance between the filter's samples, in spacings. With a larger one, the filter's margin
// would grow, and it would leave more arcs to the exact test.
#define MAX_SAMPLE_INTERVAL 2.6

// Exact tests are put off until this many arcs wait for one. If a path collides, the filter usually finds a
// surely blocked arc further on, and then no exact test is needed.
enum { MAX_UNCERTAIN_ARCS = 16 };

enum { WORK_PER_FILTER = 16 };

Footprint footprint_of(Body body, const CollisionMap *map) {
    double spacing = map->distance_field.spacing, length = body_length(body);
    double discs = body.is_disc
                       ? 1
                       : clamp(ceil(length / (2 * max_of(body.half_width, spacing))), 1, FOOTPRINT_MAX_DISCS);
    double half_interval = length / discs / 2;

    Footprint footprint = {.body = body, .disc_count = (int)discs};
    footprint.outer_radius =
        (float)((body.is_disc ? body.half_width : vec_length((Vec){half_interval, body.half_width})) +
                max_of(body.padding, 0));
    for (int i = 0; i < footprint.disc_count; i++) {
        double centre = (2 * i + 1) * half_interval - body.rear;
        double inner = body_depth_at(body, (Vec){centre, 0}) / spacing;
        // A stored distance equal to the range only means "at least this far", so it never proves a
        // collision.
        footprint.blocked_below[i] =
            (float)(min_of(inner - DISTANCE_FIELD_ERROR, DISTANCE_FIELD_RANGE) * DISTANCE_UNITS_PER_SPACING);
        footprint.centres[i] = (float)centre;
        footprint.farthest_centre = (float)max_of(footprint.farthest_centre, fabs(centre));
    }
    return footprint;
}

// The separating axis test, with the box's two axes and the edge's normal. The edge is in the frame of the
// box's centre.
static bool box_overlaps_edge(Body box, Vec from, Vec to) {
    Vec middle = vec_scale(vec_add(from, to), 0.5), half = vec_sub(to, middle);
    double half_length = body_length(box) / 2;
    return fabs(middle.x) < half_length + fabs(half.x) && fabs(middle.y) < box.half_width + fabs(half.y) &&
           fabs(vec_cross(middle, half)) <= half_length * fabs(half.y) + box.half_width * fabs(half.x);
}

static Bounds bounds_of_box(Body body, Vec centre, Vec facing) {
    double half_length = body_length(body) / 2;
    Vec extent = {half_length * fabs(facing.x) + body.half_width * fabs(facing.y),
                  half_length * fabs(facing.y) + body.half_width * fabs(facing.x)};
    return (Bounds){vec_sub(centre, extent), vec_add(centre, extent)};
}

static bool overlaps_any_edge(CollisionChecker *checker, Body body, Vec centre, Vec facing) {
    EdgeCursor cursor =
        edges_near(&checker->map->edges, bounds_of_box(body, centre, facing), &checker->poller);
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        Vec from = vec_unrotate(vec_sub(edge->from, centre), facing),
            to = vec_unrotate(vec_sub(edge->to, centre), facing);
        if (body.is_disc ? distance_to_line_segment((Vec){0, 0}, from, to) < body.half_width
                         : box_overlaps_edge(body, from, to))
            return true;
    }
    return checker->poller.stopped;
}

// The same for a body that is not plain.
static bool polygon_overlaps_any_edge(CollisionChecker *checker, Body body, Vec position, Vec facing) {
    RoundedPolygon polygon;
    body_as_polygon(body, &polygon);
    Body box = body_inflated((Body){body.rear, body.front, body.half_width, .is_disc = false},
                             max_of(body.padding, 0));
    Vec offset = {body_centre_offset(body), 0};
    Bounds bounds = bounds_of_box(box, vec_add(position, vec_rotate(offset, facing)), facing);
    EdgeCursor cursor = edges_near(&checker->map->edges, bounds, &checker->poller);
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        Vec from = vec_unrotate(vec_sub(edge->from, position), facing),
            to = vec_unrotate(vec_sub(edge->to, position), facing);
        if (!box_overlaps_edge(box, vec_sub(from, offset), vec_sub(to, offset))) continue;
        if (poll_stop(&checker->poller, polygon.count) ||
            polygon_nearest_to_segment(polygon.vertices, polygon.count, from, to).distance <=
                polygon.radius ||
            polygon_depth_at(polygon.vertices, polygon.count, from) > 0)
            return true;
    }
    return checker->poller.stopped;
}

static bool is_inside_obstacle(CollisionChecker *checker, Vec point) {
    const World *world = checker->map->world;
    return poll_stop(&checker->poller, world->vertex_count) || world_is_blocked_at(world, point);
}

// Counts a test for the phase that decided it, and passes its answer on.
static bool count_answer(int64_t *count, bool answer) {
    ++*count;
    return answer;
}

bool checker_pose_is_free(CollisionChecker *checker, const Footprint *footprint, Pose pose) {
    if (poll_stop(&checker->poller, WORK_PER_FILTER)) return false;
    const CollisionMap *map = checker->map;
    Vec position = pose_position(pose), facing = angle_direction(pose.heading);
    double unit = map->distance_field.spacing / DISTANCE_UNITS_PER_SPACING,
           error = DISTANCE_FIELD_ERROR * map->distance_field.spacing, min_distance = INFINITY;
    for (int i = 0; i < footprint->disc_count; i++) {
        double distance = distance_field_at(&map->distance_field,
                                            vec_add(position, vec_scale(facing, footprint->centres[i])));
        if (distance < (footprint->blocked_below[i] - 0.01) * unit && !checker->skips_blocked_filter) {
            return count_answer(&checker->counts.surely_blocked, false);
        }
        min_distance = min_of(min_distance, distance);
    }
    if (min_distance - error >= footprint->outer_radius && !checker->skips_free_filter)
        return count_answer(&checker->counts.surely_free, true);

    // A body that crosses no edge is either completely outside the obstacles or completely inside one.
    Body body = footprint->body;
    Vec centre = vec_add(position, vec_rotate(body_inner_disc(body).centre, facing));
    if (body.outline) min_distance = distance_field_at(&map->distance_field, centre); // its discs may miss it
    bool overlaps = body.is_disc || body_is_plain(body)
                        ? overlaps_any_edge(checker, body, centre, facing)
                        : polygon_overlaps_any_edge(checker, body, position, facing);
    bool is_free = !overlaps && (min_distance > error || !is_inside_obstacle(checker, centre));
    return count_answer(&checker->counts.exact, is_free);
}

// Cuts a segment into `count` equal arcs that are short enough for the kernels.
typedef struct ArcIterator {
    Arc current;
    Vec chord, rotation; // the motion over one arc, in the frame of its start
    int count;
} ArcIterator;

static ArcIterator arcs_of(const CollisionChecker *checker, Vec position, Vec facing, Segment segment) {
    double turn = segment_heading_change(segment),
           longest = FILTER_SAMPLES * MAX_SAMPLE_INTERVAL * checker->map->distance_field.spacing;
    int count = 1 + (int)min_of(max_of(fabs(segment.length) / longest, fabs(turn) / (PI / 2)), 1e9);
    return (ArcIterator){.current = {position, facing, segment.length / count, turn / count}, .count = count};
}

// Moves to the next arc; `done` is how many are finished. It works like segment_end, but keeps the heading as
// (cos, sin), so the whole segment needs only one sine and cosine.
static void arcs_advance(ArcIterator *arcs, int done) {
    Arc *arc = &arcs->current;
    if (done == 1) {
        double half = arc->turn / 2;
        Vec midway = half == 0 ? (Vec){1, 0} : angle_direction(half);
        arcs->chord = vec_scale(midway, fabs(half) < 1e-8 ? arc->length : arc->length * midway.y / half);
        arcs->rotation = vec_rotate(midway, midway);
    }
    arc->position = vec_add(arc->position, vec_rotate(arcs->chord, arc->facing));
    arc->facing = vec_rotate(arc->facing, arcs->rotation);
}

typedef struct UncertainArc {
    Arc arc;
    Bounds bounds;
} UncertainArc;

static bool hits_edge(CollisionChecker *checker, const Footprint *footprint, Bounds bounds, const Arc *arc,
                      Contact *first) {
    EdgeCursor cursor = edges_near(&checker->map->edges, bounds, &checker->poller);
    return KERNEL(arc_hits_edge)(&cursor, &footprint->body, arc, first) || checker->poller.stopped;
}

static bool any_hits_edge(CollisionChecker *checker, const Footprint *footprint,
                          const UncertainArc *uncertain, int count) {
    for (const UncertainArc *item = uncertain; item < uncertain + count; item++) {
        if (hits_edge(checker, footprint, item->bounds, &item->arc, NULL)) return true;
    }
    return false;
}

bool checker_path_is_free(CollisionChecker *checker, const Footprint *footprint, Pose start, Path path) {
    UncertainArc uncertain[MAX_UNCERTAIN_ARCS];
    int uncertain_count = 0;
    Arc reached = {.position = pose_position(start), .facing = angle_direction(start.heading)};
    for (int i = 0; i < path.count; i++) {
        ArcIterator arcs = arcs_of(checker, reached.position, reached.facing, path.segments[i]);
        for (int done = 1; done <= arcs.count; done++) {
            if (poll_stop(&checker->poller, WORK_PER_FILTER)) return false;
            FilterResult filtered;
            KERNEL(arc_filter)(checker, footprint, &arcs.current, &filtered);
            if (filtered.surely_blocked) return count_answer(&checker->counts.surely_blocked, false);
            if (filtered.is_uncertain && uncertain_count == MAX_UNCERTAIN_ARCS) {
                if (any_hits_edge(checker, footprint, uncertain, uncertain_count))
                    return count_answer(&checker->counts.exact, false);
                uncertain_count = 0;
            }
            if (filtered.is_uncertain)
                uncertain[uncertain_count++] = (UncertainArc){arcs.current, filtered.bounds};
            if (done < arcs.count || i + 1 < path.count) arcs_advance(&arcs, done);
        }
        reached = arcs.current;
    }
    if (uncertain_count == 0) return count_answer(&checker->counts.surely_free, true);
    return count_answer(&checker->counts.exact,
                        !any_hits_edge(checker, footprint, uncertain, uncertain_count));
}

bool checker_first_contact(CollisionChecker *checker, const Footprint *footprint, Pose start, Segment segment,
                           Contact *contact) {
    ArcIterator arcs = arcs_of(checker, pose_position(start), angle_direction(start.heading), segment);
    bool used_exact_test = false;
    for (int done = 1; done <= arcs.count; done++) {
        FilterResult filtered;
        KERNEL(arc_filter)(checker, footprint, &arcs.current, &filtered);
        used_exact_test |= filtered.is_uncertain;
        bool hits =
            filtered.is_uncertain && hits_edge(checker, footprint, filtered.bounds, &arcs.current, contact);
        if (poll_stop(&checker->poller, WORK_PER_FILTER)) {
            *contact = (Contact){CONTACT_OBSTACLE, .fraction = 0};
            return true;
        }
        if (hits) {
            contact->fraction = (done - 1 + contact->fraction) / arcs.count;
            return count_answer(&checker->counts.exact, true);
        }
        if (done < arcs.count) arcs_advance(&arcs, done);
    }
    return count_answer(used_exact_test ? &checker->counts.exact : &checker->counts.surely_free, false);
}

bool checker_keeps_margin(CollisionChecker *checker, const Footprint *footprint, double margin, Pose start,
                          Segment segment) {
    Footprint inflated = *footprint;
    inflated.body = body_inflated(footprint->body, margin);
    inflated.outer_radius += (float)(sqrt(2) * margin);

    // The filter's "surely free" includes the start pose, but the exact test assumes that the start is free.
    // So the start needs a test of its own only if the exact test ran.
    int64_t exact_tests = checker->counts.exact;
    if (!checker_path_is_free(checker, &inflated, start, (Path){&segment, 1})) return false;
    return checker->counts.exact == exact_tests || checker_pose_is_free(checker, &inflated, start);
}
