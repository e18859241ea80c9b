// Reads an experiment, and builds the plan request of each of its runs.
#include "server/experiments/experiment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/plans/plan_request.h"
#include "server/plans/problem_list.h"
#include "server/worlds/world_request.h"

enum { DEFAULT_SEEDS = 20 }; // for a single problem

#define METRIC_NAMES(constant, name, file, title) {name, file, title},
const MetricNames metric_names[METRIC_COUNT] = {METRICS(METRIC_NAMES)};

// The text is UTF-8.
static Label label_of(const char *text) {
    Label label = {""};
    size_t length = text ? strnlen(text, sizeof label.text - 1) : 0;
    while (length > 0 && (text[length] & 0xc0) == 0x80) length--; // do not cut a character
    for (size_t i = 0; i < length; i++)
        label.text[i] = (char)((unsigned char)text[i] < ' ' || text[i] == '\x7f' ? ' ' : text[i]);
    return label;
}

Label experiment_problem_name(const Experiment *experiment, int problem) {
    const json_t *item = json_array_get(experiment->list, (size_t)problem);
    return label_of(json_string_value(json_object_get(item, "name")));
}

int experiment_finished_rounds(const Experiment *experiment) {
    int done = 0;
    while (done < experiment_run_count(experiment) && experiment->runs[done].is_done) done++;
    return done / experiment->entry_count;
}

// The request of a run

// A new object with the members of both; `over` wins. It shares no value with them, so that threads never
// touch the same reference count. NULL when memory runs out.
static json_t *merge(const json_t *base, const json_t *over) {
    json_t *merged = json_is_object(base) ? json_deep_copy(base) : json_object();
    json_t *copy = json_is_object(over) ? json_deep_copy(over) : json_object();
    bool is_merged = json_object_update_recursive(merged, copy) == 0;
    json_decref(copy);
    if (!is_merged) json_decref(merged);
    return is_merged ? merged : NULL;
}

static bool add_entry_to_request(const Entry *entry, int round, RunRequest *request) {
    json_t *given = json_object_get(request->document, "options");
    if (json_object_set_new(request->document, "planner", json_string(entry->planner->name)) != 0)
        return false;
    if (given && !json_is_null(given) && !json_is_object(given)) return true; // the plan's reader refuses it
    json_t *options = merge(given, entry->options);
    if (json_object_set_new(request->document, "options", options) != 0) return false;
    // Nobody would see a trace, and it takes time.
    json_object_del(options, "trace");

    static const Field first_seed = {"seed", &field_int64, .max = FIELD_MAX_WHOLE};
    if (!field_read(&first_seed, options, &request->seed, &(ValidationError){0})) return true; // refused too
    request->seed += round;
    json_object_del(options, "seed");
    return !entry->takes_seed || json_object_set_new(options, "seed", json_real((double)request->seed)) == 0;
}

static bool uses_stored_problems(const Experiment *experiment) {
    return experiment->stored && uses_map_problems(experiment->stored, experiment->common, experiment->list);
}

bool run_request_build(const Experiment *experiment, const Entry *entry, int problem, int repeat,
                       RunRequest *request) {
    json_t *item = item_request(json_array_get(experiment->list, (size_t)problem));
    *request = (RunRequest){merge(item, experiment->common), .optimal_length = NAN};
    if (!request->document) return false;
    json_object_del(request->document, "name");
    if (experiment->stored) request->scene.world = world_retain(experiment->stored->world);
    if (uses_stored_problems(experiment)) {
        SceneProblem chosen = scene_problem(experiment->stored, experiment->list ? 0 : problem);
        request->optimal_length = chosen.optimal_length;
        if (!use_map_problem(&chosen, &request->scene, request->document)) return false;
    }
    const json_t *known = json_object_get(request->document, "optimal_length");
    if (json_is_number(known)) request->optimal_length = json_number_value(known);
    // With the same seed, similar problems would succeed or fail together, and the intervals would be too
    // narrow.
    return add_entry_to_request(entry, problem * experiment->seed_count + repeat, request);
}

