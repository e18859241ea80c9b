// A flood fill of the poses (x, y, heading) that errs towards "free".
//
// Problem:   prove that no path joins two poses.
// Paper:     Zhang, Kim and Manocha, "A simple path non-existence algorithm using C-obstacle query", 2006.
// Guarantee: if it answers FLOOD_CLOSED, there is no path. It may find no proof when a gap is too small by
//            less than a few hundredths of the body's width.
//
// The body may slide and turn freely here, so the flood reaches all that a vehicle can drive to. Headings are
// cut into slices, and y into rows. An x is blocked in a row of a slice only if the body overlaps one edge
// for every y and heading there. The rest of the row is a few intervals of x, called runs.
//
//     for each resolution, from coarse to fine:
//         open the run that holds the first pose
//         while a run is open:
//             take the one that is nearest to the other pose
//             if it holds that pose, or leaves the window: go on with the next resolution
//             open the new runs that overlap it, in the rows and the slices on both sides
//         return "closed"
//     return "escaped"
#include "engine/planner/hybrid/pose_flood.h"

// The first row height, as a fraction of the body's inner radius. Each further resolution halves it.
#define FIRST_RESOLUTION (1.0 / 6)
enum { RESOLUTIONS = 4 };

enum { MAX_CORNERS = 24, MAX_SLICES = 4096, MAX_ROWS = 1 << 16, MAX_RUNS_IN_ROW = 64, WORK_PER_EDGE = 8 };

// A convex polygon inside the body, relative to its own centre. A side has the points p with normal · p =
// offset.
typedef struct Shape {
    int count;
    Vec corners[MAX_CORNERS], normals[MAX_CORNERS];
    double offsets[MAX_CORNERS];
} Shape;

typedef struct Slice {
    Shape shape; // turned to the middle heading of the slice
    Vec extent;  // how far it reaches in x and in y, at most
    int *rows;   // for each row: 1 + the index of its first run, or 0 if that has not been worked out
} Slice;

// The runs of one row follow each other, from left to right.
typedef struct Run {
    double left, right;
    int row, slice;
    bool is_last, is_reached;
} Run;

typedef struct Flood {
    PlannerContext *context;
    FloodQuery query;
    Shape shape;
    Vec centre;       // of the shape, in the vehicle's frame. The flood's x and y are those of this point.
    double lever_arm; // how far a corner moves for each radian; 0 if the body holds the shape at any heading

    // These depend on the resolution.
    double row_height;
    double depth; // an overlap at a slice's middle heading must be this deep to last through the slice
    int row_count, slice_count;
    Slice **slices;
    Run *runs;
    int run_count, run_capacity;
    Heap open;
} Flood;

// The shape

static bool is_convex(const RoundedPolygon *polygon) {
    const Vec *at = polygon->vertices;
    for (int i = 0, count = polygon->count; i < count; i++) {
        Vec next = at[(i + 1) % count];
        if (vec_cross(vec_sub(next, at[i]), vec_sub(at[(i + 2) % count], next)) < 0) return false;
    }
    return true;
}

static Vec farthest_along(const Vec *points, int count, Vec direction) {
    Vec farthest = points[0];
    for (int i = 1; i < count; i++) {
        if (vec_dot(points[i], direction) > vec_dot(farthest, direction)) farthest = points[i];
    }
    return farthest;
}

