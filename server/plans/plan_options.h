// The planners and their options as JSON. All of it follows from the engine's table of planners.
#pragma once

#include "engine/planner/planner.h"
#include "server/json/fields.h"

extern const FieldType field_planner; // const Planner *, from its name

// Starts from the defaults for this robot and world. `object` may be NULL.
bool plan_options_read(const json_t *object, const Planner *planner, const StateSpace *space,
                       PlanOptions *options, ValidationError *error);

// The value of every option that the planner has.
void plan_options_write(const char *key, const PlanOptions *options, Buffer *out);

// The answer of GET /v1/planners.
void planner_table_write(Buffer *out);
