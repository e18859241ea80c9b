#include "server/plans/plan_request.h"

#include "engine/planner/route/route.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/waypoints.h"
#include "server/worlds/world_request.h"

// A request as far as it can be read before its world and vehicle are known.
typedef struct RawRequest {
    const json_t *world, *start, *goal, *waypoints, *options, *segments, *path, *cells, *search, *tree;
    Moves moves;
    Vehicle vehicle;
    Arm arm; // without links if there is none
    Slot slot;
    const Planner *planner;
    Frame frame, path_frame;
    Tolerance tolerance;
} RawRequest;

enum { CHECK_MAX_CELLS = 1000000 };

#define AT(member) offsetof(RawRequest, member)

const Field tolerance_fields[] = {
    {"position", &field_number, offsetof(Tolerance, position), .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"heading", &field_number, offsetof(Tolerance, heading), .max = 6.3, .unit = "radians"},
    {"trailer_heading", &field_number, offsetof(Tolerance, trailer_heading), .min = 1e-6, .max = 6.3,
     .unit = "radians"},
    {0},
};

static bool read_neighbours(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double count = json_number_value(value);
    if (count != 4 && count != 8) return field_refuse(field, value, error);
    *(int *)slot = (int)count;
    return true;
}

static void write_neighbours(const Field *field, const void *slot, Buffer *out) {
    field_int.write(field, slot, out);
}

static void describe_neighbours(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "4 or 8");
}

static const FieldType field_neighbours = {read_neighbours, write_neighbours, describe_neighbours};

const Field moves_fields[] = {
    {"neighbours", &field_neighbours, .offset = offsetof(Moves, neighbours)},
    {"cut_corners", &field_flag, .offset = offsetof(Moves, cut_corners)},
    {"squeeze", &field_flag, .offset = offsetof(Moves, squeeze)},
    {0},
};

// Its slot is the whole request. A refusal is worded by the field's type, so each reader gets its own.
static bool read_robot(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    RawRequest *raw = slot;
    bool is_arm = vehicle_is_arm(value);
    Field robot = {field->name, .type = is_arm ? &field_arm : &field_vehicle};
    return robot.type->read(&robot, value, is_arm ? (void *)&raw->arm : &raw->vehicle, error);
}

static const FieldType field_robot = {.read = read_robot};

#define REQUEST_FIELDS                                                                                       \
    WORLD_FIELD(AT(world), .required = true), {"vehicle", &field_robot, .offset = 0},                        \
        PLACE_FIELD("start", AT(start), .required = false),                                                  \
        PLACE_FIELD("goal", AT(goal), .required = false),                                                    \
        {"waypoints", &field_array, AT(waypoints), .max = MAX_WAYPOINTS, .unit = "waypoints"},               \
        {"planner", &field_planner, .offset = AT(planner)}, {"options", &field_json, .offset = AT(options)}, \
        {"moves", &field_object, AT(moves), .fields = moves_fields},                                         \
        {"frame", &field_object, AT(frame), .fields = frame_fields},                                         \
        {"tolerance", &field_object, AT(tolerance), .fields = tolerance_fields}, SLOT_FIELD(AT(slot)), {     \
        "optimal_length", &field_ignored, .offset = 0                                                        \
    }

static const Field plan_fields[] = {REQUEST_FIELDS, {0}};

static const Field check_fields[] = {
    REQUEST_FIELDS,
    {"segments", &field_array, AT(segments), .max = REFEREE_MAX_STEPS, .unit = "segments"},
    {"path", &field_array, AT(path), .min = 1, .max = REFEREE_MAX_STEPS, .unit = "poses"},
    {"cells", &field_array, AT(cells), .max = CHECK_MAX_CELLS, .unit = "cells"},
    {"search", &field_json, .offset = AT(search)},
    {"tree", &field_json, .offset = AT(tree)},
    {"path_frame", &field_object, AT(path_frame), .fields = frame_fields},
    {0},
};

static bool planner_suits(const Planner *planner, const StateSpace *space, ValidationError *error) {
    if (planner_serves(planner, space)) return true;
    const char *usual = planner_default_for(space)->name;
    if (planner->needs & ROBOT_ON_CELLS) {
        error_set(error,
                  "\"%s\" goes from cell to cell and takes no vehicle. Leave \"vehicle\" out, or use \"%s\".",
                  planner->name, usual);
    } else if (space_has(space, ROBOT_ON_CELLS)) {
        error_set(error, "\"%s\" needs a \"vehicle\", such as \"%s\".", planner->name,
                  planner->needs & ROBOT_IS_POINT ? "point" : "car");
    } else {
        bool lacks_steering = planner->needs & ~space->abilities & ROBOT_STEERS_EXACTLY;
        error_set(error, "\"%s\" does not serve this %s%s. Use \"%s\".", planner->name, space->robot_type,
                  lacks_steering ? ", which no single curve can bring to an exact state" : "", usual);
        return error_in_field(error, "planner");
    }
    return error_in_field(error, "vehicle");
}

