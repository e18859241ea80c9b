// Reads a case of TPCAP, the Trajectory Planning Competition for Automated Parking. It is one list of
// numbers: the start, the goal, the number of obstacles, the number of vertices of each, and then all
// vertices.
#include "server/maps/formats.h"

#define MARGIN 8.0 // metres from the start and the goal to the wall, as in the organisers' viewer
#define WHEELBASE 2.8
#define MAX_STEER 0.75

typedef struct NumberReader {
    const InputFile *file;
    WordStream stream;
    int count; // of the numbers read so far
} NumberReader;

static Vehicle competition_car(void) {
    Vec steer = angle_direction(MAX_STEER);
    return (Vehicle){&car_kind,
                     {.rear = 0.929, .front = WHEELBASE + 0.96, .half_width = 1.942 / 2},
                     .turning_radius = WHEELBASE * steer.x / steer.y,
                     .speed = vehicle_preset("car")->speed};
}

static int line_of(const NumberReader *reader) {
    return reader->stream.lines.number;
}

static bool read_number(NumberReader *reader, const char *what, double *value) {
    Slice word;
    if (!word_stream_next(&reader->stream, &word))
        return file_error(reader->file, line_of(reader), "the file ends after %d numbers, before %s",
                          reader->count, what);
    reader->count++;
    if (slice_to_number(word, value) && fabs(*value) <= WORLD_MAX_COORDINATE) return true;
    return file_error(reader->file, line_of(reader),
                      "value %d (%s) must be a number within ±%g, not \"%.*s\"", reader->count, what,
                      WORLD_MAX_COORDINATE, SLICE_ARGS(word));
}

static bool read_count(NumberReader *reader, const char *what, int min, int max, int *count) {
    double value = 0;
    if (!read_number(reader, what, &value)) return false;
    *count = (int)clamp(value, min, max);
    return *count == value || file_error(reader->file, line_of(reader),
                                         "value %d (%s) must be a whole number from %d to %d, not %.15g",
                                         reader->count, what, min, max, value);
}

static bool read_pose(NumberReader *reader, const char *what, Pose *pose) {
    return read_number(reader, what, &pose->x) && read_number(reader, what, &pose->y) &&
           read_number(reader, what, &pose->heading);
}

static bool read_vertex_count(NumberReader *reader, int *count) {
    return read_count(reader, "an obstacle's number of vertices", 3, WORLD_MAX_VERTICES, count);
}

// Looks ahead: it reads from a copy of the reader, so the caller's does not move.
static bool count_vertices(NumberReader reader, int polygon_count, int *total) {
    for (int i = 0, count = 0; i < polygon_count; i++) {
        if (!read_vertex_count(&reader, &count)) return false;
        if ((*total += count) > WORLD_MAX_VERTICES)
            return file_error(reader.file, line_of(&reader), "there are more vertices than the limit of %d",
                              WORLD_MAX_VERTICES);
    }
    return true;
}

static bool read_polygons(NumberReader *reader, World *world) {
    for (int i = 0, first = 0; i < world->polygon_count; first += world->polygons[i++].count) {
        world->polygons[i].vertices = world->vertices + first;
        if (!read_vertex_count(reader, &world->polygons[i].count)) return false;
    }
    for (int i = 0; i < world->vertex_count; i++) {
        Vec vertex = {0};
        if (!read_number(reader, "a vertex's x", &vertex.x) ||
            !read_number(reader, "a vertex's y", &vertex.y))
            return false;
        world->vertices[i] = vec_sub(vertex, pose_position(world->origin));
    }
    Slice word;
    return !word_stream_next(&reader->stream, &word) ||
           file_error(reader->file, line_of(reader),
                      "\"%.*s\" follows the last of the %d vertices that the counts announce",
                      SLICE_ARGS(word), world->vertex_count);
}

static bool read_case(NumberReader *reader) {
    Pose start = {0}, goal = {0};
    int polygons = 0, vertices = 0;
    if (!read_pose(reader, "the start", &start) || !read_pose(reader, "the goal", &goal) ||
        !read_count(reader, "the number of obstacles", 0, WORLD_MAX_POLYGONS, &polygons) ||
        !count_vertices(*reader, polygons, &vertices))
        return false;
    Vec low = {min_of(start.x, goal.x) - MARGIN, min_of(start.y, goal.y) - MARGIN};
    Vec high = {max_of(start.x, goal.x) + MARGIN, max_of(start.y, goal.y) + MARGIN};
    World *world = input_file_create_polygons(reader->file, line_of(reader), low, high, polygons, vertices);
    scene_add_problem(
        reader->file->context->scene,
        (SceneProblem){competition_car(), {.pose = start}, {.pose = goal}, .optimal_length = NAN});
    return world && read_polygons(reader, world);
}

bool tpcap_read(const InputFile *file) {
    Lines lines = {.rest = file->bytes};
    if (lines_skip_titles(&lines) > 0) input_file_warn_of_title(file, lines.number);
    if (read_case(&(NumberReader){file, .stream.lines = lines})) return true;
    ValidationError *error = file->context->error;
    if (*error->detail) error_append(error, " (read as a TPCAP case, since it is not a table of 0 and 1)");
    return false;
}
