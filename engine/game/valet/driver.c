// Valet's built-in agents. They plan one path to the goal, and give up if they find none.
#include "engine/game/valet/valet.h"
#include "engine/planner/hybrid/hybrid.h"

static PlayStatus decide(AgentContext *context, int preset, Order *order) {
    const ValetRules *rules = valet_rules(context->setup);
    const World *world = context->setup->world;
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, vehicle_body(&rules->vehicle)), context->arena,
                         context->stop, &map);
    if (!map) return stop_requested(context->stop) ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;

    PlannerContext query = context_for_vehicle(&rules->vehicle, map, random_next(&context->random),
                                               context->arena, context->stop);
    Problem problem = vehicle_problem(valet_state(context->state)->vehicle, rules->goal, rules->tolerance);
    PlanOptions options = planner_default_options(&hybrid_astar_planner, preset, &query.space);
    Plan plan = plan_path(&query, &problem, &options);
    collision_map_destroy(map);

    if (plan.path.count > VALET_MAX_SEGMENTS)
        plan.path.count = VALET_MAX_SEGMENTS; // it plans again at the end of this part
    *order = (Order){.path = plan.path, .expansions = (int)query.expansions};
    // A path that was only partly smoothed would make the match depend on timing.
    PlanStatus ending = plan.status == PLAN_SOLVED ? plan.limit : plan.status;
    return ending == PLAN_STOPPED         ? PLAY_STOPPED
           : ending == PLAN_OUT_OF_MEMORY ? PLAY_OUT_OF_MEMORY
                                          : PLAY_OK;
}

static PlayStatus decide_classic(AgentContext *context, Order *order) {
    return decide(context, PRESET_DEFAULT, order);
}

static PlayStatus decide_textbook(AgentContext *context, Order *order) {
    return decide(context, PRESET_TEXTBOOK, order);
}

const Agent classic_driver = {.name = "classic", .seat = SEAT_DRIVER, .decide = decide_classic};
const Agent textbook_driver = {.name = "textbook", .seat = SEAT_DRIVER, .decide = decide_textbook};
