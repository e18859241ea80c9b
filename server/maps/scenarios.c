// Reads Moving AI scenario files: `version 1`, then one problem on each line.
#include <string.h>
#include <strings.h>

#include "server/maps/formats.h"

// The numbers on a line, after the bucket (a group of problems of similar length) and the map's name.
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBER_COUNT };
enum { MAX_WORDS = 32 }; // more than the nine fields, because a name may contain spaces

static const char *const number_names[NUMBER_COUNT] = {"width",  "height", "start x",       "start y",
                                                       "goal x", "goal y", "optimal length"};

typedef struct Scenario {
    int line;
    Slice map_name;
    double numbers[NUMBER_COUNT];
} Scenario;

static bool parse(const InputFile *file, Slice line, Scenario *scenario) {
    Slice fields[MAX_WORDS];
    int count = 0;
    for (Words words = words_of(line); count < MAX_WORDS && words_next(&words, &fields[count]);) count++;
    if (count < NUMBER_COUNT + 2 || count == MAX_WORDS)
        return file_error(file, scenario->line,
                          "a scenario has 9 fields (bucket, map, width, height, start x and y, goal x and y, "
                          "length), and this line has %d",
                          count);
    double bucket;
    if (!slice_to_number(fields[0], &bucket))
        return file_error(file, scenario->line, "the bucket must be a number, not \"%.*s\"",
                          SLICE_ARGS(fields[0]));
    const Slice *numbers = fields + count - NUMBER_COUNT;
    scenario->map_name = slice_file_name((Slice){fields[1].begin, numbers[-1].end});
    for (int i = 0; i < NUMBER_COUNT; i++) {
        double *value = &scenario->numbers[i];
        if (slice_to_number(numbers[i], value) && (i == LENGTH || *value == floor(*value))) continue;
        return file_error(file, scenario->line, "the %s must be a %snumber, not \"%.*s\"", number_names[i],
                          i == LENGTH ? "" : "whole ", SLICE_ARGS(numbers[i]));
    }
    return true;
}

static bool check_fits(const InputFile *file, const Scenario *scenario, const InputFile *map,
                       const Grid *grid) {
    const double *numbers = scenario->numbers;
    if (numbers[WIDTH] != grid->columns || numbers[HEIGHT] != grid->rows)
        return file_error(file, scenario->line,
                          "the scenario is for a map of %.15g × %.15g, but %s is %d × %d", numbers[WIDTH],
                          numbers[HEIGHT], map->name, grid->columns, grid->rows);
    for (int i = START_X; i <= GOAL_Y; i++) {
        int side = i == START_X || i == GOAL_X ? grid->columns : grid->rows;
        if (numbers[i] < 0 || numbers[i] >= side)
            return file_error(file, scenario->line, "the %s is %.15g, and must be from 0 to %d",
                              number_names[i], numbers[i], side - 1);
    }
    return numbers[LENGTH] <= 2.0 * grid_cell_count(grid) ||
           file_error(file, scenario->line, "no path on this map is as long as %g", numbers[LENGTH]);
}

static VehicleState state_in(const World *world, Cell cell) {
    Vec centre = grid_centre(&world->grid, cell);
    return (VehicleState){.pose = pose_placed_at((Pose){centre.x, centre.y, 0}, world->origin)};
}

// Files give a length of 0 or -1 if it is unknown.
static SceneProblem problem_of(const double *numbers, const World *world) {
    Cell start = {(int)numbers[START_X], (int)numbers[START_Y]},
         goal = {(int)numbers[GOAL_X], (int)numbers[GOAL_Y]};
    bool is_known = numbers[LENGTH] > 0 || (numbers[LENGTH] == 0 && cell_equals(start, goal));
    return (SceneProblem){.start = state_in(world, start),
                          .goal = state_in(world, goal),
                          .start_cell = start,
                          .goal_cell = goal,
                          .optimal_length = is_known ? numbers[LENGTH] * world->grid.cell_size : NAN};
}

// All scenarios in a file must name the same map as the first.
static bool check_map_name(const InputFile *file, const Scenario *scenario, Slice *first,
                           const InputFile *map) {
    Slice name = scenario->map_name;
    if (!first->begin) {
        *first = name;
        if (!slice_equals_nocase(name, map->name))
            scene_warn(file->context->scene,
                       "%s is for \"%.*s\", but was read with %s, which has the same size", file->name,
                       SLICE_ARGS(name), map->name);
        return true;
    }
    if (slice_length(name) == slice_length(*first) &&
        strncasecmp(name.begin, first->begin, slice_length(name)) == 0)
        return true;
    return file_error(file, scenario->line,
                      "this scenario is for \"%.*s\" and those above for \"%.*s\"; one upload is one world",
                      SLICE_ARGS(name), SLICE_ARGS(*first));
}

static void warn_of_blocked_endpoints(const InputFile *file, Scene *scene, int first) {
    int blocked = 0;
    for (int i = first; i < scene_problem_count(scene); i++) {
        SceneProblem problem = scene_problem(scene, i);
        const Grid *grid = &scene->world->grid;
        blocked += !grid_is_free(grid, problem.start_cell) || !grid_is_free(grid, problem.goal_cell);
    }
    if (blocked)
        scene_warn(scene, "%s: the start or goal is a blocked cell in %d of its scenarios", file->name,
                   blocked);
}

bool scenarios_read(const InputFile *file, const InputFile *map) {
    Scene *scene = file->context->scene;
    if (!world_is_grid(scene->world))
        return file_error(file, NO_LINE, "scenarios need a grid, and %s holds polygons", map->name);
    int first = scene_problem_count(scene);
    Lines lines = {.rest = file->bytes};
    lines_skip_titles(&lines); // this also skips the version line
    for (Slice line, map_name = {0}; lines_next(&lines, &line);) {
        Scenario scenario = {.line = lines.number};
        if (scene_problem_count(scene) == SCENE_MAX_PROBLEMS)
            return file_error(file, lines.number, "there are more scenarios than the limit of %d",
                              SCENE_MAX_PROBLEMS);
        if (!parse(file, line, &scenario) || !check_fits(file, &scenario, map, &scene->world->grid) ||
            !check_map_name(file, &scenario, &map_name, map))
            return false;
        scene_add_problem(scene, problem_of(scenario.numbers, scene->world));
        if (scene->problems.failed) return false;
    }
    if (scene_problem_count(scene) == first)
        return file_error(file, lines.number, "the file ends before its first scenario");
    warn_of_blocked_endpoints(file, scene, first);
    return true;
}
