#include "server/plans/plan_settings.h"

#include "server/worlds/scene.h"

enum { PRESET_DEFAULT, PRESET_TEXTBOOK };
enum { DEFAULT_TIMEOUT_MS = 30000, DEFAULT_MAX_TRACE = 20000, DEFAULT_RASTER_SIDE = 400 };

const char *const planner_names[] = {"hybrid_astar", "prm", "grid_astar", "jps", NULL};

#define AT(member) offsetof(PlanSettings, member)
#define HYBRID(member) AT(options.hybrid.member)

#define COMMON_FIELDS                                                                                        \
    {"preset", &field_choice, AT(preset), .choices = CHOICES("default", "textbook")},                        \
        {"seed", &field_int64, AT(seed), .max = FIELD_MAX_WHOLE},                                            \
        {"timeout_ms", &field_number, AT(timeout_ms), .min = 1, .max = 120000, .unit = "milliseconds"},      \
        {"step", &field_number, AT(step), .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},           \
        {"trace", &field_flag, .offset = AT(trace)}, {                                                       \
        "max_trace", &field_int, AT(max_trace), .max = 200000                                                \
    }

#define VEHICLE_FIELDS                                                                                       \
    {"max_expansions", &field_int, HYBRID(max_expansions), .min = 1, .max = HYBRID_MAX_EXPANSIONS},          \
        {"shortcuts", &field_int, AT(options.shortcuts), .min = -1, .max = 100000},                          \
        {"reverse_cost", &field_number, HYBRID(costs.reverse), .max = 1000},                                 \
        {"direction_change_cost", &field_number, HYBRID(costs.direction_change), .max = 1e4,                 \
         .unit = "metres"},                                                                                  \
    {                                                                                                        \
        "turn_cost", &field_number, HYBRID(costs.turn), .max = 1e4, .unit = "metres per radian"              \
    }

static const Field hybrid_fields[] = {
    COMMON_FIELDS,
    VEHICLE_FIELDS,
    {"both_ends", &field_flag, .offset = HYBRID(both_ends)},
    {"bin_size", &field_number, HYBRID(bin_size), .min = 1e-4, .max = 1e4, .unit = "metres"},
    {"bin_angle", &field_number, HYBRID(bin_angle), .min = 0.001, .max = 6.3, .unit = "radians"},
    {"refinements", &field_int, HYBRID(refinements), .max = HYBRID_MAX_REFINEMENTS},
    {"stride", &field_number, HYBRID(stride.length), .min = 1e-4, .max = 1e4, .unit = "metres"},
    {"turn_stride", &field_number, HYBRID(stride.turn), .min = 0.001, .max = 3.15, .unit = "radians"},
    {"steering_angles", &field_int, HYBRID(stride.steering_angles), .min = 3,
     .max = VEHICLE_MAX_STEERING_ANGLES},
    {"cut_at_contact", &field_flag, .offset = HYBRID(cut_at_contact)},
    {"land_trailer", &field_flag, .offset = HYBRID(land_trailer)},
    {"obstacle_heuristic", &field_flag, .offset = HYBRID(obstacle_heuristic)},
    {"heuristic_weight", &field_number, HYBRID(heuristic_weight), .max = 100},
    {"shot_radius", &field_number, HYBRID(shot_radius), .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"shot_curves", &field_int, HYBRID(shot_curves), .min = 1, .max = HYBRID_MAX_SHOT_CURVES},
    {0},
};

static const Field roadmap_fields[] = {
    COMMON_FIELDS,
    VEHICLE_FIELDS,
    {"samples", &field_int, AT(options.roadmap.samples), .min = 1, .max = ROADMAP_MAX_SAMPLES},
    {"neighbours", &field_int, AT(options.roadmap.neighbours), .min = 1, .max = ROADMAP_MAX_NEIGHBOURS},
    {"max_edge_length", &field_number, AT(options.roadmap.max_edge_length), .min = 1e-5,
     .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {0},
};

static const Field grid_fields[] = {
    COMMON_FIELDS,
    {"max_expansions", &field_int64, AT(max_cell_expansions), .min = 1, .max = FIELD_MAX_WHOLE},
    {"cell_size", &field_number, AT(cell_size), .min = WORLD_MIN_CELL_SIZE, .max = WORLD_MAX_EXTENT,
     .unit = "metres"},
    {0},
};

static const Field *const fields_of[] = {hybrid_fields, roadmap_fields, grid_fields, grid_fields};

// The greatest of …, 0.5, 1, 2, 5, 10, … that is at most `size`, and a size that a cell may have.
static double round_size_below(double size) {
    double unit = 1, units_per_metre = 1 / WORLD_MIN_CELL_SIZE;
    size *= units_per_metre;
    while (10 * unit <= size) unit *= 10;
    return (size >= 5 * unit ? 5 : size >= 2 * unit ? 2 : 1) * unit / units_per_metre;
}

static bool cell_size_fits(double cell_size, const World *world, ValidationError *error) {
    if (world_is_grid(world)) {
        return cell_size == world->grid.cell_size ||
               error_set(error,
                         "\"cell_size\" is for a world of polygons. This one has its own cells, of %g m.",
                         world->grid.cell_size);
    }
    double columns = ceil(world->size.x / cell_size), rows = ceil(world->size.y / cell_size);
    if (max_of(columns, rows) <= WORLD_MAX_SIDE && columns * rows <= WORLD_MAX_CELLS) return true;
    return error_set(error,
                     "Cells of %g m make a grid of %.0f by %.0f. It holds up to %d cells, and %d a side.",
                     cell_size, columns, rows, WORLD_MAX_CELLS, WORLD_MAX_SIDE);
}

static bool settings_fit(const PlanSettings *settings, const World *world, ValidationError *error) {
    if (planner_is_for_grids(settings->planner))
        return cell_size_fits(settings->cell_size, world, error) || error_in_field(error, "cell_size");
    if (settings->options.hybrid.stride.steering_angles % 2 == 1) return true;
    error_set(error, "\"steering_angles\" must be odd, so that straight ahead is one of them.");
    return error_in_field(error, "steering_angles");
}

bool plan_settings_read(const json_t *object, PlannerChoice planner, const Vehicle *vehicle,
                        const World *world, PlanSettings *settings, ValidationError *error) {
    const Field *fields = fields_of[planner];
    *settings = (PlanSettings){planner, .timeout_ms = DEFAULT_TIMEOUT_MS, .max_trace = DEFAULT_MAX_TRACE,
                               .max_cell_expansions = WORLD_MAX_CELLS};
    if (!field_read(&fields[0], object, settings, error)) return false;
    if (vehicle) {
        settings->options = (settings->preset == PRESET_TEXTBOOK ? plan_textbook_options
                                                                 : plan_default_options)(vehicle, world);
        settings->options.planner = planner == CHOICE_PRM ? PLANNER_PRM : PLANNER_HYBRID_ASTAR;
        settings->step = round_size_below(body_length(vehicle->body) / 8);
    } else {
        settings->cell_size =
            world_is_grid(world)
                ? world->grid.cell_size
                : round_size_below(max_of(world->size.x, world->size.y) / DEFAULT_RASTER_SIDE);
        settings->step = settings->cell_size;
    }
    return !object || (fields_read(fields, object, settings, error) && settings_fit(settings, world, error));
}

void plan_settings_write(const PlanSettings *settings, Buffer *out) {
    fields_write(fields_of[settings->planner], settings, out);
}
