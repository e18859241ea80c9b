// The cost of Hybrid A*'s paths with its defaults, as a ratio to the least that is known for each problem.
// Usage: path_costs_bench [FOLDER], where the folder has trailer.jsonl and car_kerb.jsonl.
#include "server/plans/plan_request.h"
#include "tests/bench/workload.h"

// `known.best_cost` counts this much for a change of direction, whatever the vehicle.
#define KNOWN_DIRECTION_CHANGE 2.0

typedef struct Row {
    Figures raw_ratios, ratios, ms;
    double total_ms;
    int problems;
} Row;

static void add_problem(Row *row, const json_t *line, Arena *arena) {
    double best_cost = json_number_value(json_object_get(json_object_get(line, "known"), "best_cost"));
    if (best_cost == 0) return;
    PlanRequest request;
    ValidationError error = {0};
    require(plan_request_read(json_object_get(line, "request"), NULL, &request, &error),
            "a request is not valid");
    Task task = {&request.vehicle, (World *)request.scene.world,
                 vehicle_problem(request.start.state, request.goal.state, request.tolerance), .seed = 0};
    Run run = run_plan(&task, (Handicap){0}, arena);
    row->problems++;
    if (run.solved) {
        Costs costs = {.reverse = request.options.costs.reverse, .direction_change = KNOWN_DIRECTION_CHANGE};
        figures_add(&row->raw_ratios, whole_path_cost(costs, run.raw_path) / best_cost);
        figures_add(&row->ratios, whole_path_cost(costs, run.path) / best_cost);
        figures_add(&row->ms, run.ms);
        row->total_ms += run.ms;
    }
    plan_request_free(&request);
}

static void print_row(const char *folder, const char *set, Arena *arena) {
    char name[4096];
    snprintf(name, sizeof name, "%s/%s.jsonl", folder, set);
    FILE *file = fopen(name, "r");
    if (!file) {
        printf("| %s | skipped: there is no %s | | | | | |\n", set, name);
        return;
    }
    Row row = {0};
    for (json_t *line; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line))
        add_problem(&row, line, arena);
    fclose(file);
    double ratio = figures_median(&row.ratios);
    printf("| %s | %d of %d | %.3f | %.3f | %.3f | %.3g | %.3g |\n", set, row.ms.count, row.problems,
           figures_median(&row.raw_ratios), ratio, row.ratios.values[row.ratios.count - 1],
           figures_median(&row.ms), row.total_ms / row.ms.count);
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : "../shared/problems";
    Arena arena = bench_arena();
    puts("| Set | Solved | Cost before smoothing ÷ best known, median | After, median | After, worst | "
         "Median ms | Mean ms |\n|---|--:|--:|--:|--:|--:|--:|");
    print_row(folder, "trailer", &arena);
    print_row(folder, "car_kerb", &arena);
    free(arena.memory);
    return EXIT_SUCCESS;
}