// Some members have a meaning only for a robot that goes from cell to cell.
static bool suits_robot(const json_t *document, const char *name, const StateSpace *space,
                        ValidationError *error) {
    if (!field_is_given(document, name) || space_has(space, ROBOT_ON_CELLS)) return true;
    error_set(error, "\"%s\" is for going from cell to cell. Leave out either \"%s\" or \"vehicle\".", name,
              name);
    return error_in_field(error, name);
}

static bool arrival_suits_robot(const json_t *options, const StateSpace *space, ValidationError *error) {
    if (!space_has(space, ROBOT_ON_CELLS) || !field_is_given(options, "arrive")) return true;
    error_set(error, "A grid planner has no field \"arrive\": it ends in the goal's cell. Leave it out, or "
                     "give a \"vehicle\", "
                     "such as \"point\".");
    error_in_field(error, "arrive");
    return error_in_field(error, "options");
}

static void adopt_problem(PlanRequest *request, const SceneProblem *problem) {
    const World *world = request->scene.world;
    if (!problem->vehicle.kind) {
        request->start = place_of_cell(world, problem->start_cell);
        request->goal = place_of_cell(world, problem->goal_cell);
        return;
    }
    View view = view_of(PLAIN_FRAME, world, plan_request_vehicle(request));
    SceneProblem suited = scene_problem_for(*problem, &request->vehicle);
    request->start = (Place){.is_given = true, .state = view_to_engine(&view, suited.start)};
    request->goal = (Place){.is_given = true, .state = view_to_engine(&view, suited.goal)};
}

static bool read_end(const PlanRequest *request, const char *name, const json_t *value, Place *place,
                     ValidationError *error) {
    const World *world = request->scene.world;
    if (!(place == &request->goal ? goal_place_read : place_read)(&request->view, world, name, value, place,
                                                                  error))
        return error_in_field(error, name);
    bool needs_state = plan_request_vehicle(request) || request->path || request->segments;
    return !needs_state || place_has_state(place, world, name, error);
}

static bool read_joints(const PlanRequest *request, const char *key, const char *name, const json_t *value,
                        State *state, ValidationError *error) {
    return !value || joints_read(&request->arm.view, name, value, state, error) || error_in_field(error, key);
}

static bool read_arm_ends(const RawRequest *raw, PlanRequest *request, ValidationError *error) {
    ArmRequest *arm = &request->arm;
    const World *world = request->scene.world;
    if (!arm_view_of(raw->frame, request->space.arm, world, &arm->view, error))
        return error_in_field(error, "frame");
    if (!arm_view_of(request->path_frame, request->space.arm, world, &arm->path_view, error))
        return error_in_field(error, "path_frame");
    request->start.is_given = raw->start != NULL;
    request->goal.is_given = raw->goal != NULL;
    return read_joints(request, "start", "\"start\"", raw->start, &arm->start, error) &&
           read_joints(request, "goal", "\"goal\"", raw->goal, &arm->goal, error);
}

static bool read_ends(const RawRequest *raw, PlanRequest *request, ValidationError *error) {
    if (request->space.arm) return read_arm_ends(raw, request, error);
    request->view = view_of(raw->frame, request->scene.world, plan_request_vehicle(request));
    if (scene_problem_count(&request->scene) == 1) {
        SceneProblem problem = scene_problem(&request->scene, 0);
        adopt_problem(request, &problem);
    }
    return read_end(request, "start", raw->start, &request->start, error) &&
           read_end(request, "goal", raw->goal, &request->goal, error);
}

static StateSpace space_of_robot(const RawRequest *raw, PlanRequest *request) {
    const World *world = request->scene.world;
    if (plan_request_vehicle(request)) return vehicle_space(&request->vehicle, world);
    if (raw->arm.link_count == 0) return cell_space(world);
    request->arm.given = raw->arm;
    request->arm.in_engine_frame = arm_in_engine_frame(raw->arm, world);
    return arm_space(&request->arm.in_engine_frame, world);
}