// The corners are the body's farthest points in evenly spread directions. A concave body is replaced by the
// disc inside it.
static void set_shape(Flood *flood, Body body) {
    Disc inner = body_inner_disc(body);
    RoundedPolygon polygon;
    body_as_polygon(body, &polygon);
    if (!is_convex(&polygon)) polygon = (RoundedPolygon){{inner.centre}, 1, inner.radius};
    flood->centre = inner.centre;

    Shape *shape = &flood->shape;
    double least_side = 1e-6 * inner.radius;
    for (int i = 0; i < MAX_CORNERS; i++) {
        Vec direction = angle_direction((i + 0.5) * (2 * PI / MAX_CORNERS) - PI);
        Vec vertex = vec_sub(farthest_along(polygon.vertices, polygon.count, direction), inner.centre);
        Vec corner = vec_add(vertex, vec_scale(direction, polygon.radius));
        if (shape->count > 0 && (vec_distance(corner, shape->corners[shape->count - 1]) < least_side ||
                                 vec_distance(corner, shape->corners[0]) < least_side))
            continue;
        shape->corners[shape->count++] = corner;
        if (polygon.count > 1) flood->lever_arm = max_of(flood->lever_arm, vec_length(corner));
    }
    for (int i = 0; i < shape->count; i++) {
        Vec side = vec_sub(shape->corners[(i + 1) % shape->count], shape->corners[i]);
        shape->normals[i] = vec_scale((Vec){side.y, -side.x}, 1 / vec_length(side));
        shape->offsets[i] = vec_dot(shape->normals[i], shape->corners[i]);
    }
}

// NULL when the arena is full.
static Slice *slice_at(Flood *flood, int index) {
    if (flood->slices[index]) return flood->slices[index];
    Slice *slice = ARENA_ALLOC(flood->context->arena, Slice, 1);
    int *rows = ARENA_ALLOC_ZEROED(flood->context->arena, int, flood->row_count);
    if (!slice || !rows) return NULL;
    *slice = (Slice){flood->shape, .rows = rows};
    Vec facing = angle_direction(index * (2 * PI / flood->slice_count));
    for (int i = 0; i < slice->shape.count; i++) {
        Vec corner = slice->shape.corners[i] = vec_rotate(flood->shape.corners[i], facing);
        slice->shape.normals[i] = vec_rotate(flood->shape.normals[i], facing);
        slice->extent =
            (Vec){max_of(slice->extent.x, fabs(corner.x)), max_of(slice->extent.y, fabs(corner.y))};
    }
    flood->query.max_work -= flood->row_count / 64;
    return flood->slices[index] = slice;
}

// The runs of a row

// Keeps the x for which normal · (x, y) > least at every y of the box. False if none is left.
static inline bool clip(Bounds *box, Vec normal, double least) {
    double rest = least - min_of(normal.y * box->low.y, normal.y * box->high.y);
    if (normal.x == 0) return rest < 0;
    if (normal.x > 0) {
        box->low.x = max_of(box->low.x, rest / normal.x);
    } else {
        box->high.x = min_of(box->high.x, rest / normal.x);
    }
    return box->low.x < box->high.x;
}

// Narrows the box to the centres at which the shape overlaps the edge by more than `depth`. By the separating
// axis theorem it must do so along the normal of each side, and along both normals of the edge.
static bool clip_to_overlap(Bounds *box, const Shape *shape, const Edge *edge, double depth) {
    for (int i = 0; i < shape->count; i++) {
        Vec normal = shape->normals[i];
        double nearest = min_of(vec_dot(normal, edge->from), vec_dot(normal, edge->to));
        if (!clip(box, normal, nearest - shape->offsets[i] + depth)) return false;
    }
    Vec along = vec_sub(edge->to, edge->from), normal = {along.y, -along.x};
    double length = vec_length(along), low = INFINITY, high = -INFINITY;
    if (length == 0) return true;
    for (int i = 0; i < shape->count; i++) {
        low = min_of(low, vec_dot(normal, shape->corners[i]));
        high = max_of(high, vec_dot(normal, shape->corners[i]));
    }
    double line = vec_dot(normal, edge->from);
    return clip(box, normal, line - high + depth * length) &&
           clip(box, vec_scale(normal, -1), low - line + depth * length);
}

// Takes the x between `left` and `right` out of the runs, and returns their new number. A full row splits no
// run, which errs towards free.
static int block(Run *runs, int count, double left, double right) {
    for (int i = count - 1; i >= 0 && runs[i].right > left; i--) {
        if (runs[i].left >= right) continue;
        bool keeps_left = runs[i].left <= left, keeps_right = runs[i].right >= right;
        if (keeps_left && keeps_right) {
            if (count == MAX_RUNS_IN_ROW) break;
            memmove(&runs[i + 1], &runs[i], (size_t)(count++ - i) * sizeof *runs);
            runs[i + 1].left = right;
        }
        if (keeps_left) {
            runs[i].right = left;
        } else if (keeps_right) {
            runs[i].left = right;
        } else {
            memmove(&runs[i], &runs[i + 1], (size_t)(--count - i) * sizeof *runs);
        }
    }
    return count;
}

