// Builds the request for each problem, and runs the handler on it.
#include "server/cli/solver.h"

#include <stdlib.h>

#include "server/cli/console.h"
#include "server/jobs/scratch.h"
#include "server/plans/problem_list.h"

enum { CACHE_BYTES = 128 << 20, WORLD_SERIAL = 1 };

int problem_count(const Input *input) {
    if (input->list) return (int)json_array_size(input->list);
    return uses_map_problems(&input->scene, input->common, input->list) ? scene_problem_count(&input->scene)
                                                                        : 1;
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

static json_t *copy_item(json_t *item, const char **name) {
    json_t *request = json_deep_copy(item_request(item));
    *name = json_string_value(json_object_get(item, "name"));
    if (*name) json_object_del(request, "name");
    return request;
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
    if (uses_map_problems(&input->scene, input->common, input->list)) {
        SceneProblem problem = scene_problem(&input->scene, input->list ? 0 : index);
        solution->optimal_length = problem.optimal_length;
        if (!use_map_problem(&problem, &solution->scene, solution->request)) return false;
    }
    const json_t *known = json_object_get(solution->request, "optimal_length");
    if (json_is_number(known)) solution->optimal_length = json_number_value(known);
    return true;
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
