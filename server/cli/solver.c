// Builds the request for each problem, and runs the handler on it.
#include "server/cli/solver.h"

#include <stdlib.h>

#include "server/cli/console.h"
#include "server/jobs/scratch.h"
#include "server/motion/vehicle_json.h"

enum { CACHE_BYTES = 128 << 20, WORLD_SERIAL = 1 };

// A request with its own start and goal ignores the list of problems that came with the map.
static bool uses_map_problems(const Input *input) {
    int count = scene_problem_count(&input->scene);
    bool has_start_and_goal = field_is_given(input->common, "start") && field_is_given(input->common, "goal");
    return count == 1 || (count > 1 && !input->list && !has_start_and_goal);
}

int problem_count(const Input *input) {
    if (input->list) return (int)json_array_size(input->list);
    return uses_map_problems(input) ? scene_problem_count(&input->scene) : 1;
}

bool problems_are_listed(const Input *input) {
    return input->list || problem_count(input) > 1;
}

bool solver_open(Solver *solver, const Input *input, QueryHandler *handler) {
    *solver = (Solver){input, handler, .arena = scratch_open(COMMAND_ARENA_BYTES)};
    cache_init(&solver->cache, CACHE_BYTES);
    return solver->arena.memory != NULL;
}

void solver_close(Solver *solver) {
    cache_clear(&solver->cache);
    scratch_close(&solver->arena);
}

// An item may have its request under "request", so that it can have other members of its own.
static json_t *copy_item(const json_t *item, const char **name) {
    const json_t *wrapped = json_object_get(item, "request");
    json_t *request = json_deep_copy(json_is_object(wrapped) ? wrapped : item);
    *name = json_string_value(json_object_get(item, "name"));
    if (*name) json_object_del(request, "name");
    return request;
}

// The handler takes the start and goal from a scene with one problem, but takes the vehicle only from the
// request.
static bool use_map_problem(Solution *solution, const SceneProblem *problem) {
    scene_add_problem(&solution->scene, *problem);
    solution->optimal_length = problem->optimal_length;
    if (!problem->vehicle.kind || json_object_get(solution->request, "vehicle")) return true;
    Buffer text = {0};
    vehicle_write(&problem->vehicle, &text);
    json_t *vehicle = text.failed ? NULL : fields_parse(text.data, text.length, &(ValidationError){0});
    buffer_free(&text);
    return json_object_set_new(solution->request, "vehicle", vehicle) == 0;
}

static bool build_request(const Input *input, Solution *solution) {
    int index = solution->number - 1;
    solution->request =
        input->list ? copy_item(json_array_get(input->list, (size_t)index), &solution->name) : json_object();
    if (!solution->request || !input_complete(input, solution->request, &solution->query_context.error))
        return false;
    if (input->takes_path &&
        !path_file_merge_text(solution->request, (Stop){0}, &solution->path, &solution->query_context.error))
        return false;
    if (input->scene.world) solution->scene.world = world_retain(input->scene.world);
    if (uses_map_problems(input) &&
        !use_map_problem(solution, scene_problems(&input->scene) + (input->list ? 0 : index)))
        return false;
    const json_t *known = json_object_get(solution->request, "optimal_length");
    if (json_is_number(known)) solution->optimal_length = json_number_value(known);
    return !solution->scene.problems.failed;
}

static bool answer(Solver *solver, Solution *solution) {
    QueryContext *query_context = &solution->query_context;
    bool is_stored = solution->scene.world != NULL;
    CacheLease lease = {0};
    if (is_stored) cache_lease_open(&lease, &solver->cache, WORLD_SERIAL);
    *query_context = (QueryContext){solution->request, is_stored ? &solution->scene : NULL, &lease,
                                    .arena = &solver->arena};
    query_context->path_reading = solution->path.read ? solution->path.read : solver->input->path.read;
    bool answered = solver->handler(query_context) && !query_context->answer.failed;
    cache_lease_close(&lease, is_stored ? &solver->cache : NULL);
    query_context->lease = NULL;
    scratch_reset(&solver->arena);
    return answered;
}

void solver_solve(Solver *solver, int number, Solution *solution) {
    *solution = (Solution){number, .optimal_length = NAN};
    if (build_request(solver->input, solution) && answer(solver, solution))
        solution->exit_code = solution->query_context.is_success ? EXIT_SUCCESS : EXIT_ANSWER_NO;
    else
        solution->exit_code = error_is_set(&solution->query_context.error) ? EXIT_USAGE : EXIT_SYSTEM_ERROR;
}

void solution_free(Solution *solution) {
    json_decref(solution->request);
    scene_free(&solution->scene);
    path_file_free(&solution->path);
    buffer_free(&solution->query_context.answer);
}
