#include "server/motion/path_json.h"

#include "engine/referee/rounding.h"
#include "engine/robot/trajectory.h"
#include "server/json/writer.h"
#include "server/motion/place.h"

enum { MAX_SAMPLES_OF_AN_ORDER = 1000 };

static const Field segment_fields[] = {
    {"length", &field_number, offsetof(Segment, length), -REFEREE_MAX_TRAVEL, REFEREE_MAX_TRAVEL,
     .unit = "metres"},
    {"curvature", &field_number, offsetof(Segment, curvature), .min = -1e9, .max = 1e9},
    {"turn", &field_number, offsetof(Segment, turn), -REFEREE_MAX_TRAVEL, REFEREE_MAX_TRAVEL,
     .unit = "radians"},
    {0},
};

static bool read_segment(const json_t *object, Segment *segment, ValidationError *error) {
    *segment = (Segment){0};
    if (!fields_read(segment_fields, object, segment, error)) return false;
    bool is_arc = field_is_given(object, "length"), turns = field_is_given(object, "turn");
    if (segment->turn != 0 ? segment->length == 0 && segment->curvature == 0 : is_arc || turns) return true;
    return error_set(error, "A segment is either an arc, {\"length\": 2, \"curvature\": 0.1}, or a turn "
                            "in place, {\"turn\": 1.57}.");
}

static bool travel_fits(double travel, ValidationError *error) {
    return travel <= REFEREE_MAX_TRAVEL ||
           error_set(error, "A path may drive and turn %.0f metres and radians in all, not %.0f.",
                     REFEREE_MAX_TRAVEL, travel);
}

bool segments_read(const json_t *array, Arena *arena, Path *path, ValidationError *error) {
    if (!path_reserve(path, (int)json_array_size(array), arena)) return false;
    double travel = 0;
    for (size_t i = 0; i < json_array_size(array); i++) {
        Segment *segment = &path->segments[path->count++];
        if (!read_segment(json_array_get(array, i), segment, error)) return error_in_item(error, i);
        travel += fabs(segment->length) + fabs(segment_heading_change(*segment));
    }
    return travel_fits(travel, error);
}

// `given` gets the numbers as they are written.
static bool read_pose(const json_t *item, const View *view, const World *world, VehicleState *given,
                      VehicleState *state, ValidationError *error) {
    if (!json_is_object(item)) {
        if (!view_read_numbers(view, "path", item, given, error)) return false;
        *state = view_to_engine(view, *given);
        return true;
    }
    Place place = {0};
    if (!place_read(view, world, "path", item, &place, error)) return false;
    if (!world_is_grid(world) && view->cell_size > 0) {
        Grid raster = cells_over(world, view->cell_size);
        Vec centre = grid_centre(&raster, place.cell);
        *state = (VehicleState){.pose = {centre.x, centre.y, 0}};
        return true;
    }
    *state = place.state;
    if (view->ignores_heading && world_is_grid(world)) return true;
    return error_set(error,
                     "A path of cells is for a point on a grid. Give this one as poses [x, y, heading].");
}

// A grid planner's cells are exact, although they are whole numbers.
static bool gives_exact_cells(const View *view, const World *world) {
    return view->frame.in_cells &&
           (view->cell_size > 0 || (view->ignores_heading && view->frame.scale == world->grid.cell_size));
}

