#include "engine/game/wildfire/survey.h"

#include <stdlib.h>

#include "engine/game/wildfire/rules.h"
#include "engine/game/wildfire/truck.h"
#include "engine/planner/sampling/approach.h"
#include "engine/world/region.h"

static bool region_is_in_reach(const Grid *grid, const bool *region, Cell obstacle, double reach_in_cells) {
    int span = (int)(reach_in_cells + 0.5);
    for (int down = -span; down <= span; down++) {
        for (int across = -span; across <= span; across++) {
            Cell cell = {obstacle.column + across, obstacle.row + down};
            if (!grid_contains(grid, cell) || !region[grid_index(grid, cell)]) continue;
            Vec to_nearest_point = {max_of(abs(across) - 0.5, 0), max_of(abs(down) - 0.5, 0)};
            if (vec_length(to_nearest_point) <= reach_in_cells) return true;
        }
    }
    return false;
}

// Spares the planner the fires that are walled off, which are the dearest to give up on.
static bool find_cells_in_range(Survey *survey, const MatchSetup *setup, Arena *arena, Stop stop) {
    const WildfireRules *rules = wildfire_rules(setup);
    const Grid *grid = &setup->world->grid;
    bool *region = ARENA_ALLOC_ZEROED(arena, bool, survey->cell_count);
    int *queue = ARENA_ALLOC(arena, int, survey->cell_count);
    if (!region || !queue) return false;

    Pose middle = pose_placed_at((Pose){body_centre_offset(survey->vehicle.body), 0, 0}, rules->truck_start);
    region_mark(grid, grid_cell_at(grid, pose_position(middle)), region, queue);
    double reach_in_cells = (rules->douse_radius + REACH_MARGIN) / grid->cell_size;
    for (int index = 0; index < survey->cell_count; index++) {
        if (index % grid->columns == 0 && stop_requested(stop)) return false;
        survey->in_range[index] = grid->cells[index] != CELL_FREE &&
                                  region_is_in_reach(grid, region, grid_cell(grid, index), reach_in_cells);
    }
    return true;
}

static bool build_roadmap(Survey *survey, const MatchSetup *setup, Arena *arena, Stop stop) {
    const WildfireRules *rules = wildfire_rules(setup);
    double spacing = collision_map_spacing(setup->world, survey->vehicle.body);
    collision_map_create(setup->world, spacing, arena, stop, &survey->map);
    if (!survey->map) return false;

    PlannerContext query = context_for_vehicle(&survey->vehicle, survey->map,
                                               random_derive_seed(setup->seed, SEAT_TRUCK), arena, stop);
    RoadmapOptions options = {.samples = rules->roadmap_nodes,
                              .neighbours = rules->roadmap_neighbours,
                              .max_edge_length = rules->roadmap_edge_length};
    survey->roadmap = roadmap_create(&query, options);
    return survey->roadmap != NULL;
}

void survey_release(void *prepared) {
    Survey *survey = prepared;
    roadmap_destroy(survey->roadmap);
    collision_map_destroy(survey->map);
    free(survey);
}

PlayStatus survey_prepare(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared) {
    const WildfireRules *rules = wildfire_rules(setup);
    int cell_count = grid_cell_count(&setup->world->grid);
    Survey *survey = calloc(1, sizeof *survey + (size_t)cell_count * sizeof(bool));
    if (!survey) return PLAY_OUT_OF_MEMORY;
    survey->cell_count = cell_count;
    survey->vehicle = (Vehicle){.kind = &car_kind,
                                .body = wildfire_truck_body(rules),
                                .turning_radius = rules->truck_turning_radius,
                                .speed = rules->truck_speed};

    if (!find_cells_in_range(survey, setup, arena, stop) || !build_roadmap(survey, setup, arena, stop)) {
        survey_release(survey);
        return stop_requested(stop) ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;
    }
    *prepared = survey;
    return PLAY_OK;
}

size_t survey_bytes(const void *prepared) {
    const Survey *survey = prepared;
    return sizeof *survey + (size_t)survey->cell_count * sizeof(bool) + collision_map_bytes(survey->map) +
           roadmap_bytes(survey->roadmap);
}

const Roadmap *survey_roadmap(const void *prepared) {
    return ((const Survey *)prepared)->roadmap;
}

PlanStatus survey_plan_way_to(AgentContext *turn, Cell fire, Path *path) {
    const Survey *survey = turn->prepared;
    const WildfireRules *rules = wildfire_rules(turn->setup);
    const Truck *truck = &wildfire_state(turn->state)->truck;
    *path = (Path){0};
    if (truck_reaches(turn->setup, truck, fire)) return PLAN_SOLVED;

    PlannerContext query = context_for_vehicle(&survey->vehicle, survey->map, random_next(&turn->random),
                                               turn->arena, turn->stop);
    Approach approach = {.start = truck->pose,
                         .target = grid_centre(&turn->setup->world->grid, fire),
                         .reach = rules->douse_radius - REACH_MARGIN,
                         .shortcuts = rules->truck_shortcut_rounds,
                         .headings = rules->truck_goal_headings};
    PlanStatus status = approach_plan(&query, survey->roadmap, approach, path);
    if (path->count > WILDFIRE_MAX_SEGMENTS) path->count = WILDFIRE_MAX_SEGMENTS; // it plans again from there
    return status;
}
