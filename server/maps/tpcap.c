// A case of the Trajectory Planning Competition for Automated Parking: start, goal, the number of obstacles,
// each one's number of vertices, then the vertices.
#include "server/maps/formats.h"

#define MARGIN 8.0 // from the start and the goal to the wall, as in the organisers' viewer
#define WHEELBASE 2.8
#define MAX_STEER 0.75

typedef struct Numbers {
    const InputFile *source;
    WordStream stream;
    int taken;
} Numbers;

static Vehicle competition_car(void) {
    Vec steer = angle_direction(MAX_STEER);
    return (Vehicle){&car_kind,
                     {.rear = 0.929, .front = WHEELBASE + 0.96, .half_width = 1.942 / 2},
                     .turning_radius = WHEELBASE * steer.x / steer.y,
                     .speed = vehicle_preset("car")->speed};
}

static int line_of(const Numbers *numbers) {
    return numbers->stream.lines.number;
}

static bool take(Numbers *numbers, const char *what, double *value) {
    Slice word;
    if (!word_stream_next(&numbers->stream, &word))
        return file_error(numbers->source, line_of(numbers), "the file ends after %d numbers, before %s",
                          numbers->taken, what);
    numbers->taken++;
    if (slice_to_number(word, value) && fabs(*value) <= WORLD_MAX_COORDINATE) return true;
    return file_error(numbers->source, line_of(numbers),
                      "value %d (%s) must be a number within ±%g, not \"%.*s\"", numbers->taken, what,
                      WORLD_MAX_COORDINATE, SLICE_ARGS(word));
}

static bool take_count(Numbers *numbers, const char *what, int least, int most, int *count) {
    double value = 0;
    if (!take(numbers, what, &value)) return false;
    *count = (int)clamp(value, least, most);
    return *count == value || file_error(numbers->source, line_of(numbers),
                                         "value %d (%s) must be a whole number from %d to %d, not %.15g",
                                         numbers->taken, what, least, most, value);
}

static bool take_pose(Numbers *numbers, const char *what, Pose *pose) {
    return take(numbers, what, &pose->x) && take(numbers, what, &pose->y) &&
           take(numbers, what, &pose->heading);
}

static bool take_vertex_count(Numbers *numbers, int *count) {
    return take_count(numbers, "an obstacle's number of vertices", 3, WORLD_MAX_VERTICES, count);
}

// Reads ahead, on a copy of the numbers.
static bool count_vertices(Numbers numbers, int polygon_count, int *total) {
    for (int i = 0, count = 0; i < polygon_count; i++) {
        if (!take_vertex_count(&numbers, &count)) return false;
        if ((*total += count) > WORLD_MAX_VERTICES)
            return file_error(numbers.source, line_of(&numbers),
                              "there are more vertices than the limit of %d", WORLD_MAX_VERTICES);
    }
    return true;
}

static bool take_polygons(Numbers *numbers, World *world) {
    for (int i = 0, first = 0; i < world->polygon_count; first += world->polygons[i++].count) {
        world->polygons[i].vertices = world->vertices + first;
        if (!take_vertex_count(numbers, &world->polygons[i].count)) return false;
    }
    for (int i = 0; i < world->vertex_count; i++) {
        Vec vertex = {0};
        if (!take(numbers, "a vertex's x", &vertex.x) || !take(numbers, "a vertex's y", &vertex.y))
            return false;
        world->vertices[i] = vec_sub(vertex, pose_position(world->origin));
    }
    Slice word;
    return !word_stream_next(&numbers->stream, &word) ||
           file_error(numbers->source, line_of(numbers),
                      "\"%.*s\" follows the last of the %d vertices that the counts announce",
                      SLICE_ARGS(word), world->vertex_count);
}

static bool read_case(Numbers *numbers) {
    Pose start = {0}, goal = {0};
    int polygons = 0, vertices = 0;
    if (!take_pose(numbers, "the start", &start) || !take_pose(numbers, "the goal", &goal) ||
        !take_count(numbers, "the number of obstacles", 0, WORLD_MAX_POLYGONS, &polygons) ||
        !count_vertices(*numbers, polygons, &vertices))
        return false;
    Vec low = {min_of(start.x, goal.x) - MARGIN, min_of(start.y, goal.y) - MARGIN};
    Vec high = {max_of(start.x, goal.x) + MARGIN, max_of(start.y, goal.y) + MARGIN};
    World *world = source_create_polygons(numbers->source, line_of(numbers), low, high, polygons, vertices);
    scene_add_problem(
        numbers->source->upload->scene,
        (SceneProblem){competition_car(), {.pose = start}, {.pose = goal}, .optimal_length = NAN});
    return world && take_polygons(numbers, world);
}

bool tpcap_read(const InputFile *source) {
    if (read_case(&(Numbers){source, .stream.lines = source_table(source)})) return true;
    ValidationError *error = source->upload->error;
    if (*error->detail) error_append(error, " (read as a TPCAP case, since a plain grid holds only 0 and 1)");
    return false;
}