void run_request_free(RunRequest *request) {
    json_decref(request->document);
    scene_free(&request->scene);
}

// Whether the planner accepts the problem, with the last seed, which is the largest.
static bool entry_accepts(Experiment *experiment, const Entry *entry, int problem, ValidationError *error) {
    RunRequest request;
    PlanRequest plan = {0};
    bool is_accepted = run_request_build(experiment, entry, problem, experiment->seed_count - 1, &request) &&
                       plan_request_read(request.document, run_request_world(&request), &plan, error);
    if (is_accepted) experiment->timeout_ms = fmax(experiment->timeout_ms, plan.options.timeout_ms);
    plan_request_free(&plan);
    run_request_free(&request);
    return is_accepted;
}

// Entries

static Entry entry_for(const Planner *planner) {
    Entry entry = {label_of(planner->name), planner, .takes_seed = false};
    const Option *options[PLANNER_MAX_OPTIONS];
    for (int i = planner_list_options(planner, options) - 1; i >= 0; i--)
        if (strcmp(options[i]->name, "seed") == 0) entry.takes_seed = true;
    return entry;
}

// Such as "rrt range=2".
static Label default_name(const Entry *entry) {
    Buffer text = {0};
    buffer_text(&text, entry->planner->name);
    const char *key;
    json_t *value;
    json_object_foreach(entry->options, key, value) {
        buffer_format(&text, " %s=", key);
        if (json_is_number(value))
            buffer_format(&text, "%.15g", json_number_value(value));
        else if (json_is_boolean(value))
            buffer_text(&text, json_is_true(value) ? "true" : "false");
        else
            buffer_text(&text, json_is_string(value) ? json_string_value(value) : "default");
    }
    buffer_char(&text, '\0');
    Label name = label_of(text.failed ? entry->planner->name : text.data);
    buffer_free(&text);
    return name;
}

static bool read_entry(json_t *value, Entry *entry, ValidationError *error) {
    typedef struct RawEntry {
        const Planner *planner;
        const json_t *options;
        const char *name;
    } RawEntry;
    static const Field fields[] = {
        {"planner", &field_planner, offsetof(RawEntry, planner), .required = true},
        {"options", &field_json, .offset = offsetof(RawEntry, options)},
        {"name", &field_text, offsetof(RawEntry, name), .min = 1, .max = 80},
        {0},
    };
    RawEntry raw = {0};
    if (!(json_is_object(value) ? fields_read(fields, value, &raw, error)
                                : field_planner.read(&fields[0], value, (void *)&raw.planner, error)))
        return false;
    if (raw.options && !json_is_object(raw.options))
        return error_set_wrong_value(error, "options", "an object", raw.options) ||
               error_in_field(error, "options");
    *entry = entry_for(raw.planner);
    entry->options = raw.options ? json_incref(json_object_get(value, "options")) : NULL;
    entry->name = raw.name ? label_of(raw.name) : default_name(entry);
    return true;
}

static bool has_new_name(const Experiment *experiment, const Entry *entry, ValidationError *error) {
    for (const Entry *other = experiment->entries; other < entry; other++) {
        if (strcmp(other->name.text, entry->name.text) != 0) continue;
        return error_set(error, "\"%s\" is listed twice. Remove one, or give it other options or a \"name\".",
                         entry->name.text);
    }
    return true;
}

static bool read_entries(const json_t *array, Experiment *experiment, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        Entry *entry = &experiment->entries[experiment->entry_count++];
        if (read_entry(json_array_get(array, i), entry, error) && has_new_name(experiment, entry, error))
            continue;
        error_in_item(error, i);
        return error_in_field(error, "planners");
    }
    return true;
}

// A map's problems were checked with the map, so the first stands for all.
static int problems_to_check(const Experiment *experiment) {
    return experiment->list ? experiment->problem_count : 1;
}

