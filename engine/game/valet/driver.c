// The built-in drivers plan once, and give up if they find no path.
#include "engine/game/valet/valet.h"
#include "engine/planner/plan.h"

static PlayStatus decide(AgentContext *turn, const PlanOptions *options, Order *order) {
    const ValetRules *rules = valet_rules(turn->setup);
    const World *world = turn->setup->world;
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, rules->vehicle.body), turn->arena, turn->stop,
                         &map);
    if (!map) return stop_requested(turn->stop) ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;

    PlannerContext query =
        context_for_vehicle(&rules->vehicle, map, random_next(&turn->random), turn->arena, turn->stop);
    Problem problem = {valet_state(turn->state)->vehicle, rules->goal, rules->tolerance.trailer_heading};
    Plan plan = plan_path(&query, &problem, options, (PlanTrace){0});
    collision_map_destroy(map);

    if (plan.path.count > VALET_MAX_SEGMENTS)
        plan.path.count = VALET_MAX_SEGMENTS; // it plans again from there
    *order = (Order){.path = plan.path, .expansions = (int)query.expansions};
    return plan.status == PLAN_STOPPED         ? PLAY_STOPPED
           : plan.status == PLAN_OUT_OF_MEMORY ? PLAY_OUT_OF_MEMORY
                                               : PLAY_OK;
}

static PlayStatus decide_at_our_best(AgentContext *turn, Order *order) {
    PlanOptions options = plan_default_options(&valet_rules(turn->setup)->vehicle, turn->setup->world);
    return decide(turn, &options, order);
}

static PlayStatus decide_by_the_textbook(AgentContext *turn, Order *order) {
    PlanOptions options = plan_textbook_options(&valet_rules(turn->setup)->vehicle, turn->setup->world);
    return decide(turn, &options, order);
}

const Agent classic_driver = {.name = "classic", .seat = SEAT_DRIVER, .decide = decide_at_our_best};
const Agent textbook_driver = {.name = "textbook", .seat = SEAT_DRIVER, .decide = decide_by_the_textbook};
