#include "tests/bench/simple_agents.h"

#include "engine/game/wildfire/expert_truck.h"
#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/truck_planner.h"
#include "engine/robot/cell_space.h"

// The first two are the expert's, so that only the missing skill differs.
enum { MAX_FIRES = 32, POSES_PER_FIRE = 12, MAX_POSES_PER_FIRE = 48, WAIT_TICKS = 10 };

// The index of the nearest fire that has not been tried, or -1.
static int nearest_fire(const AgentContext *context, const bool *tried) {
    const WildfireState *state = wildfire_state(context->state);
    int nearest = -1;
    double min_distance = INFINITY;
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        double distance = truck_distance_to(context->setup, &state->truck, wildfire_fires(state)[i].cell);
        if (tried[i] || distance >= min_distance) continue;
        min_distance = distance;
        nearest = i;
    }
    return nearest;
}

// Tries the expert's parking poses, and then more with random headings until one has a free curve.
static bool find_curve(AgentContext *context, Cell near, Motion *shortest) {
    const TruckPlanner *planner = context->prepared;
    PlannerContext query =
        context_for_vehicle(&planner->vehicle, planner->map, 0, context->arena, context->stop);
    State from = {.vehicle.pose = wildfire_state(context->state)->truck.pose};
    shortest->length = INFINITY;
    for (int i = 0; i < POSES_PER_FIRE || (i < MAX_POSES_PER_FIRE && isinf(shortest->length)); i++) {
        State goal = {.vehicle.pose = truck_sample_parking_pose(context, near)};
        if (i >= POSES_PER_FIRE) goal.vehicle.pose.heading = random_between(&context->random, -PI, PI);
        if (!context_state_is_valid(&query, &goal)) continue;
        Motion motion = space_shortest_motion(&query.space, &from, &goal);
        if (motion.length < shortest->length && context_motion_is_valid(&query, &from, &motion))
            *shortest = motion;
    }
    return isfinite(shortest->length);
}

static PlayStatus drive_to_nearest_fire(AgentContext *context, bool may_detour, Order *order) {
    const WildfireState *state = wildfire_state(context->state);
    bool *tried = ARENA_ALLOC_ZEROED(context->arena, bool, state->obstacle_count);
    Motion *motion = ARENA_ALLOC(context->arena, Motion, 1); // the order points to its curve
    if (!tried || !motion) return PLAY_OUT_OF_MEMORY;
    for (int count = 0, index; count < MAX_FIRES && (index = nearest_fire(context, tried)) >= 0; count++) {
        tried[index] = true;
        Cell fire = wildfire_fires(state)[index].cell;
        *order = (Order){.has_target = true, .target = fire, .wake_on = WAKE_ON(CELL_BURNING)};
        if (truck_reaches(context->setup, &state->truck, fire)) return PLAY_OK;
        if (find_curve(context, fire, motion)) {
            order->path = curve_path(&motion->curve);
            return PLAY_OK;
        }
        if (may_detour && truck_plan_path_to(context, fire, &order->path) == PLAN_SOLVED) return PLAY_OK;
    }
    *order = (Order){.wake_on = WAKE_ON(CELL_BURNING)};
    if (state->cell_counts[CELL_BURNING] == 0) return PLAY_OK;
    // No fire can be reached from here. Move a little, so that the truck is not stuck for the whole match.
    Cell here = grid_cell_at(&context->setup->world->grid, pose_position(state->truck.pose));
    if (find_curve(context, here, motion))
        order->path = curve_path(&motion->curve);
    else
        order->wake_tick = state->game.tick + WAIT_TICKS;
    return PLAY_OK;
}

static PlayStatus decide_greedy_curve(AgentContext *context, Order *order) {
    return drive_to_nearest_fire(context, false, order);
}

static PlayStatus decide_greedy_roadmap(AgentContext *context, Order *order) {
    return drive_to_nearest_fire(context, true, order);
}

static PlayStatus decide_expert_curve(AgentContext *context, Order *order) {
    PlayStatus status = expert_truck_choose(context, false, order);
    return status == PLAY_OK && !order->has_target ? decide_greedy_curve(context, order) : status;
}

#define TRUCK(title, function)                                                                               \
    {                                                                                                        \
        .name = (title), .seat = SEAT_TRUCK, .prepare = truck_planner_prepare,                               \
        .prepared_bytes = truck_planner_bytes, .release = truck_planner_release, .decide = (function)        \
    }

const Agent greedy_curve_truck = TRUCK("nearest fire, one curve", decide_greedy_curve);
const Agent greedy_roadmap_truck = TRUCK("nearest fire, roadmap", decide_greedy_roadmap);
const Agent expert_curve_truck = TRUCK("expert's strategy, one curve", decide_expert_curve);

// A breadth-first search, of which the Wumpus takes only the first step.
static PlayStatus light_nearest_cell(AgentContext *context, Order *order) {
    typedef struct Node {
        Cell cell, first_step;
    } Node;
    const WildfireState *state = wildfire_state(context->state);
    const Grid *grid = &context->setup->world->grid;
    Node *queue = ARENA_ALLOC(context->arena, Node, grid_cell_count(grid));
    bool *seen = ARENA_ALLOC_ZEROED(context->arena, bool, grid_cell_count(grid));
    if (!queue || !seen) return PLAY_OUT_OF_MEMORY;
    queue[0].cell = state->wumpus.cell;
    seen[grid_index(grid, queue[0].cell)] = true;
    for (int head = 0, count = 1; head < count; head++) {
        const Node *node = &queue[head];
        for (int i = 0; i < 9; i++) {
            Cell cell = {node->cell.column + i % 3 - 1, node->cell.row + i / 3 - 1};
            if (!grid_contains(grid, cell) || seen[grid_index(grid, cell)]) continue;
            if (fire_can_light(context->setup, state, cell)) {
                *order = head == 0 ? (Order){.has_target = true, .target = cell}
                                   : (Order){.steps = &node->first_step, .step_count = 1};
                return PLAY_OK;
            }
            if (!grid_can_step(grid, node->cell, cell)) continue;
            seen[grid_index(grid, cell)] = true;
            queue[count++] = (Node){cell, head == 0 ? cell : node->first_step};
        }
    }
    return PLAY_OK;
}

const Agent greedy_wumpus = {.name = "nearest cell", .seat = SEAT_WUMPUS, .decide = light_nearest_cell};