// Drops each entry that refuses a later problem. If all refuse one, they stay, and check_runs reports why.
static void drop_refusing_entries(Experiment *experiment, Stop stop) {
    for (int problem = 1; problem < problems_to_check(experiment) && !stop_requested(stop); problem++) {
        int kept = 0;
        for (int i = 0; i < experiment->entry_count; i++) {
            if (entry_accepts(experiment, &experiment->entries[i], problem, &(ValidationError){0}))
                experiment->entries[kept++] = experiment->entries[i];
        }
        if (kept == 0) return;
        experiment->entry_count = kept;
    }
}

// The planner that the request names, or else all that accept every problem.
static bool choose_entries(Experiment *experiment, Stop stop, ValidationError *error) {
    const Planner *named = NULL;
    if (!field_read(&(Field){"planner", &field_planner, .offset = 0}, experiment->common, (void *)&named,
                    error))
        return false;
    for (const Planner *const *planner = planners; *planner; planner++) {
        Entry entry = entry_for(*planner);
        ValidationError cause = {0};
        if (experiment->entry_count < EXPERIMENT_MAX_ENTRIES &&
            (named ? *planner == named : entry_accepts(experiment, &entry, 0, &cause)))
            experiment->entries[experiment->entry_count++] = entry;
        // A planner for another robot says least about what is wrong.
        else if (!error_is_set(error) || !strcmp(error->pointer, "/vehicle") ||
                 !strcmp(error->pointer, "/planner"))
            *error = cause;
    }
    if (experiment->entry_count == 0) return false;
    *error = (ValidationError){0};
    if (!named) drop_refusing_entries(experiment, stop);
    return true;
}

// Problems

static bool check_item(const Experiment *experiment, json_t *item, ValidationError *error) {
    if (!json_is_object(item)) return error_set(error, "Each problem must be a plan request, in braces.");
    const json_t *request = item_request(item);
    if (experiment->stored && json_is_object(json_object_get(request, "world")))
        return error_set(error,
                         "This problem has a world of its own, beside the experiment's. Leave one out.");
    if (!experiment->stored && world_request_id(request) && !field_is_given(experiment->common, "world"))
        return error_set(error,
                         "Name a stored world once, as the experiment's \"world\", and not in a problem.");
    return true;
}

static bool check_items(const Experiment *experiment, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(experiment->list); i++) {
        if (check_item(experiment, json_array_get(experiment->list, i), error)) continue;
        error_in_item(error, i);
        return error_in_field(error, "problems");
    }
    return true;
}

// The pointer leads into the plan request, which the experiment has merged from up to three places.
static bool blame(const Experiment *experiment, int entry, int problem, ValidationError *error) {
    if (!error_is_set(error)) return false;
    char member[64] = "", option[64] = "";
    (void)sscanf(error->pointer, "/%63[^/]/%63[^/]", member, option);
    bool is_option = strcmp(member, "options") == 0;
    const json_t *common = is_option ? json_object_get(experiment->common, "options") : experiment->common;
    ValidationError cause = *error;
    error->detail[0] = '\0';
    error_append(error, "%s", experiment->entries[entry].name.text);
    if (experiment->list) error_append(error, ", problem %d", problem + 1);
    error_append(error, ": %s", cause.detail);

    if (strcmp(member, "planner") == 0 ||
        (is_option && json_object_get(experiment->entries[entry].options, option))) {
        error_in_item(error, (size_t)entry);
        return error_in_field(error, "planners");
    }
    if (!experiment->list || json_object_get(common, is_option ? option : member)) return false;
    json_t *item = json_array_get(experiment->list, (size_t)problem);
    if (item_request(item) != item) error_in_field(error, "request");
    error_in_item(error, (size_t)problem);
    return error_in_field(error, "problems");
}

