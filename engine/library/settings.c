// The functions of paddock.h that change a planner's settings.
#include "engine/library/internal.h"

#include <stdio.h>
#include <string.h>

// In metres, as in a request.
#define MAX_SIZE 1000.0

// The vehicle

static bool accept_heading(const PaddockPlanner *planner, const char *what, PaddockError *error) {
    return !planner->vehicle.kind->ignores_heading ||
           library_fail(error, PADDOCK_BAD_ARGUMENT, "a point has no heading, so %s; use \"diff_drive\"",
                        what);
}

static bool accept_outline(Outline *outline, const Vec *vertices, int count, PaddockError *error) {
    OutlineFlaw flaw = outline_create(outline, vertices, count);
    if (flaw.status == OUTLINE_SHORT_SIDE)
        return library_fail(
            error, PADDOCK_BAD_ARGUMENT,
            "the footprint's side from vertex %d is shorter than %g mm; list each vertex once", flaw.first,
            OUTLINE_MIN_GAP * 1000);
    if (flaw.status == OUTLINE_CROSSES)
        return library_fail(
            error, PADDOCK_BAD_ARGUMENT,
            "the footprint's sides from the vertices %d and %d cross or touch; list the vertices in "
            "their order round the outline",
            flaw.first, flaw.second);
    return flaw.status == OUTLINE_OK ||
           library_fail(error, PADDOCK_BAD_ARGUMENT, "the footprint must be at least 1 mm thick somewhere");
}

bool paddock_set_footprint(PaddockPlanner *planner, const double *xy, size_t vertex_count,
                           PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) || !library_accept_pointer("xy", xy, error) ||
        !library_accept_number("vertex_count", (double)vertex_count, 3, OUTLINE_MAX_VERTICES, error) ||
        !accept_heading(planner, "it can only be round", error))
        return false;
    for (size_t i = 0; i < 2 * vertex_count; i++)
        if (!library_accept_number("a coordinate", xy[i], -MAX_SIZE, MAX_SIZE, error)) return false;
    Vec vertices[OUTLINE_MAX_VERTICES];
    for (size_t i = 0; i < vertex_count; i++) vertices[i] = (Vec){xy[2 * i], xy[2 * i + 1]};
    Vehicle vehicle = planner->vehicle;
    if (!accept_outline(&vehicle.outline, vertices, (int)vertex_count, error)) return false;
    vehicle.body = body_around(&vehicle.outline);
    return library_set_vehicle(planner, planner->map->world, &vehicle, error);
}

bool paddock_set_disc(PaddockPlanner *planner, double radius, double ahead, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) ||
        !library_accept_number("radius", radius, 0.001, MAX_SIZE, error) ||
        !library_accept_number("ahead", ahead, -radius, radius, error) ||
        (ahead != 0 && !accept_heading(planner, "ahead must be 0", error)))
        return false;
    Vehicle vehicle = planner->vehicle;
    vehicle.outline.count = 0;
    vehicle.body = (Body){radius - ahead, radius + ahead, radius, .is_disc = true};
    return library_set_vehicle(planner, planner->map->world, &vehicle, error);
}

bool paddock_set_reverse(PaddockPlanner *planner, bool may_reverse, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) ||
        (!may_reverse && !accept_heading(planner, "it has no reverse gear to lose", error)))
        return false;
    planner->vehicle.forward_only = !may_reverse;
    return true;
}

bool paddock_set_margin(PaddockPlanner *planner, double margin, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) ||
        !library_accept_number("margin", margin, margin_options->min, margin_options->max, error))
        return false;
    Vehicle vehicle = planner->vehicle;
    vehicle.margin = margin;
    return library_set_vehicle(planner, planner->map->world, &vehicle, error);
}

// The query

bool paddock_set_tolerance(PaddockPlanner *planner, double position, double heading, double trailer_heading,
                           PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) ||
        !library_accept_number("position", position, 0, WORLD_MAX_EXTENT, error) ||
        !library_accept_number("heading", heading, 0, 6.3, error) ||
        (vehicle_trailer(&planner->vehicle) &&
         !library_accept_number("trailer_heading", trailer_heading, 1e-6, 6.3, error)))
        return false;
    if (!vehicle_trailer(&planner->vehicle)) trailer_heading = DEFAULT_TOLERANCE.trailer_heading;
    planner->tolerance = (Tolerance){position, heading, trailer_heading};
    return true;
}

bool paddock_set_stop(PaddockPlanner *planner, bool (*should_stop)(void *data), void *data,
                      PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error)) return false;
    planner->stop = (Stop){should_stop, data};
    return true;
}

// The algorithm and its options

// Adds a name to the list at the end of an error's message.
static void list_name(PaddockError *error, const char *name, bool is_first) {
    if (!error) return;
    size_t used = strlen(error->message);
    (void)snprintf(error->message + used, sizeof error->message - used, "%s %s", is_first ? "" : ",", name);
}