static bool read_request(const Field *fields, const json_t *document, const Scene *stored,
                         PlanRequest *request, ValidationError *error) {
    RawRequest raw = {.frame = PLAIN_FRAME,
                      .path_frame = PLAIN_FRAME,
                      .tolerance = DEFAULT_TOLERANCE,
                      .moves = DEFAULT_MOVES};
    *request = (PlanRequest){0};
    if (vehicle_is_arm(json_object_get(document, "vehicle"))) raw.tolerance.heading = ARM_DEFAULT_TOLERANCE;
    if (!fields_read(fields, document, &raw, error)) return false;
    *request = (PlanRequest){.vehicle = raw.vehicle,
                             .waypoints = raw.waypoints,
                             .tolerance = raw.tolerance,
                             .segments = raw.segments,
                             .path = raw.path,
                             .cells = raw.cells,
                             .search = raw.search,
                             .tree = raw.tree,
                             .has_path_frame = field_is_given(document, "path_frame"),
                             .given_start = raw.start,
                             .given_goal = raw.goal};
    request->path_frame = request->has_path_frame ? raw.path_frame : raw.frame;
    const Vehicle *vehicle = plan_request_vehicle(request);
    if (!world_request_read(raw.world, (WorldContext){stored, vehicle, raw.slot}, &request->scene, error))
        return error_in_field(error, "world");
    request->space = space_of_robot(&raw, request);
    request->space.moves = raw.moves;
    if (!suits_robot(document, "moves", &request->space, error) ||
        !suits_robot(document, "cells", &request->space, error) ||
        !suits_robot(document, "search", &request->space, error))
        return false;
    const Planner *planner = raw.planner ? raw.planner : planner_default_for(&request->space);
    if (!planner_suits(planner, &request->space, error)) return false;

    if (!read_ends(&raw, request, error) || !waypoints_are_readable(request, error) ||
        !arrival_suits_robot(raw.options, &request->space, error))
        return false;
    if (!plan_options_read(raw.options, planner, &request->space, &request->options, error))
        return error_in_field(error, "options");
    request->vehicle.margin = request->arm.in_engine_frame.margin = request->options.margin;
    return true;
}

static bool require(const PlanRequest *request, const Place *place, const char *name,
                    ValidationError *error) {
    Field field = PLACE_FIELD(name, 0, .required = true);
    if (request->space.arm) field.unit = "a list of joint angles, one for each link";
    return place->is_given || field_read(&field, NULL, NULL, error);
}

static bool planner_accepts(const PlanRequest *request, ValidationError *error) {
    const Planner *planner = request->options.planner;
    const char *refusal = planner->refusal ? planner->refusal(&request->space, &request->options) : NULL;
    const char *field = refusal ? "planner" : "waypoints";
    if (!refusal) refusal = route_refusal(waypoint_count(request), &request->options);
    if (!refusal) return true;
    error_set(error, "%s", refusal);
    return error_in_field(error, field);
}

bool plan_request_read(const json_t *document, const Scene *stored, PlanRequest *request,
                       ValidationError *error) {
    return read_request(plan_fields, document, stored, request, error) &&
           require(request, &request->start, "start", error) &&
           require(request, &request->goal, "goal", error) && planner_accepts(request, error);
}

// A search that found no way has no cells.
static bool read_way_of_search(PlanRequest *request, ValidationError *error) {
    if (request->path || request->segments) {
        error_set(error, "With \"search\", give the way as \"cells\", a list of [column, row].");
        return error_in_field(error, request->path ? "path" : "segments");
    }
    if (waypoint_count(request) > 0) {
        error_set(error, "\"search\" is one search from the start to the goal. Leave out either it or "
                         "\"waypoints\".");
        return error_in_field(error, "search");
    }
    if (!request->cells) request->cells = json_null();
    return json_array_size(request->cells) > 0 || (require(request, &request->start, "start", error) &&
                                                   require(request, &request->goal, "goal", error));
}

bool check_request_read(const json_t *document, const Scene *stored, PlanRequest *request,
                        ValidationError *error) {
    if (!read_request(check_fields, document, stored, request, error)) return false;
    if (request->search && !read_way_of_search(request, error)) return false;
    if (request->cells && request->tree) {
        error_set(error, "\"tree\" goes with a \"path\" or \"segments\". With \"cells\", give \"search\".");
        return error_in_field(error, "tree");
    }
    if (request->cells && !request->search && json_array_size(request->cells) == 0) {
        error_set(error, "\"cells\" is empty. To show that there is no way, give \"search\" too.");
        return error_in_field(error, "cells");
    }
    if (request->cells) {
        if (!request->segments && !request->path) return true;
        error_set(error, "Give the way to check either as \"cells\" or as \"%s\", and not as both.",
                  request->path ? "path" : "segments");
        return error_in_field(error, "cells");
    }
    if (request->space.arm && (request->segments || !request->path)) {
        error_set(error, "Give an arm's path as \"path\", with a list of joint angles for each item.");
        return error_in_field(error, request->segments ? "segments" : "path");
    }
    if (!request->segments != !request->path)
        return request->path || require(request, &request->start, "start", error);
    error_set(error, "Give the path to check either as \"segments\" or as \"path\", a list of poses%s.",
              request->path                                ? ", and not as both"
              : space_has(&request->space, ROBOT_ON_CELLS) ? ", or as \"cells\""
                                                           : "");
    return error_in_field(error, "path");
}

void plan_request_free(PlanRequest *request) {
    scene_free(&request->scene);
}