static bool check_runs(Experiment *experiment, Stop stop, ValidationError *error) {
    for (int problem = 0; problem < problems_to_check(experiment); problem++) {
        for (int entry = 0; entry < experiment->entry_count; entry++) {
            if (stop_requested(stop)) return false;
            if (!entry_accepts(experiment, &experiment->entries[entry], problem, error))
                return blame(experiment, entry, problem, error);
        }
    }
    return true;
}

static bool create_runs(Experiment *experiment, int max_runs, ValidationError *error) {
    int64_t count = (int64_t)experiment->entry_count * experiment->problem_count * experiment->seed_count;
    if (count > max_runs) {
        error_set(error, "Planners times problems times seeds is %d x %d x %d = %lld runs. The limit is %d.",
                  experiment->entry_count, experiment->problem_count, experiment->seed_count,
                  (long long)count, max_runs);
        return error_in_field(error, "seeds");
    }
    experiment->runs = calloc((size_t)count, sizeof(Run));
    return experiment->runs != NULL;
}

bool experiment_read(QueryContext *query, int max_runs, Experiment *experiment) {
    typedef struct RawExperiment {
        const char *name;
        const json_t *planners, *problems;
        int seeds;
    } RawExperiment;
    // All other members are those of a plan request.
    static const Field fields[] = {
        {"name", &field_text, offsetof(RawExperiment, name), .min = 1, .max = 80},
        {"planners", &field_array, offsetof(RawExperiment, planners), 1, EXPERIMENT_MAX_ENTRIES,
         .unit = "planners"},
        {"problems", &field_array, offsetof(RawExperiment, problems), 1, SCENE_MAX_PROBLEMS,
         .unit = "requests"},
        {"seeds", &field_int, offsetof(RawExperiment, seeds), .min = 1, .max = EXPERIMENT_MAX_SEEDS},
        {0},
    };
    ValidationError *error = &query->error;
    RawExperiment raw = {.name = "experiment"};
    *experiment = (Experiment){.stored = query->stored, .problem_count = 1};
    if (!json_is_object(query->document)) return fields_read(fields, query->document, &raw, error);
    experiment->common = json_copy((json_t *)query->document);
    if (!experiment->common) return false;
    for (const Field *field = fields; field->name; field++) {
        if (!field_read(field, query->document, &raw, error)) return false;
        json_object_del(experiment->common, field->name);
    }
    experiment->name = label_of(raw.name);
    experiment->list = json_incref((json_t *)raw.problems);
    if (experiment->list)
        experiment->problem_count = (int)json_array_size(experiment->list);
    else if (uses_stored_problems(experiment))
        experiment->problem_count = scene_problem_count(experiment->stored);
    experiment->seed_count = raw.seeds ? raw.seeds : experiment->problem_count == 1 ? DEFAULT_SEEDS : 1;

    return check_items(experiment, error) &&
           (raw.planners ? read_entries(raw.planners, experiment, error)
                         : choose_entries(experiment, query->stop, error)) &&
           create_runs(experiment, max_runs, error) && check_runs(experiment, query->stop, error);
}

bool experiment_add_outside(Experiment *experiment, const char *name, const OutsidePlanner *outside,
                            int max_runs, ValidationError *error) {
    if (experiment->entry_count == EXPERIMENT_MAX_ENTRIES)
        return error_set(error, "With the program, there are more than %d planners.", EXPERIMENT_MAX_ENTRIES);
    free(experiment->runs);
    experiment->runs = NULL;
    Entry *entry = &experiment->entries[experiment->entry_count++];
    *entry = (Entry){label_of(name), experiment->entries[0].planner, .outside = outside};
    return has_new_name(experiment, entry, error) && create_runs(experiment, max_runs, error);
}

void experiment_free(Experiment *experiment) {
    for (int i = 0; experiment->runs && i < experiment_run_count(experiment); i++)
        buffer_free(&experiment->runs[i].progress);
    free(experiment->runs);
    for (int i = 0; i < experiment->entry_count; i++) json_decref(experiment->entries[i].options);
    json_decref(experiment->common);
    json_decref(experiment->list);
    *experiment = (Experiment){0};
}
