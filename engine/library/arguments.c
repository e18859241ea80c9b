// Checks the arguments of paddock.h's functions, and writes their error messages.
#include "engine/library/internal.h"

#include <stdarg.h>
#include <stdio.h>

bool library_fail(PaddockError *error, PaddockCause cause, const char *format, ...) {
    if (!error) return false;
    error->cause = cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

void *library_made(void *made, PaddockError *error) {
    if (!made) library_fail(error, PADDOCK_OUT_OF_MEMORY, "memory ran out");
    return made;
}

bool library_accept_number(const char *name, double number, double least, double most, PaddockError *error) {
    return (number >= least && number <= most) ||
           library_fail(error, PADDOCK_BAD_ARGUMENT, "%s must be from %.10g to %.10g, not %.10g", name, least,
                        most, number);
}

bool library_accept_radius(double turning_radius, PaddockError *error) {
    return library_accept_number("turning_radius", turning_radius, 0.001, 1e4, error);
}

bool library_accept_pose(const char *name, const Vehicle *vehicle, PaddockPose pose, PaddockError *error) {
    bool is_near = fabs(pose.x) <= WORLD_MAX_COORDINATE && fabs(pose.y) <= WORLD_MAX_COORDINATE;
    bool has_headings =
        isfinite(pose.heading) && (!vehicle_trailer(vehicle) || isfinite(pose.trailer_heading));
    return (is_near && has_headings) ||
           library_fail(error, PADDOCK_BAD_ARGUMENT, "%s needs finite headings, and x and y within ±%g", name,
                        WORLD_MAX_COORDINATE);
}

bool library_accept_ends(const Vehicle *vehicle, PaddockPose start, PaddockPose goal, PaddockError *error) {
    return library_accept_pose("start", vehicle, start, error) &&
           library_accept_pose("goal", vehicle, goal, error);
}
