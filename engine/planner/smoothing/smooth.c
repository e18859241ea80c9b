#include "engine/planner/smoothing/smooth.h"

#include "engine/planner/smoothing/optimise.h"
#include "engine/planner/smoothing/shortcut.h"

Path smooth_path(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                 const Plan *plan) {
    Path path = plan->path;
    if (options->shortcuts == 0) return path;
    const Vehicle *vehicle = context->space.vehicle;
    CostModel model = cost_model_create(options->costs, &context->validator);

    // For a car that only wants a short path, shortcuts do as well as the optimiser in a third of the time.
    bool should_optimise = vehicle->turning_radius > 0 && options->preset != PRESET_TEXTBOOK &&
                           (vehicle_trailer(vehicle) || model.depends_on_place);
    bool is_optimised = should_optimise && optimise_path(context, problem, options->costs, &path);
    // The optimiser knows the costs of places only roughly. Otherwise it leaves nothing for shortcuts to
    // save.
    if (is_optimised && !model.depends_on_place && options->shortcuts == SHORTCUT_ROUNDS_AUTOMATIC)
        return path;

    bool needs_few = plan->is_nearly_cheapest && options->shortcuts == SHORTCUT_ROUNDS_AUTOMATIC;
    Path result = shortcut_path(context, problem, path, needs_few ? SHORTCUT_ROUNDS_FEW : options->shortcuts,
                                options->costs);
    if (!costs_wish_for_clearance(options->costs)) return result;

    // Clearance is sampled, so a shortcut that seems to save a little may not. After a stop the costs cannot
    // be compared any more.
    VehicleState start = problem->start.vehicle;
    bool is_cheaper = whole_motion_cost(&model, start, result) <= whole_motion_cost(&model, start, path);
    return is_cheaper && !context_is_interrupted(context) ? result : path;
}
