#include "engine/referee/fault_text.h"

#include <stdio.h>

#define SAY(...) (void)snprintf(detail, room, __VA_ARGS__)

static double degrees(double radians) {
    return radians * (180 / PI);
}

static void describe_miss(const Miss *miss, const char *verb, const char *end, char *detail, size_t room) {
    bool is_truck = miss->heading.worst > miss->heading.limit;
    Criterion angle = is_truck ? miss->heading : miss->trailer_heading;
    if (miss->position.worst > miss->position.limit) {
        SAY("The path %s %.3f m from the %s, and %g m is allowed.", verb, miss->position.worst, end,
            miss->position.limit);
    } else {
        SAY("The path %s with %s heading %.2f° off the %s's, and %.4g° is allowed.", verb,
            is_truck ? "its" : "the trailer's", degrees(angle.worst), end, degrees(angle.limit));
    }
}

static void describe_motion(const Verdict *verdict, char *detail, size_t room) {
    const Fault *fault = &verdict->fault;
    if (fault->kind == FAULT_COLLISION) {
        char obstacle[OBSTACLE_NAME_BYTES];
        obstacle_name(fault->obstacle, obstacle);
        SAY("the %s hits %s.", fault->part, obstacle);
    } else if (fault->kind == FAULT_JACKKNIFE) {
        SAY("the trailer jackknifes: its angle to the truck reaches %.4g°.",
            degrees(verdict->hitch_angle.limit));
    } else if (fault->kind == FAULT_REVERSE) {
        SAY("the path goes backwards, and this vehicle cannot reverse.");
    } else if (fault->kind == FAULT_SLIP) {
        SAY("the %s moves sideways, which its wheels cannot do.", fault->part);
    } else {
        SAY("the path turns more tightly than the vehicle can, whose radius is %.3g m.",
            1 / verdict->curvature.limit);
    }
}

void fault_describe(const Verdict *verdict, bool of_poses, char detail[FAULT_DETAIL_BYTES]) {
    const Fault *fault = &verdict->fault;
    if (fault->kind == FAULT_START_MISSED) {
        describe_miss(&verdict->start, "begins", "start", detail, FAULT_DETAIL_BYTES);
    } else if (fault->kind == FAULT_GOAL_MISSED) {
        describe_miss(&verdict->goal, "ends", "goal", detail, FAULT_DETAIL_BYTES);
    } else {
        int used = snprintf(detail, FAULT_DETAIL_BYTES, "After %.2f m, %s %d, ", fault->distance,
                            of_poses ? "past pose" : "in segment", fault->step);
        describe_motion(verdict, detail + used, FAULT_DETAIL_BYTES - (size_t)used);
    }
}
