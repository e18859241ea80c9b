// Reads a problem of the dynobench benchmark (Ortiz-Haro and Hönig): bounds, boxes, and robots with their
// starts and goals.
#include "server/maps/formats.h"

enum { BOX_CORNERS = 4, MAX_ROBOTS = 100 };

static const VehiclePreset robots[] = {
    {"unicycle1_v0",
     {&diff_drive_kind, {.rear = 0.25, .front = 0.25, .half_width = 0.125}, .speed = 0.5, .turn_rate = 0.5}},
    {"car1_v0",
     {&trailer_kind,
      {.rear = 0.25, .front = 0.25, .half_width = 0.125},
      .turning_radius = 0.14433756729740646, // 0.25 / tan(π/3)
      .speed = 0.5,
      .trailer = {{.rear = 0.15, .front = 0.15, .half_width = 0.125},
                  .hitch_to_axle = 0.5,
                  .max_hitch_angle = PI / 4}}},
};

static bool read_vec(Yaml *yaml, YamlNode mapping, const char *key, Vec *vec) {
    double values[2] = {0};
    bool read = yaml_numbers(yaml, mapping, key, 2, values);
    *vec = (Vec){values[0], values[1]};
    return read;
}

static bool read_box(Yaml *yaml, YamlNode obstacle, Vec origin, Vec corners[BOX_CORNERS]) {
    YamlNode type;
    Vec centre, size;
    if (!yaml_required(yaml, obstacle, "type", &type)) return false;
    if (!slice_equals_nocase(yaml_text(type), "box"))
        return file_error(yaml->file, yaml_line(type), "an obstacle's type must be box, not \"%.*s\"",
                          SLICE_ARGS(yaml_text(type)));
    if (!read_vec(yaml, obstacle, "center", &centre) || !read_vec(yaml, obstacle, "size", &size))
        return false;
    if (size.x <= 0 || size.y <= 0)
        return file_error(yaml->file, yaml_line(obstacle), "a box's size must be above 0");
    for (int i = 0; i < BOX_CORNERS; i++) {
        Vec offset = {(i % 3 ? size.x : -size.x) / 2, (i / 2 ? size.y : -size.y) / 2};
        corners[i] = vec_add(vec_sub(centre, origin), offset);
    }
    return true;
}

static bool read_environment(Yaml *yaml, YamlNode environment) {
    YamlNode obstacles;
    Vec low, high;
    int count;
    if (!read_vec(yaml, environment, "min", &low) || !read_vec(yaml, environment, "max", &high) ||
        !yaml_optional(yaml, environment, "obstacles", &obstacles) ||
        !yaml_list(yaml, obstacles, "obstacles", WORLD_MAX_POLYGONS, &count))
        return false;
    World *world =
        input_file_create_polygons(yaml->file, yaml_line(environment), low, high, count, count * BOX_CORNERS);
    for (int i = 0; world && i < count; i++) {
        world->polygons[i] = (Polygon){world->vertices + i * BOX_CORNERS, BOX_CORNERS};
        if (!read_box(yaml, yaml_item(yaml, obstacles, i), low, world->polygons[i].vertices)) return false;
    }
    return world != NULL;
}

static bool read_state(Yaml *yaml, YamlNode robot, const char *key, const Vehicle *vehicle,
                       VehicleState *state) {
    double values[4] = {0};
    bool read = yaml_numbers(yaml, robot, key, vehicle->kind->dimension, values);
    *state = (VehicleState){{values[0], values[1], values[2]}, values[3]};
    return read;
}

static bool add_problem(Yaml *yaml, YamlNode robot, const Vehicle *vehicle) {
    SceneProblem problem = {*vehicle, .optimal_length = NAN};
    if (!read_state(yaml, robot, "start", vehicle, &problem.start) ||
        !read_state(yaml, robot, "goal", vehicle, &problem.goal))
        return false;
    scene_add_problem(yaml->file->context->scene, problem);
    return true;
}

// An unknown type of robot is only a warning, because the world is still useful without it.
static bool read_robot(Yaml *yaml, YamlNode robot) {
    YamlNode type, goal;
    if (!yaml_required(yaml, robot, "type", &type) || !yaml_required(yaml, robot, "goal", &goal))
        return false;
    for (size_t i = 0; i < sizeof robots / sizeof *robots; i++) {
        if (slice_equals_nocase(yaml_text(type), robots[i].name))
            return add_problem(yaml, robot, &robots[i].vehicle);
    }
    scene_warn(yaml->file->context->scene,
               "%s, line %d: the robot \"%.*s\" was left out; Paddock knows unicycle1_v0 and car1_v0",
               yaml->file->name, yaml_line(type), SLICE_ARGS(yaml_text(type)));
    return true;
}

bool dynobench_read(Yaml *yaml) {
    YamlNode environment, list;
    int count;
    if (!yaml_required(yaml, yaml->root, "environment", &environment) ||
        !read_environment(yaml, environment) || !yaml_required(yaml, yaml->root, "robots", &list) ||
        !yaml_list(yaml, list, "robots", MAX_ROBOTS, &count))
        return false;
    for (int i = 0; i < count; i++) {
        if (!read_robot(yaml, yaml_item(yaml, list, i))) return false;
    }
    if (count > 1)
        scene_warn(yaml->file->context->scene,
                   "%s has %d robots: each is a separate problem, without the other robots", yaml->file->name,
                   count);
    return true;
}