const char *paddock_algorithm_name(const PaddockPlanner *planner, size_t index) {
    if (!planner) return NULL;
    StateSpace space = vehicle_space(&planner->vehicle, planner->map->world);
    for (const Planner *const *algorithm = planners; *algorithm; algorithm++)
        if (planner_serves(*algorithm, &space) && index-- == 0) return (*algorithm)->name;
    return NULL;
}

bool paddock_set_algorithm(PaddockPlanner *planner, const char *name, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) || !library_accept_pointer("name", name, error))
        return false;
    StateSpace space = vehicle_space(&planner->vehicle, planner->map->world);
    const Planner *algorithm = planner_named(name);
    if (algorithm && planner_serves(algorithm, &space)) {
        planner->algorithm = algorithm;
        planner->setting_count = 0;
        return true;
    }
    library_fail(error, PADDOCK_BAD_ARGUMENT, "no algorithm \"%.40s\" serves a %s; these do:", name,
                 space.robot_type);
    for (size_t i = 0; paddock_algorithm_name(planner, i); i++)
        list_name(error, paddock_algorithm_name(planner, i), i == 0);
    return false;
}

// The options that the daemon obeys itself, and what takes their place here.
static const struct {
    const char *name, *advice;
} DAEMON_OPTIONS[] = {
    {"margin", "call paddock_set_margin"},   {"seed", "give it to paddock_plan"},
    {"timeout_ms", "call paddock_set_stop"}, {"step", "call paddock_path_pose_at"},
    {"trace", "there is no trace"},          {"max_trace", "there is no trace"},
    {"frontier", "there is no trace"},
};

static const Option *find_option(const PaddockPlanner *planner, const char *name, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) || !library_accept_pointer("name", name, error))
        return NULL;
    for (size_t i = 0; i < sizeof DAEMON_OPTIONS / sizeof *DAEMON_OPTIONS; i++) {
        if (strcmp(name, DAEMON_OPTIONS[i].name) != 0) continue;
        library_fail(error, PADDOCK_BAD_ARGUMENT, "\"%s\" is not an option in the library: %s", name,
                     DAEMON_OPTIONS[i].advice);
        return NULL;
    }
    const Option *options[PLANNER_MAX_OPTIONS];
    for (int i = 0, count = planner_list_options(planner->algorithm, options); i < count; i++)
        if (strcmp(options[i]->name, name) == 0) return options[i];
    library_fail(error, PADDOCK_BAD_ARGUMENT,
                 "%s has no option \"%.40s\"; the manual on planners lists its options",
                 planner->algorithm->name, name);
    return NULL;
}

// Always true.
static bool keep_setting(PaddockPlanner *planner, const Option *option, double value) {
    int i = 0;
    while (i < planner->setting_count && planner->settings[i].option != option) i++;
    planner->settings[i] = (Setting){option, value};
    if (i == planner->setting_count) planner->setting_count++;
    return true;
}

bool paddock_set_option(PaddockPlanner *planner, const char *name, double value, PaddockError *error) {
    const Option *option = find_option(planner, name, error);
    if (!option) return false;
    if (option->type == OPTION_CHOICE)
        return library_fail(error, PADDOCK_BAD_ARGUMENT, "%s is a choice: call paddock_set_choice", name);
    if (!library_accept_number(name, value, option->min, option->type == OPTION_BOOL ? 1 : option->max,
                               error))
        return false;
    const char *rule = option->type != OPTION_DOUBLE && value != floor(value) ? "a whole number"
                       : option->check                                        ? option->check(value)
                                                                              : NULL;
    return rule ? library_fail(error, PADDOCK_BAD_ARGUMENT, "%s must be %s", name, rule)
                : keep_setting(planner, option, value);
}

bool paddock_set_choice(PaddockPlanner *planner, const char *name, const char *value, PaddockError *error) {
    const Option *option = find_option(planner, name, error);
    if (!option || !library_accept_pointer("value", value, error)) return false;
    if (option->type != OPTION_CHOICE)
        return library_fail(error, PADDOCK_BAD_ARGUMENT, "%s is not a choice: call paddock_set_option", name);
    for (int i = 0; option->choices[i]; i++)
        if (strcmp(option->choices[i], value) == 0) return keep_setting(planner, option, i);
    library_fail(error, PADDOCK_BAD_ARGUMENT, "%s cannot be \"%.40s\"; it is one of:", name, value);
    for (int i = 0; option->choices[i]; i++) list_name(error, option->choices[i], i == 0);
    return false;
}

// The preset decides the defaults of the other options, whenever it was set.
PlanOptions library_options(const PaddockPlanner *planner, const StateSpace *space) {
    const Setting *end = planner->settings + planner->setting_count;
    int preset = PRESET_DEFAULT;
    for (const Setting *setting = planner->settings; setting < end; setting++)
        if (setting->option->offset == SHARED_OPTION(preset)) preset = (int)setting->value;
    PlanOptions options = planner_default_options(planner->algorithm, preset, space);
    for (const Setting *setting = planner->settings; setting < end; setting++)
        option_set(setting->option, &options, setting->value);
    options.margin = planner->vehicle.margin;
    return options;
}