static bool make_room_for_row(Flood *flood) {
    if (flood->run_count + MAX_RUNS_IN_ROW <= flood->run_capacity) return true;
    flood->run_capacity = 2 * flood->run_capacity + 16 * MAX_RUNS_IN_ROW;
    Run *runs = ARENA_ALLOC(flood->context->arena, Run, flood->run_capacity);
    if (runs && flood->run_count > 0) memcpy(runs, flood->runs, (size_t)flood->run_count * sizeof *runs);
    flood->runs = runs;
    return runs != NULL;
}

// The index of the row's first run. NO_NODE when the arena is full.
static int runs_of(Flood *flood, int row, int slice_index) {
    Slice *slice = slice_at(flood, slice_index);
    if (slice && slice->rows[row]) return slice->rows[row] - 1;
    if (!slice || !make_room_for_row(flood)) return NO_NODE;

    Bounds window = flood->query.window;
    Bounds strip = {{window.low.x, window.low.y + row * flood->row_height},
                    {window.high.x, window.low.y + (row + 1) * flood->row_height}};
    Run *runs = &flood->runs[flood->run_count];
    runs[0] = (Run){strip.low.x, strip.high.x, row, .slice = slice_index};
    int count = 1, edges = 1;
    EdgeCursor cursor =
        edges_near(&flood->context->validator.checker.map->edges,
                   (Bounds){vec_sub(strip.low, slice->extent), vec_add(strip.high, slice->extent)},
                   context_poller(flood->context));
    for (const Edge *edge; count > 0 && (edge = edges_next(&cursor)); edges++) {
        Bounds blocked = {{-INFINITY, strip.low.y}, {INFINITY, strip.high.y}};
        if (clip_to_overlap(&blocked, &slice->shape, edge, flood->depth))
            count = block(runs, count, blocked.low.x, blocked.high.x);
    }
    flood->query.max_work -= edges;
    poll_stop(context_poller(flood->context), (int64_t)edges * WORK_PER_EDGE);

    // A row that is all blocked has one run that overlaps nothing.
    if (count == 0) runs[count++] = (Run){INFINITY, .right = -INFINITY};
    runs[count - 1].is_last = true;
    slice->rows[row] = flood->run_count + 1;
    flood->run_count += count;
    return slice->rows[row] - 1;
}

// The flood

static Vec centre_at(const Flood *flood, Pose pose) {
    return vec_add(pose_position(pose), vec_rotate(flood->centre, angle_direction(pose.heading)));
}

// A run that holds only this pose. Its row may lie outside the window.
static Run run_at(const Flood *flood, Pose pose) {
    Vec centre = centre_at(flood, pose);
    double row = floor((centre.y - flood->query.window.low.y) / flood->row_height);
    int slice = (int)floor(angle_wrap(pose.heading) / (2 * PI) * flood->slice_count + 0.5);
    return (Run){centre.x, centre.x, (int)clamp(row, -MAX_ROWS, 2 * MAX_ROWS),
                 .slice = (slice + flood->slice_count) % flood->slice_count};
}

static bool runs_overlap(const Run *a, const Run *b) {
    return a->left <= b->right && b->left <= a->right;
}

// Roughly how far the body must move from a run to the target.
static float distance_between(const Flood *flood, const Run *run, const Run *target) {
    int slices = abs(run->slice - target->slice);
    double turn = min_of(slices, flood->slice_count - slices) * (2 * PI / flood->slice_count);
    return (float)(max_of(max_of(run->left - target->right, target->left - run->right), 0) +
                   abs(run->row - target->row) * flood->row_height + 0.1 * turn * flood->lever_arm);
}

