// Builds the trucks' roadmap, and plans a path to a fire in it.
#include "engine/game/wildfire/truck_planner.h"

#include <stdlib.h>

#include "engine/game/wildfire/rules.h"
#include "engine/planner/sampling/approach.h"

// Whether some point of the region is within reach of the obstacle's centre.
static bool region_is_in_reach(const Grid *grid, const bool *region, Cell obstacle, double reach_in_cells) {
    int max_offset = (int)(reach_in_cells + 0.5);
    for (int dy = -max_offset; dy <= max_offset; dy++) {
        for (int dx = -max_offset; dx <= max_offset; dx++) {
            Cell cell = {obstacle.column + dx, obstacle.row + dy};
            if (!grid_contains(grid, cell) || !region[grid_index(grid, cell)]) continue;
            Vec to_nearest_point = {max_of(abs(dx) - 0.5, 0), max_of(abs(dy) - 0.5, 0)};
            if (vec_length(to_nearest_point) <= reach_in_cells) return true;
        }
    }
    return false;
}

// Finds the obstacles that the truck might get near to. The agents skip all others, because a search for an
// unreachable goal is the slowest kind: it fails only after it has tried everything.
static bool find_cells_in_range(TruckPlanner *planner, const MatchSetup *setup, Arena *arena, Stop stop) {
    const WildfireRules *rules = wildfire_rules(setup);
    const Grid *grid = &setup->world->grid;
    bool *region = ARENA_ALLOC_ZEROED(arena, bool, planner->cell_count);
    int *queue = ARENA_ALLOC(arena, int, planner->cell_count);
    if (!region || !queue) return false;

    Pose centre = pose_placed_at((Pose){body_centre_offset(planner->vehicle.body), 0, 0}, rules->truck_start);
    grid_mark_region(grid, grid_cell_at(grid, pose_position(centre)), region, queue);
    double reach_in_cells = (rules->douse_radius + REACH_MARGIN) / grid->cell_size;
    for (int index = 0; index < planner->cell_count; index++) {
        if (index % grid->columns == 0 && stop_requested(stop)) return false;
        planner->in_range[index] = grid->cells[index] != CELL_FREE &&
                                   region_is_in_reach(grid, region, grid_cell(grid, index), reach_in_cells);
    }
    return true;
}

static bool build_roadmap(TruckPlanner *planner, const MatchSetup *setup, Arena *arena, Stop stop) {
    const WildfireRules *rules = wildfire_rules(setup);
    double spacing = collision_map_spacing(setup->world, planner->vehicle.body);
    collision_map_create(setup->world, spacing, arena, stop, &planner->map);
    if (!planner->map) return false;

    PlannerContext query =
        context_for_vehicle(&planner->vehicle, planner->map,
                            random_derive_seed(setup_choice_seed(setup), SEAT_TRUCK), arena, stop);
    RoadmapOptions options = {.samples = rules->roadmap_nodes,
                              .neighbours = rules->roadmap_neighbours,
                              .max_edge_length = rules->roadmap_edge_length};
    planner->roadmap = roadmap_create(&query, options);
    return planner->roadmap != NULL;
}

void truck_planner_release(void *prepared) {
    TruckPlanner *planner = prepared;
    roadmap_destroy(planner->roadmap);
    collision_map_destroy(planner->map);
    free(planner);
}

PlayStatus truck_planner_prepare(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared) {
    const WildfireRules *rules = wildfire_rules(setup);
    int cell_count = grid_cell_count(&setup->world->grid);
    TruckPlanner *planner = calloc(1, sizeof *planner + (size_t)cell_count * sizeof(bool));
    if (!planner) return PLAY_OUT_OF_MEMORY;
    planner->cell_count = cell_count;
    planner->vehicle = (Vehicle){.kind = &car_kind,
                                 .body = wildfire_truck_body(rules),
                                 .turning_radius = rules->truck_turning_radius,
                                 .speed = rules->truck_speed};

    if (!find_cells_in_range(planner, setup, arena, stop) || !build_roadmap(planner, setup, arena, stop)) {
        truck_planner_release(planner);
        return stop_requested(stop) ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;
    }
    *prepared = planner;
    return PLAY_OK;
}

size_t truck_planner_bytes(const void *prepared) {
    const TruckPlanner *planner = prepared;
    return sizeof *planner + (size_t)planner->cell_count * sizeof(bool) + collision_map_bytes(planner->map) +
           roadmap_bytes(planner->roadmap);
}

const Roadmap *truck_planner_roadmap(const void *prepared) {
    return ((const TruckPlanner *)prepared)->roadmap;
}

Pose truck_sample_parking_pose(AgentContext *context, Cell fire) {
    Pose from = wildfire_state(context->state)->truck.pose;
    double radius =
        wildfire_rules(context->setup)->douse_radius * sqrt(random_between(&context->random, 0, 1));
    Vec position = vec_add(grid_centre(&context->setup->world->grid, fire),
                           vec_scale(angle_direction(random_between(&context->random, -PI, PI)), radius));
    double bearing = angle_of(vec_sub(position, pose_position(from)));
    return (Pose){position.x, position.y, angle_wrap(2 * bearing - from.heading)};
}

PlanStatus truck_plan_path_to(AgentContext *context, Cell fire, Path *path) {
    const TruckPlanner *planner = context->prepared;
    const WildfireRules *rules = wildfire_rules(context->setup);
    const Truck *truck = &wildfire_state(context->state)->truck;
    *path = (Path){0};
    if (truck_reaches(context->setup, truck, fire)) return PLAN_SOLVED;

    PlannerContext query = context_for_vehicle(&planner->vehicle, planner->map, random_next(&context->random),
                                               context->arena, context->stop);
    Approach approach = {.start = truck->pose,
                         .target = grid_centre(&context->setup->world->grid, fire),
                         .reach = rules->douse_radius - REACH_MARGIN,
                         .shortcuts = rules->truck_shortcut_rounds,
                         .headings = rules->truck_goal_headings};
    PlanStatus status = approach_plan(&query, planner->roadmap, approach, path);
    // If the path is too long for one order, the truck plans again at the end of the first part.
    if (path->count > WILDFIRE_MAX_SEGMENTS) path->count = WILDFIRE_MAX_SEGMENTS;
    return status;
}
