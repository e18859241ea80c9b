// A planner's options are declared once, in tables. The request's reader, GET /v1/planners, the workbench's
// fields and the conformance test all follow from those tables.
#pragma once

#include <stdalign.h>
#include <stddef.h>

#include "engine/planner/cost.h"

typedef struct Planner Planner;

enum { OWN_OPTIONS_BYTES = 128 };

enum { ARRIVE_EXACTLY, ARRIVE_WITHIN_TOLERANCE };

// The values of the options for one query. Those that a planner does not list are zero.
typedef struct PlanOptions {
    const Planner *planner;
    int preset; // an index into the choices of the option "preset"; 0 is the default
    int64_t max_expansions;
    int shortcuts;
    int arrive;    // ARRIVE_EXACTLY or ARRIVE_WITHIN_TOLERANCE
    double margin; // the caller copies it into the robot, before it makes the context
    Costs costs;
    int heuristic; // of a grid search: a Heuristic
    double heuristic_weight;
    double sight; // in cells; 0 if the robot knows the map

    // These are for the caller, who sets up the context and writes the answer.
    int64_t seed;
    double timeout_ms, step, cell_size;
    bool trace, frontier;
    int max_trace;

    // Room for a struct of options that only this planner has.
    alignas(double) unsigned char own[OWN_OPTIONS_BYTES];
} PlanOptions;

// The planner's own struct, for reading and for writing.
static inline const void *planner_specific_options(const PlanOptions *options) {
    return options->own;
}

static inline void *own_options_to_change(PlanOptions *options) {
    return options->own;
}

// Each is named after the C type that holds the value. A choice is held as an int: its index.
typedef enum OptionType { OPTION_DOUBLE, OPTION_INT, OPTION_INT64, OPTION_BOOL, OPTION_CHOICE } OptionType;

// A table of options ends with a row of zeroes.
typedef struct Option {
    const char *name;
    const char *label;       // a few words to put beside a field
    const char *description; // a sentence or two
    OptionType type;
    size_t offset; // into PlanOptions: use SHARED_OPTION or OWN_OPTION
    double default_value, min, max;
    const char *unit;
    const char *const *choices; // ends with NULL
    // For a rule beyond the range. Returns NULL, or what the value must be.
    const char *(*check)(double value);
    bool is_ignored; // it has no effect: an earlier release accepted it, or it has only one choice
} Option;

#define SHARED_OPTION(member) offsetof(PlanOptions, member)

// This does not compile if the struct is too large.
#define OWN_OPTION(Type, member)                                                                             \
    (offsetof(PlanOptions, own) + offsetof(Type, member) +                                                   \
     0 * sizeof(char[sizeof(Type) <= OWN_OPTIONS_BYTES ? 1 : -1]))

// As a default value: it depends on the robot or the world, and the planner's `scale_defaults` sets it.
#define SCALED NAN

// The largest whole number that JavaScript holds exactly, 2^53 - 1.
#define OPTION_MAX_INTEGER 9007199254740991.0

// A value of any type, as a double.
double option_get(const Option *option, const PlanOptions *options);
void option_set(const Option *option, PlanOptions *options, double value);

// Tables that several planners share.
extern const Option cost_options[];      // Costs
extern const Option smoothing_options[]; // shortcuts
extern const Option sampling_options[];  // seed and step, for planners of continuous motion
extern const Option frontier_options[];  // frontier, for planners that call trace_open
extern const Option margin_options[];    // margin, which every planner has unless it goes from cell to cell
extern const Option common_options[];    // the time limit and the trace, which every planner has

// "arrive". Every planner of continuous motion has one of these two, since plan_route obeys it for them.
extern const Option arrival_options[], inexact_arrival_options[];

// The choices of "preset" in the first release, for every planner that it had.
enum { PRESET_DEFAULT, PRESET_TEXTBOOK };
extern const char *const preset_names[];

// The textbook has no penalty for reversing or changing gear, and smooths for a fixed number of rounds.
static inline void apply_textbook_costs(PlanOptions *options) {
    options->costs.reverse = options->costs.direction_change = 0;
    options->shortcuts = 100;
}
