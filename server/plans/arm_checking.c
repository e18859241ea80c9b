#include "server/plans/arm_checking.h"

#include "server/json/writer.h"
#include "server/plans/tree_checking.h"
#include "server/plans/waypoints.h"

const State *arm_path_read(const PlanRequest *request, Arena *arena, ValidationError *error) {
    State *path = ARENA_ALLOC(arena, State, json_array_size(request->path));
    for (size_t i = 0; path && i < json_array_size(request->path); i++) {
        if (joints_read(&request->arm.path_view, "Each item of \"path\"", json_array_get(request->path, i),
                        &path[i], error))
            continue;
        error_in_item(error, i);
        error_in_field(error, "path");
        return NULL;
    }
    return path;
}

// Whether the path would begin at the start if its angles were degrees.
static bool seems_in_degrees(const PlanRequest *request) {
    ArmView view = request->arm.path_view;
    view.radians_per_unit = PI / 180;
    State first;
    return joints_read(&view, "", json_array_get(request->path, 0), &first, &(ValidationError){0}) &&
           arm_distance(view.arm, first.values, request->arm.start.values) <= request->tolerance.heading;
}

static void write_answer(QueryContext *query, const PlanRequest *request, const ArmChecker *checker,
                         const State *path, const ArmVerdict *verdict, const TreeCheck *tree) {
    Buffer *out = &query->answer;
    bool is_fault_of_tree = verdict->fault.kind == FAULT_NONE && tree->verdict.invalid_count > 0;
    query->is_success = verdict->fault.kind == FAULT_NONE && !is_fault_of_tree;
    json_begin_object(NULL, out);
    if (is_fault_of_tree) {
        tree_write_fault(tree, out);
        arm_verdict_write_measures(verdict, out);
    } else {
        arm_verdict_write(verdict, checker, &request->arm.view, out);
    }
    if (request->tree) tree_write(tree, out);
    if (verdict->fault.kind == FAULT_START_MISSED && seems_in_degrees(request))
        json_write_text(
            "hint", "The path seems to be in degrees. Add \"path_frame\": {\"angles\": \"degrees\"}.", out);
    if (query->path_reading) json_write_tree("read", query->path_reading, out);
    json_write_key("vehicle", out);
    arm_write(&request->arm.given, out);
    if (request->options.trace) {
        json_begin_object("trace", out);
        json_begin_array("path", out);
        for (size_t i = 0; i < json_array_size(request->path); i++)
            joints_write(NULL, &request->arm.view, &path[i], out);
        json_end_array(out);
        if (request->tree) tree_write_events(tree, out);
        json_end_object(out);
    }
    json_end_object(out);
}

bool check_arm(QueryContext *query, const PlanRequest *request, Stop stop) {
    const State *path = arm_path_read(request, query->arena, &query->error);
    if (!path) return false;
    const World *world = request->scene.world;
    const CollisionMap *map;
    BuildStatus status =
        lease_map_of_spacing(query->lease, world, arm_map_spacing(world), query->arena, stop, &map);
    if (!map_is_built(status, &query->error)) return false;

    const Arm *arm = request->space.arm;
    StopPoller poller = poller_of(stop);
    ArmRequirements requirements = {
        arm_checker_create(arm, map, arm_reach(arm), query->arena, &poller),
        request->start.is_given ? &request->arm.start : NULL,
        request->goal.is_given ? &request->arm.goal : NULL,
        request->tolerance.heading,
        stop,
        .waypoints = {goals_of_arm(request, query->arena), waypoint_count(request)}};
    if (!requirements.checker || !requirements.waypoints.items) return false;
    int count = (int)json_array_size(request->path);
    TreeRequirements of_tree = {.arm = requirements.checker,
                                .start.state = requirements.start ? *requirements.start : path[0],
                                .goal.state = requirements.goal ? *requirements.goal : path[count - 1],
                                .tolerance = request->tolerance,
                                .path = path,
                                .path_count = count,
                                .stop = stop};
    TreeCheck tree = {0};
    if (request->tree && !tree_check(query, request, NULL, &of_tree, &tree)) return false;
    ArmVerdict verdict = referee_judge_arm(&requirements, path, count);
    if (!verdict.stopped) write_answer(query, request, requirements.checker, path, &verdict, &tree);
    return !verdict.stopped;
}
