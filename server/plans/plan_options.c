#include "server/plans/plan_options.h"

#include <assert.h>
#include <string.h>

#include "server/json/writer.h"

enum { MAX_PLANNERS = 64 };

// For each type of option: how to read it, and its name in the API.
static const struct {
    const FieldType *field_type;
    const char *name;
} option_types[] = {
    [OPTION_DOUBLE] = {&field_number, "number"}, [OPTION_INT] = {&field_int, "integer"},
    [OPTION_INT64] = {&field_int64, "integer"},  [OPTION_BOOL] = {&field_flag, "boolean"},
    [OPTION_CHOICE] = {&field_choice, "choice"},
};

static Field field_of(const Option *option) {
    return (Field){option->name,
                   option_types[option->type].field_type,
                   option->offset,
                   option->min,
                   option->max,
                   option->unit,
                   .choices = option->choices};
}

// A planner's options, and a field for each.
typedef struct OptionFields {
    const Option *options[PLANNER_MAX_OPTIONS];
    Field fields[PLANNER_MAX_OPTIONS + 1];
    int count;
} OptionFields;

static void list_fields(const Planner *planner, OptionFields *list) {
    list->count = planner_list_options(planner, list->options);
    for (int i = 0; i < list->count; i++) list->fields[i] = field_of(list->options[i]);
    list->fields[list->count] = (Field){0};
}

// Reading

static Field planner_name_field(const char *key, const char *names[MAX_PLANNERS + 1]) {
    int count = 0;
    for (; planners[count]; count++) {
        assert(count < MAX_PLANNERS);
        names[count] = planners[count]->name;
    }
    names[count] = NULL;
    return (Field){key, &field_choice, .choices = names};
}

static bool read_planner(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    const char *names[MAX_PLANNERS + 1];
    Field choice = planner_name_field(field->name, names);
    int index = 0;
    if (!field_choice.read(&choice, value, &index, error)) return false;
    *(const Planner **)slot = planners[index];
    return true;
}

static void describe_planner(const Field *field, ValidationError *error) {
    const char *names[MAX_PLANNERS + 1];
    Field choice = planner_name_field(field->name, names);
    field_choice.describe(&choice, error);
}

const FieldType field_planner = {.read = read_planner, .describe = describe_planner};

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

static bool option_passes_check(const Option *option, const PlanOptions *options, ValidationError *error) {
    const char *rule = option->check ? option->check(option_get(option, options)) : NULL;
    if (!rule) return true;
    error_set(error, "\"%s\" must be %s.", option->name, rule);
    return error_in_field(error, option->name);
}

static bool planner_has_option(const Planner *planner, const char *name) {
    const Option *options[PLANNER_MAX_OPTIONS];
    for (int i = 0, count = planner_list_options(planner, options); i < count; i++) {
        if (strcmp(options[i]->name, name) == 0) return true;
    }
    return false;
}

// An option of other planners for this robot is not misspelt, so the refusal names those planners.
static bool has_no_foreign_option(const json_t *object, const Planner *planner, const StateSpace *space,
                                  ValidationError *error) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)object, name, value) {
        if (planner_has_option(planner, name)) continue;
        int count = 0;
        for (const Planner *const *other = planners; *other; other++) {
            if (!planner_serves(*other, space) || !planner_has_option(*other, name)) continue;
            if (count++ == 0)
                error_set(error,
                          "There is no field \"%s\" for \"%s\". Leave it out, or use a planner that has it:",
                          name, planner->name);
            error_append(error, "%s %s", count > 1 ? "," : "", (*other)->name);
        }
        if (count == 0) continue;
        error_append(error, ".");
        return error_in_field(error, name);
    }
    return true;
}

bool plan_options_read(const json_t *object, const Planner *planner, const StateSpace *space,
                       PlanOptions *options, ValidationError *error) {
    OptionFields list;
    list_fields(planner, &list);
    // The preset decides the defaults of the other options, so it is read first.
    *options = (PlanOptions){.preset = PRESET_DEFAULT};
    for (const Field *field = list.fields; field->name; field++) {
        if (strcmp(field->name, "preset") == 0 && !field_read(field, object, options, error)) return false;
    }
    *options = planner_default_options(planner, options->preset, space);
    if (!object) return true;
    if (space_has(space, ROBOT_ON_CELLS) && field_is_given(object, "margin")) {
        error_set(error,
                  "There is no field \"margin\" for going from cell to cell, where the robot has no shape. "
                  "Give a \"vehicle\", such as {\"type\": \"point\", \"radius\": 0.2}, and a planner that "
                  "serves it.");
        return error_in_field(error, "margin");
    }

    if (!has_no_foreign_option(object, planner, space, error) ||
        !fields_read(list.fields, object, options, error))
        return false;
    for (int i = 0; i < list.count; i++) {
        if (!option_passes_check(list.options[i], options, error)) return false;
    }
    return !space_has(space, ROBOT_ON_CELLS) || cell_size_fits(options->cell_size, space->world, error) ||
           error_in_field(error, "cell_size");
}

// Writing

void plan_options_write(const char *key, const PlanOptions *options, Buffer *out) {
    OptionFields list;
    list_fields(options->planner, &list);
    json_write_key(key, out);
    fields_write(list.fields, options, out);
}

static void write_option(const Option *option, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("name", option->name, out);
    json_write_text("label", option->label, out);
    json_write_text("description", option->description, out);
    json_write_text("type", option_types[option->type].name, out);
    if (option->choices) {
        json_begin_array("choices", out);
        for (const char *const *choice = option->choices; *choice; choice++)
            json_write_text(NULL, *choice, out);
        json_end_array(out);
    } else if (option->type != OPTION_BOOL) {
        json_write_exact("minimum", option->min, out);
        json_write_exact("maximum", option->max, out);
    }
    if (option->unit) json_write_text("unit", option->unit, out);
    if (!isnan(option->default_value)) {
        PlanOptions defaults = {0};
        option_set(option, &defaults, option->default_value);
        Field fields[] = {field_of(option), {0}};
        fields[0].name = "default";
        fields_write_members(fields, &defaults, out);
    }
    if (option->is_ignored) json_write_flag("ignored", true, out);
    json_end_object(out);
}

static void write_planner(const Planner *planner, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("name", planner->name, out);
    json_write_text("title", planner->title, out);
    json_write_text("guarantee", planner->guarantee, out);

    json_begin_array("robots", out);
    const World any_world = {.size = {1, 1}};
    StateSpace space;
    for (int i = 0; space_of_robot_type(i, &any_world, &space); i++) {
        if (planner_serves(planner, &space)) json_write_text(NULL, space.robot_type, out);
    }
    json_end_array(out);

    json_begin_array("presets", out);
    for (const Preset *preset = planner->presets; preset && preset->name; preset++) {
        json_begin_object(NULL, out);
        json_write_text("name", preset->name, out);
        json_write_text("title", preset->title, out);
        json_write_text("guarantee", preset->guarantee, out);
        json_end_object(out);
    }
    json_end_array(out);

    json_begin_array("options", out);
    const Option *options[PLANNER_MAX_OPTIONS];
    for (int i = 0, count = planner_list_options(planner, options); i < count; i++)
        write_option(options[i], out);
    json_end_array(out);
    json_end_object(out);
}

void planner_table_write(Buffer *out) {
    json_begin_object(NULL, out);
    json_begin_array("planners", out);
    for (const Planner *const *planner = planners; *planner; planner++) write_planner(*planner, out);
    json_end_array(out);
    json_end_object(out);
}