// Opens the new runs that overlap `span`, in its row and slice. False when the arena is full.
static bool open_runs(Flood *flood, Run span, const Run *target) {
    int index = runs_of(flood, span.row, span.slice);
    if (index == NO_NODE) return false;
    for (;; index++) {
        Run *run = &flood->runs[index];
        if (!run->is_reached && runs_overlap(run, &span)) {
            run->is_reached = true;
            if (!heap_push(&flood->open, distance_between(flood, run, target), index)) return false;
        }
        if (run->is_last) return true;
    }
}

static bool is_way_out(const Flood *flood, const Run *run, const Run *target) {
    return run->row <= 0 || run->row >= flood->row_count - 1 || run->left <= flood->query.window.low.x ||
           run->right >= flood->query.window.high.x ||
           (run->row == target->row && run->slice == target->slice && runs_overlap(run, target));
}

// Half a slice moves a corner by about one row. `slack` covers the overlap that is allowed, and rounding.
static bool set_resolution(Flood *flood, double row_height) {
    double height = flood->query.window.high.y - flood->query.window.low.y;
    double slack = 0.01 * row_height + 4 * COLLISION_OVERLAP;
    flood->row_height = max_of(row_height, height / MAX_ROWS);
    flood->row_count = (int)ceil(height / flood->row_height);
    flood->slice_count = (int)clamp(ceil(PI * flood->lever_arm / row_height), 1, MAX_SLICES);
    flood->depth = flood->lever_arm * PI / flood->slice_count + slack;
    flood->run_count = flood->run_capacity = 0;
    flood->open = heap_empty(flood->context->arena);
    flood->slices = ARENA_ALLOC_ZEROED(flood->context->arena, Slice *, flood->slice_count);
    return flood->slices != NULL;
}

static FloodResult flood_at_resolution(Flood *flood, double row_height) {
    if (!set_resolution(flood, row_height)) return FLOOD_UNDECIDED;
    Run first = run_at(flood, flood->query.from), target = run_at(flood, flood->query.to);
    if (is_way_out(flood, &first, &target)) return FLOOD_ESCAPED;
    if (!open_runs(flood, first, &target) || flood->open.count == 0) return FLOOD_UNDECIDED;

    while (flood->open.count > 0) {
        Run run = flood->runs[heap_pop(&flood->open)];
        if (is_way_out(flood, &run, &target)) return FLOOD_ESCAPED;
        int count = flood->slice_count;
        const int rows[] = {run.row - 1, run.row + 1, run.row, run.row};
        const int slices[] = {run.slice, run.slice, (run.slice + 1) % count, (run.slice + count - 1) % count};
        for (int i = 0; i < 4; i++) {
            if (!open_runs(flood, (Run){run.left, run.right, rows[i], .slice = slices[i]}, &target))
                return FLOOD_UNDECIDED;
        }
        if (flood->query.max_work < 0 || context_is_interrupted(flood->context)) return FLOOD_UNDECIDED;
    }
    return FLOOD_CLOSED;
}

FloodResult flood_poses(PlannerContext *context, FloodQuery query) {
    // The body's centre never leaves the world.
    Vec size = context->validator.checker.map->world->size;
    Body body = vehicle_padded_body(context->space.vehicle);
    double radius = body_inner_radius(body);
    query.window = (Bounds){
        {max_of(query.window.low.x, -radius), max_of(query.window.low.y, -radius)},
        {min_of(query.window.high.x, size.x + radius), min_of(query.window.high.y, size.y + radius)}};
    Flood flood = {context, .query = query};
    set_shape(&flood, body);
    if (flood.shape.count < 3) return FLOOD_UNDECIDED;

    FloodResult result = FLOOD_ESCAPED;
    size_t mark = context->arena->used;
    for (int i = 0; i < RESOLUTIONS && result == FLOOD_ESCAPED; i++) {
        result = flood_at_resolution(&flood, FIRST_RESOLUTION * radius / (1 << i));
        arena_rewind(context->arena, mark);
    }
    return result;
}
