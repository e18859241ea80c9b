#include "server/plans/problem_list.h"

#include "server/motion/vehicle_json.h"

// A request with its own start and goal ignores the list of problems that came with the map.
bool uses_map_problems(const Scene *map, const json_t *common, const json_t *list) {
    int count = scene_problem_count(map);
    bool has_start_and_goal = field_is_given(common, "start") && field_is_given(common, "goal");
    return count == 1 || (count > 1 && !list && !has_start_and_goal);
}

// A handler takes the start and goal from a scene with one problem, but takes the vehicle only from the
// request.
bool use_map_problem(const SceneProblem *problem, Scene *scene, json_t *request) {
    scene_add_problem(scene, *problem);
    if (scene->problems.failed) return false;
    if (!problem->vehicle.kind || json_object_get(request, "vehicle")) return true;
    Buffer text = {0};
    vehicle_write(&problem->vehicle, &text);
    json_t *vehicle = text.failed ? NULL : fields_parse(text.data, text.length, &(ValidationError){0});
    buffer_free(&text);
    return json_object_set_new(request, "vehicle", vehicle) == 0;
}
