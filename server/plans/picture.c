// A plan or a check is drawn from its request and its JSON answer, so the picture shows exactly what was
// printed.
#include "server/plans/picture.h"

#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/arm_checking.h"
#include "server/plans/cell_checking.h"
#include "server/plans/submission.h"
#include "server/plans/waypoints.h"
#include "server/worlds/arm_svg.h"

enum { MAX_SAMPLES = 20000 };

typedef struct Picture {
    Svg svg;
    PlanRequest plan_request;
    json_t *answer;
    Arena *arena;
} Picture;

static VehicleState state_at(const Picture *picture, const json_t *pose) {
    double numbers[4] = {0};
    numbers_read(pose, 2, 4, numbers);
    return view_to_engine(&picture->plan_request.view,
                          (VehicleState){{numbers[0], numbers[1], numbers[2]}, numbers[3]});
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static bool draw_path(Picture *picture, VehicleState start, Path path) {
    const Vehicle *vehicle = plan_request_vehicle(&picture->plan_request);
    Samples samples = trajectory_sample(vehicle ? vehicle : vehicle_preset("point"), start, path,
                                        2 / picture->svg.scale, MAX_SAMPLES, picture->arena);
    if (samples.states) svg_path(&picture->svg, vehicle, samples);
    return samples.states != NULL;
}

// A place where any heading will do is only a dot. The legend gets the label unless that is NULL.
static void draw_goal(Picture *picture, const Goal *goal, const char *colour, const char *label) {
    const Vehicle *vehicle = goal->any_heading ? NULL : plan_request_vehicle(&picture->plan_request);
    svg_vehicle(&picture->svg, vehicle, goal->state.vehicle, colour, label);
}

static bool draw_waypoints(Picture *picture) {
    const PlanRequest *request = &picture->plan_request;
    const Arm *arm = request->space.arm;
    Grid grid = cells_over(request->scene.world,
                           arm || plan_request_vehicle(request) ? 1 : request->options.cell_size);
    bool is_on_cells = space_has(&request->space, ROBOT_ON_CELLS) && !request->path && !request->segments;
    Goal *goals = arm           ? goals_of_arm(request, picture->arena)
                  : is_on_cells ? goals_on_grid(request, &grid, picture->arena)
                                : goals_of_vehicle(request, &request->view, picture->arena);
    for (int i = 0; goals && i < waypoint_count(request); i++) {
        const char *label = i == 0 ? "waypoint" : NULL;
        if (is_on_cells) goals[i].state.vehicle = state_in_cell(&grid, goals[i].state.cell);
        if (arm) {
            svg_arm(&picture->svg, arm, &goals[i].state, SVG_INK, label);
        } else {
            draw_goal(picture, &goals[i], SVG_INK, label);
        }
    }
    return goals != NULL;
}

static void draw_expansions(Picture *picture) {
    const json_t *expanded = json_object_get(json_object_get(picture->answer, "trace"), "expanded");
    for (size_t i = 0; i < json_array_size(expanded); i++)
        svg_dot(&picture->svg, pose_position(state_at(picture, json_array_get(expanded, i)).pose), 1,
                SVG_SKY);
    if (json_array_size(expanded) > 0) svg_legend(&picture->svg, SVG_SKY, "expanded");
}

static void end_plan(Picture *picture, const char *unit) {
    const json_t *answer = picture->answer;
    const char *planner = text_of(answer, "planner");
    double expansions = number_of(json_object_get(answer, "stats"), "expansions");
    const char *noun = expansions == 1 ? "expansion" : "expansions";
    if (json_object_get(answer, "path"))
        svg_end(&picture->svg, "%s: a path of %.2f %s, after %.0f %s", planner, number_of(answer, "length"),
                unit, expansions, noun);
    else
        svg_end(&picture->svg, "%s: %s, after %.0f %s", planner, text_of(answer, "status"), expansions, noun);
}

// The request's path, which may be missing, and its start and goal.
static bool draw_arm_motion(Picture *picture, const PlanRequest *request) {
    const Arm *arm = request->space.arm;
    if (request->path) {
        const State *path = arm_path_read(request, picture->arena, &(ValidationError){0});
        if (!path) return false;
        svg_arm_path(&picture->svg, arm, path, (int)json_array_size(request->path));
    }
    if (request->start.is_given) svg_arm(&picture->svg, arm, &request->arm.start, SVG_GREEN, "start");
    if (request->goal.is_given) svg_arm(&picture->svg, arm, &request->arm.goal, SVG_PURPLE, "goal");
    return draw_waypoints(picture);
}

static bool draw_plan_of_arm(Picture *picture) {
    PlanRequest *request = &picture->plan_request;
    request->path = json_object_get(picture->answer, "path");
    request->arm.path_view = request->arm.view;
    if (!draw_arm_motion(picture, request)) return false;
    end_plan(picture, "rad");
    return true;
}

static bool draw_plan(Picture *picture) {
    if (picture->plan_request.space.arm) return draw_plan_of_arm(picture);
    const Vehicle *vehicle = plan_request_vehicle(&picture->plan_request);
    const json_t *answer = picture->answer, *segments = json_object_get(answer, "segments");
    VehicleState start = state_at(picture, json_object_get(answer, "start"));
    Path path = {0};
    draw_expansions(picture);
    if (segments && !(segments_read(segments, picture->arena, &path, &(ValidationError){0}) &&
                      draw_path(picture, start, path)))
        return false;
    svg_vehicle(&picture->svg, vehicle, start, SVG_GREEN, "start");
    Goal goal = {.state.vehicle = state_at(picture, json_object_get(answer, "goal"))};
    if (picture->plan_request.goal.any_heading && !segments)
        goal = place_goal(&picture->plan_request.goal, &picture->plan_request.view);
    draw_goal(picture, &goal, SVG_PURPLE, "goal");
    if (!draw_waypoints(picture)) return false;
    end_plan(picture, "m");
    return true;
}

static void draw_fault(Picture *picture, const Vehicle *vehicle, const json_t *pose) {
    const PlanRequest *request = &picture->plan_request;
    State joints;
    if (!request->space.arm)
        svg_vehicle(&picture->svg, vehicle, state_at(picture, pose), SVG_RED, "first fault");
    else if (joints_read(&request->arm.view, "", pose, &joints, &(ValidationError){0}))
        svg_arm(&picture->svg, request->space.arm, &joints, SVG_RED, "first fault");
}

static void draw_verdict(Picture *picture, const Vehicle *vehicle) {
    const char *unit = picture->plan_request.space.arm ? "rad" : "m";
    const json_t *fault = json_object_get(picture->answer, "fault");
    double length = number_of(picture->answer, "length");
    if (!json_is_object(fault)) {
        svg_end(&picture->svg, "A valid path of %.2f %s", length, unit);
        return;
    }
    draw_fault(picture, vehicle, json_object_get(fault, "pose"));
    svg_end(&picture->svg, "An invalid path of %.2f %s: %s after %.2f %s", length, unit,
            text_of(fault, "kind"), number_of(fault, "distance"), unit);
}

static bool draw_check_of_cells(Picture *picture) {
    const PlanRequest *request = &picture->plan_request;
    Grid grid = cells_over(request->scene.world, request->options.cell_size);
    CellWay way;
    if (!cell_way_read(request, &grid, picture->arena, &way, &(ValidationError){0})) return false;
    VehicleState *centres = ARENA_ALLOC(picture->arena, VehicleState, way.count);
    if (!centres) return false;
    for (int i = 0; i < way.count; i++) centres[i] = state_in_cell(&grid, way.cells[i]);
    svg_path(&picture->svg, NULL, (Samples){centres, way.count});
    svg_vehicle(&picture->svg, NULL, state_in_cell(&grid, way.start), SVG_GREEN, "start");
    svg_vehicle(&picture->svg, NULL, state_in_cell(&grid, way.goal), SVG_PURPLE, "goal");
    if (!draw_waypoints(picture)) return false;
    draw_verdict(picture, NULL);
    return true;
}

static bool draw_check(Picture *picture) {
    const PlanRequest *plan_request = &picture->plan_request;
    if (plan_request->cells) return draw_check_of_cells(picture);
    if (plan_request->space.arm) {
        if (!draw_arm_motion(picture, plan_request)) return false;
        draw_verdict(picture, NULL);
        return true;
    }
    const Vehicle *vehicle = plan_request_vehicle(plan_request);
    PathRequirements requirements = {.vehicle = vehicle ? vehicle : vehicle_preset("point")};
    Submission sent;
    if (!submission_read(plan_request, reading_as_given(plan_request), requirements, picture->arena, &sent,
                         &(ValidationError){0}))
        return false;
    // If the poses have no trailer headings, the trailer's position is unknown, so it is not drawn.
    Vehicle known =
        sent.poses.lacks_trailer_headings ? vehicle_unhitched(requirements.vehicle) : *requirements.vehicle;
    if (sent.poses.states)
        svg_path(&picture->svg, vehicle ? &known : NULL,
                 (Samples){(VehicleState *)sent.poses.states, sent.poses.count});
    else if (!draw_path(picture, sent.requirements.start, sent.path))
        return false;
    svg_vehicle(&picture->svg, vehicle, sent.requirements.start, SVG_GREEN, "start");
    if (!sent.requirements.ends_anywhere)
        draw_goal(picture,
                  &(Goal){{.vehicle = sent.requirements.goal}, .any_heading = sent.requirements.any_heading},
                  SVG_PURPLE, "goal");
    if (!draw_waypoints(picture)) return false;
    draw_verdict(picture, vehicle);
    return true;
}

typedef bool PlanRequestReader(const json_t *, const Scene *, PlanRequest *, ValidationError *);

static bool draw_answer(const QueryContext *query_context, PlanRequestReader *read, bool (*draw)(Picture *),
                        Buffer *out) {
    Picture picture = {.answer = json_loadb(query_context->answer.data, query_context->answer.length,
                                            JSON_DECODE_INT_AS_REAL, NULL),
                       .arena = query_context->arena};
    bool is_drawn = picture.answer && read(query_context->document, query_context->stored,
                                           &picture.plan_request, &(ValidationError){0});
    if (is_drawn) {
        picture.svg = svg_begin(picture.plan_request.scene.world, out);
        is_drawn = draw(&picture);
    }
    plan_request_free(&picture.plan_request);
    json_decref(picture.answer);
    return is_drawn;
}

bool picture_of_plan(const QueryContext *query_context, Buffer *out) {
    return draw_answer(query_context, plan_request_read, draw_plan, out);
}

bool picture_of_check(const QueryContext *query_context, Buffer *out) {
    return draw_answer(query_context, check_request_read, draw_check, out);
}
