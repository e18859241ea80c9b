// POST /v1/steer: a car's shortest curve between two poses, with no obstacles.
#include "server/plans/query.h"

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"

enum { MAX_SAMPLES = 100000, MAX_SAMPLES_BY_DEFAULT = 2000, STEPS_PER_RADIUS = 20 };

typedef struct Steering {
    double turning_radius, step;
    Pose start, goal;
    bool reverse;
} Steering;

static const Field steering_fields[] = {
    {"turning_radius", &field_number, offsetof(Steering, turning_radius), .min = 0.001, .max = 1e4,
     .unit = "metres", .required = true},
    {"start", &field_pose, offsetof(Steering, start), .required = true},
    {"goal", &field_pose, offsetof(Steering, goal), .required = true},
    {"step", &field_number, offsetof(Steering, step), .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"reverse", &field_flag, .offset = offsetof(Steering, reverse)},
    {0},
};

bool answer_steer(QueryContext *query) {
    Steering steering = {.reverse = true};
    if (!fields_read(steering_fields, query->document, &steering, &query->error)) return false;
    Vehicle car = *vehicle_preset("car");
    car.turning_radius = steering.turning_radius;
    car.forward_only = !steering.reverse;
    Curve curve = {.count = 0};
    car.kind->connect(&car, steering.start, steering.goal, INFINITY, &curve, 1);
    View view = view_of(PLAIN_FRAME, &(World){.origin = {0}}, &car);
    Sampling sampling = steering.step > 0
                            ? (Sampling){steering.step, MAX_SAMPLES}
                            : (Sampling){steering.turning_radius / STEPS_PER_RADIUS, MAX_SAMPLES_BY_DEFAULT};

    Buffer *out = &query->answer;
    json_begin_object(NULL, out);
    json_write_exact("length", path_length(curve_path(&curve)), out);
    json_write_key("segments", out);
    segments_write(curve_path(&curve), out);
    json_write_key("path", out);
    path_write_samples(&view, &car, (VehicleState){.pose = steering.start}, curve_path(&curve), sampling,
                       out);
    json_end_object(out);
    return true;
}
