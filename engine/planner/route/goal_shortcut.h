// Makes a vehicle's route cheaper by changing the state in which it meets a goal that is a region.
#pragma once

#include "engine/planner/route/legs.h"

// It leaves the legs valid, also if the query is interrupted.
void shortcut_at_goal(const RouteQuery *query, Leg *legs, int index);
