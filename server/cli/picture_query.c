// A plan or a check is drawn from its request and its answer, so the picture shows what was printed.
#include "server/cli/picture.h"

#include "server/cli/svg.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/submission.h"

enum { MOST_SAMPLES = 20000 };

typedef struct Drawing {
    Svg svg;
    PlanRequest plan_request;
    json_t *answer;
    Arena *arena;
} Drawing;

static VehicleState state_at(const Drawing *drawing, const json_t *pose) {
    double numbers[4] = {0};
    numbers_read(pose, 2, 4, numbers);
    return view_to_engine(&drawing->plan_request.view,
                          (VehicleState){{numbers[0], numbers[1], numbers[2]}, numbers[3]});
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static bool draw_path(Drawing *drawing, VehicleState start, Path path) {
    const Vehicle *vehicle = plan_request_vehicle(&drawing->plan_request);
    Samples way = trajectory_sample(vehicle ? vehicle : vehicle_preset("point"), start, path,
                                    2 / drawing->svg.scale, MOST_SAMPLES, drawing->arena);
    if (way.states) svg_way(&drawing->svg, vehicle, way);
    return way.states != NULL;
}

static void draw_expansions(Drawing *drawing) {
    const json_t *expanded = json_object_get(json_object_get(drawing->answer, "trace"), "expanded");
    for (size_t i = 0; i < json_array_size(expanded); i++)
        svg_dot(&drawing->svg, pose_position(state_at(drawing, json_array_get(expanded, i)).pose), 1,
                SVG_SKY);
    if (json_array_size(expanded) > 0) svg_legend(&drawing->svg, SVG_SKY, "expanded");
}

static bool draw_plan(Drawing *drawing) {
    const Vehicle *vehicle = plan_request_vehicle(&drawing->plan_request);
    const json_t *answer = drawing->answer, *segments = json_object_get(answer, "segments");
    VehicleState start = state_at(drawing, json_object_get(answer, "start"));
    Path path = {0};
    draw_expansions(drawing);
    if (segments && !(segments_read(segments, drawing->arena, &path, &(ValidationError){0}) &&
                      draw_path(drawing, start, path)))
        return false;
    svg_vehicle(&drawing->svg, vehicle, start, SVG_GREEN, "start");
    svg_vehicle(&drawing->svg, vehicle, state_at(drawing, json_object_get(answer, "goal")), SVG_PURPLE,
                "goal");
    const char *planner = text_of(answer, "planner");
    double expansions = number_of(json_object_get(answer, "stats"), "expansions");
    if (segments)
        svg_end(&drawing->svg, "%s: a path of %.2f m, after %.0f expansions", planner,
                number_of(answer, "length"), expansions);
    else
        svg_end(&drawing->svg, "%s: %s, after %.0f expansions", planner, text_of(answer, "status"),
                expansions);
    return true;
}

static void draw_verdict(Drawing *drawing, const Vehicle *vehicle) {
    const json_t *fault = json_object_get(drawing->answer, "fault");
    double length = number_of(drawing->answer, "length");
    if (!json_is_object(fault)) {
        svg_end(&drawing->svg, "A valid path of %.2f m", length);
        return;
    }
    svg_vehicle(&drawing->svg, vehicle, state_at(drawing, json_object_get(fault, "pose")), SVG_RED,
                "first fault");
    svg_end(&drawing->svg, "An invalid path of %.2f m: %s after %.2f m", length, text_of(fault, "kind"),
            number_of(fault, "distance"));
}

static bool draw_check(Drawing *drawing) {
    const PlanRequest *plan_request = &drawing->plan_request;
    const Vehicle *vehicle = plan_request_vehicle(plan_request);
    PathRequirements requirements = {.vehicle = vehicle ? vehicle : vehicle_preset("point")};
    Submission sent;
    if (!submission_read(plan_request, reading_as_given(plan_request), requirements, drawing->arena, &sent,
                         &(ValidationError){0}))
        return false;
    // Poses that leave the trailer out do not say where it is.
    Vehicle known =
        sent.poses.lacks_trailer_headings ? vehicle_unhitched(requirements.vehicle) : *requirements.vehicle;
    if (sent.poses.states)
        svg_way(&drawing->svg, vehicle ? &known : NULL,
                (Samples){(VehicleState *)sent.poses.states, sent.poses.count});
    else if (!draw_path(drawing, sent.requirements.start, sent.path))
        return false;
    svg_vehicle(&drawing->svg, vehicle, sent.requirements.start, SVG_GREEN, "start");
    if (!sent.requirements.ends_anywhere)
        svg_vehicle(&drawing->svg, vehicle, sent.requirements.goal, SVG_PURPLE, "goal");
    draw_verdict(drawing, vehicle);
    return true;
}

typedef bool QuestionReader(const json_t *, const Scene *, PlanRequest *, ValidationError *);

static bool draw_answer(const QueryContext *query_context, QuestionReader *read, bool (*draw)(Drawing *),
                        Buffer *out) {
    Drawing drawing = {.answer = json_loadb(query_context->answer.data, query_context->answer.length,
                                            JSON_DECODE_INT_AS_REAL, NULL),
                       .arena = query_context->arena};
    bool is_drawn = drawing.answer && read(query_context->document, query_context->stored,
                                           &drawing.plan_request, &(ValidationError){0});
    if (is_drawn) {
        drawing.svg = svg_begin(drawing.plan_request.scene.world, out);
        is_drawn = draw(&drawing);
    }
    plan_request_free(&drawing.plan_request);
    json_decref(drawing.answer);
    return is_drawn;
}

bool picture_of_plan(const QueryContext *query_context, Buffer *out) {
    return draw_answer(query_context, plan_request_read, draw_plan, out);
}

bool picture_of_check(const QueryContext *query_context, Buffer *out) {
    return draw_answer(query_context, check_request_read, draw_check, out);
}
