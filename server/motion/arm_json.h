// Arms and their configurations as JSON.
#pragma once

#include "engine/referee/arm_referee.h"
#include "server/motion/frame.h"

// Whether a request's "vehicle", which may be anything, is meant as an arm.
bool vehicle_is_arm(const json_t *vehicle);

// An Arm, as it is given: in the map's own frame.
extern const FieldType field_arm;
void arm_write(const Arm *arm, Buffer *out);

// How a request sees an arm's angles.
typedef struct ArmView {
    const Arm *arm; // in the engine's frame
    double radians_per_unit;
    double world_heading; // a rotated map changes the first joint's angle
} ArmView;

Arm arm_in_engine_frame(Arm given, const World *world);

// False unless the frame changes nothing but the unit of angles.
bool arm_view_of(Frame frame, const Arm *arm, const World *world, ArmView *view, ValidationError *error);

// `name` is what an error calls it.
bool joints_read(const ArmView *view, const char *name, const json_t *value, State *state,
                 ValidationError *error);
void joints_write(const char *key, const ArmView *view, const State *state, Buffer *out);

// Adds "valid", "fault", "criteria" and the measures to an open object.
void arm_verdict_write(const ArmVerdict *verdict, const ArmChecker *checker, const ArmView *view,
                       Buffer *out);
void arm_verdict_write_measures(const ArmVerdict *verdict, Buffer *out); // all but "valid" and "fault"
