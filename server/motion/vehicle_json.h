// Vehicles as JSON. The presets say which types there are and which dimensions each has, so this names none.
#pragma once

#include "engine/robot/vehicle.h"
#include "server/json/fields.h"

// A Vehicle, from a preset's name or an object. It is written with its type and every dimension.
extern const FieldType field_vehicle;

// A preset, converted as a request's dimensions are. So the two agree to the last bit.
Vehicle vehicle_named(const char *preset);

// The preset that has these dimensions, or else the type.
const char *vehicle_name(const Vehicle *vehicle);

void vehicle_write(const Vehicle *vehicle, Buffer *out);