static VehicleState *read_poses(const json_t *array, const View *view, const World *world, Arena *arena,
                                PoseList *poses, ValidationError *error) {
    size_t count = json_array_size(array), width = json_array_size(json_array_get(array, 0));
    VehicleState *states = ARENA_ALLOC(arena, VehicleState, count);
    size_t mark = arena->used;
    VehicleState *given = ARENA_ALLOC_ZEROED(arena, VehicleState, count);
    if (!states || !given) return NULL;
    double travel = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(array, i);
        bool is_read = read_pose(item, view, world, &given[i], &states[i], error);
        if (is_read && view_has_trailer(view) && json_array_size(item) != width)
            is_read = error_set(error, "Give the trailer's heading in every pose, or in none.");
        if (!is_read) {
            error_in_item(error, i);
            return NULL;
        }
        if (i > 0) travel += vec_distance(pose_position(states[i - 1].pose), pose_position(states[i].pose));
    }
    *poses = (PoseList){states, (int)count, view_has_trailer(view) && width < DIMENSION_WITH_TRAILER,
                        .rounding = THREE_DECIMALS};
    PoseUnits units = {view->frame.scale, view->frame.in_degrees ? PI / 180 : 1, view->reference_ahead};
    if (!gives_exact_cells(view, world)) poses_find_rounding(poses, given, units);
    arena_rewind(arena, mark);
    return travel_fits(travel, error) ? states : NULL;
}

bool poses_read(const json_t *array, const View *view, const World *world, Arena *arena, PoseList *poses,
                ValidationError *error) {
    return read_poses(array, view, world, arena, poses, error) != NULL;
}

VehicleState *positions_read(const json_t *array, const View *view, const World *world, Arena *arena,
                             PoseList *poses, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_array_size(json_array_get(array, i)) == 2) continue;
        error_set(error, "The path begins with [x, y]. Give a heading in every pose, or in none.");
        error_in_item(error, i);
        return NULL;
    }
    View of_points = view_of(view->frame, world, NULL);
    VehicleState *states = read_poses(array, &of_points, world, arena, poses, error);
    poses->lacks_trailer_headings = view_has_trailer(view);
    return states;
}

void segments_write(Path path, Buffer *out) {
    json_begin_array(NULL, out);
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        json_begin_object(NULL, out);
        if (segment.turn != 0) {
            json_write_exact("turn", segment.turn, out);
        } else {
            json_write_exact("length", segment.length, out);
            json_write_exact("curvature", segment.curvature, out);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

void path_write_samples(const View *view, const Vehicle *vehicle, VehicleState start, Path path,
                        Sampling sampling, Buffer *out) {
    Sampler sampler = sampler_start(vehicle, start, path, sampling.step, sampling.max_count);
    json_begin_array(NULL, out);
    for (VehicleState state; sampler_next(&sampler, &state);) view_write_state(view, state, out);
    json_end_array(out);
}

// A chord of this many radians strays from its arc by less than 1% of the radius.
#define POLYLINE_TURN 0.25

enum { POLYLINE_DECIMALS = 3, MAX_CHORDS_PER_ARC = 32 };

static void write_position(const View *view, Pose pose, Buffer *out) {
    pose = view_from_engine(view, (VehicleState){.pose = pose}).pose;
    json_write_decimals(NULL, (double[]){pose.x, pose.y}, 2, POLYLINE_DECIMALS, out);
}

void path_write_polyline(const View *view, Pose start, Path path, Buffer *out) {
    json_begin_array(NULL, out);
    write_position(view, start, out);
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        int chords =
            (int)clamp(ceil(fabs(segment_heading_change(segment)) / POLYLINE_TURN), 1, MAX_CHORDS_PER_ARC);
        // A turn in place adds no point, unless the line would otherwise have no second end.
        if (segment.length == 0) chords = path.count == 1;
        for (int chord = 1; chord <= chords; chord++)
            write_position(view, segment_end(start, segment_part(segment, (double)chord / chords)), out);
        start = segment_end(start, segment);
    }
    json_end_array(out);
}

void order_write_path(const View *view, const Vehicle *vehicle, VehicleState start, Path path, double step,
                      Buffer *out) {
    if (path.count > 0) {
        json_write_key("path", out);
        path_write_samples(view, vehicle, start, path, (Sampling){step, MAX_SAMPLES_OF_AN_ORDER}, out);
    } else {
        json_write_numbers("path", NULL, 0, out);
    }
    json_write_key("segments", out);
    segments_write(path, out);
}
