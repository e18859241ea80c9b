#include "engine/referee/fault_text.h"

#include <stdio.h>
#include <string.h>

#define SAY(...) (void)snprintf(detail, room, __VA_ARGS__)

enum { FIGURE_BYTES = 40, MAX_DIGITS = 12 };

// A fault's size and its limit, each with its unit.
typedef struct Figures {
    char size[FIGURE_BYTES], limit[FIGURE_BYTES];
} Figures;

static void write_figure(double value, bool is_angle, int digits, char text[FIGURE_BYTES]) {
    value *= is_angle ? 180 / PI : 1;
    // With too few digits, a large value would be written with an exponent.
    for (int64_t large = 999; (double)large <= value && large < INT64_MAX / 10; large *= 10) digits++;
    (void)snprintf(text, FIGURE_BYTES, "%.*g%s", digits, value, is_angle ? "°" : " m");
}

// The two get as many digits as it takes to tell them apart.
static Figures figures_of(const Fault *fault) {
    Figures figures;
    for (int digits = fault->is_angle ? 4 : 3; digits <= MAX_DIGITS; digits++) {
        write_figure(fault->size, fault->is_angle, digits, figures.size);
        write_figure(fault->limit, fault->is_angle, digits, figures.limit);
        if (strcmp(figures.size, figures.limit) != 0) break;
    }
    return figures;
}

// Such as "0.4 mm", "3 cm" or "1.25 m".
static void write_length(double metres, char text[FIGURE_BYTES]) {
    if (metres < 0.00995) {
        (void)snprintf(text, FIGURE_BYTES, "%.2g mm", metres * 1000);
    } else if (metres < 0.995) {
        (void)snprintf(text, FIGURE_BYTES, "%.2g cm", metres * 100);
    } else {
        write_figure(metres, false, 3, text);
    }
}

static void describe_miss(const Fault *fault, const Miss *miss, const char *verb, const char *end,
                          char *detail, size_t room) {
    Figures figures = figures_of(fault);
    if (!fault->is_angle) {
        SAY("The path %s %s from the %s, and %s is allowed.", verb, figures.size, end, figures.limit);
    } else {
        SAY("The path %s with %s heading %s off the %s's, and %s is allowed.", verb,
            criterion_is_met(miss->heading) ? "the trailer's" : "its", figures.size, end, figures.limit);
    }
}

static void describe_waypoint(const Verdict *verdict, char *detail, size_t room) {
    Figures figures = figures_of(&verdict->fault);
    int missed = verdict->waypoints_passed;
    const char *path = missed > 0 ? "After the waypoint before it, the path" : "The path";
    if (!verdict->fault.is_angle) {
        SAY("%s comes no nearer to waypoint %d than %s, and %s is allowed.", path, missed, figures.size,
            figures.limit);
    } else {
        SAY("The path passes waypoint %d with %s heading %s off, and %s is allowed.", missed,
            criterion_is_met(verdict->waypoint.heading) ? "the trailer's" : "its", figures.size,
            figures.limit);
    }
}

static void describe_collision(const Fault *fault, char *detail, size_t room) {
    char obstacle[OBSTACLE_NAME_BYTES], depth[FIGURE_BYTES];
    obstacle_name(fault->obstacle, fault->is_in_unknown_cell, obstacle);
    write_length(fault->size, depth);
    if (fault->size < 10 * COLLISION_OVERLAP) {
        SAY("the %s hits %s.", fault->part, obstacle);
    } else {
        SAY("the %s goes %s%s into %s.", fault->part, fault->may_be_larger ? "at least " : "", depth,
            obstacle);
    }
}

static void describe_margin(const Verdict *verdict, char *detail, size_t room) {
    const Fault *fault = &verdict->fault;
    Figures figures = figures_of(fault);
    char obstacle[OBSTACLE_NAME_BYTES];
    obstacle_name(fault->obstacle, fault->is_in_unknown_cell, obstacle);
    if (criterion_is_met(verdict->overlap)) {
        SAY("the %s comes nearer to %s than the margin of %s. The path's least clearance is %s.", fault->part,
            obstacle, figures.limit, figures.size);
    } else {
        SAY("the %s comes nearer to %s than the margin of %s. Later the path collides.", fault->part,
            obstacle, figures.limit);
    }
}

static void describe_motion(const Verdict *verdict, char *detail, size_t room) {
    const Fault *fault = &verdict->fault;
    Figures figures = figures_of(fault);
    char length[FIGURE_BYTES];
    write_length(fault->size, length);
    if (fault->kind == FAULT_COLLISION) {
        describe_collision(fault, detail, room);
    } else if (fault->kind == FAULT_MARGIN) {
        describe_margin(verdict, detail, room);
    } else if (fault->kind == FAULT_JACKKNIFE) {
        write_figure(fault->size, true, 4, figures.size);
        write_figure(fault->limit, true, 4, figures.limit);
        SAY("the trailer jackknifes: its angle to the truck reaches %s, and must stay below %s.",
            figures.size, figures.limit);
    } else if (fault->kind == FAULT_REVERSE) {
        SAY("the path goes backwards by %s, and this vehicle cannot reverse.", length);
    } else if (fault->kind == FAULT_SLIP) {
        SAY("the %s moves sideways by %s, which its wheels cannot do.", fault->part, length);
    } else if (fault->size < fault->limit / 100) {
        SAY("the path turns more tightly than the vehicle can, whose radius is %g m: it turns in place.",
            fault->limit);
    } else {
        SAY("the path turns more tightly than the vehicle can, whose radius is %s: its tightest turn has %s.",
            figures.limit, figures.size);
    }
}

void fault_describe(const Verdict *verdict, bool of_poses, char detail[FAULT_DETAIL_BYTES]) {
    const Fault *fault = &verdict->fault;
    if (fault->kind == FAULT_START_MISSED) {
        describe_miss(fault, &verdict->start, "begins", "start", detail, FAULT_DETAIL_BYTES);
    } else if (fault->kind == FAULT_GOAL_MISSED) {
        describe_miss(fault, &verdict->goal, "ends", "goal", detail, FAULT_DETAIL_BYTES);
    } else if (fault->kind == FAULT_WAYPOINT_MISSED) {
        describe_waypoint(verdict, detail, FAULT_DETAIL_BYTES);
    } else {
        int used = snprintf(detail, FAULT_DETAIL_BYTES, "After %.2f m, %s %d, ", fault->distance,
                            of_poses ? "past pose" : "in segment", fault->step);
        describe_motion(verdict, detail + used, FAULT_DETAIL_BYTES - (size_t)used);
    }
    if (!verdict->too_coarse) return;
    size_t used = strlen(detail);
    if (verdict->needs_headings) {
        (void)snprintf(detail + used, FAULT_DETAIL_BYTES - used,
                       " The headings were worked out from x and y, "
                       "and are too coarse to tell whether the path is right: give them too.");
        return;
    }
    (void)snprintf(detail + used, FAULT_DETAIL_BYTES - used,
                   " If the numbers were rounded, they are too coarse to tell whether the path is right: "
                   "give them with %d decimal%s.",
                   verdict->decimals_needed, verdict->decimals_needed == 1 ? "" : "s");
}
