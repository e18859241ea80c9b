#include "server/motion/verdict_json.h"

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

// JSON has no infinity, which is the curvature of a turn in place.
#define GREATEST_WORST 1e9

void obstacle_write(Obstacle obstacle, bool is_unknown, Buffer *out) {
    json_begin_object("obstacle", out);
    json_write_text("kind",
                    obstacle.id == OBSTACLE_CELLS  ? "cell"
                    : obstacle.id == OBSTACLE_WALL ? "wall"
                                                   : "polygon",
                    out);
    if (obstacle.id >= 0) json_write_integer("polygon", obstacle.id, out);
    if (obstacle.id == OBSTACLE_CELLS) {
        cell_write("cell", obstacle.cell, out);
        if (is_unknown) json_write_flag("unknown", true, out);
    }
    json_end_object(out);
}

void verdict_write_fault(const Verdict *verdict, bool of_poses, const View *view, Buffer *out) {
    const Fault *fault = &verdict->fault;
    char detail[FAULT_DETAIL_BYTES];
    fault_describe(verdict, of_poses, detail);
    json_begin_object("fault", out);
    json_write_text("kind", fault_kind_name(fault->kind), out);
    json_write_key("pose", out);
    view_write_state(view, fault->state, out);
    json_write_decimal("distance", fault->distance, 6, out);
    json_write_integer("step", fault->step, out);
    if (fault->kind == FAULT_WAYPOINT_MISSED) json_write_integer("waypoint", verdict->waypoints_passed, out);
    if (fault->part) json_write_text("body", fault->part, out);
    if (fault_names_obstacle(fault->kind)) obstacle_write(fault->obstacle, fault->is_in_unknown_cell, out);
    if (fault->kind != FAULT_COLLISION || fault->size > 0) {
        json_write_decimal("size", fault->size, 9, out);
        json_write_decimal("limit", fault->limit, 9, out);
        json_write_text("unit", fault->is_angle ? "radians" : "metres", out);
    }
    if (verdict->too_coarse) {
        json_write_flag("too_coarse", true, out);
        json_write_integer("decimals_needed", verdict->decimals_needed, out);
        if (verdict->needs_headings) json_write_flag("needs_headings", true, out);
    }
    json_write_text("detail", detail, out);
    json_end_object(out);
}

// Leaves the object open.
static void begin_criterion(const char *name, Criterion criterion, Buffer *out) {
    json_begin_object(name, out);
    json_write_decimal("worst", min_of(criterion.worst, GREATEST_WORST), 9, out);
    json_write_decimal("limit", criterion.limit, 9, out);
}

void criterion_write(const char *name, Criterion criterion, Buffer *out) {
    begin_criterion(name, criterion, out);
    json_end_object(out);
}

static void write_miss(FaultKind kind, const Miss *miss, Buffer *out) {
    begin_criterion(fault_kind_name(kind), miss->position, out);
    criterion_write("heading", miss->heading, out);
    criterion_write("trailer_heading", miss->trailer_heading, out);
    json_end_object(out);
}

void verdict_write(const Verdict *verdict, bool of_poses, const View *view, Buffer *out) {
    bool valid = verdict->fault.kind == FAULT_NONE;
    json_write_flag("valid", valid, out);
    if (valid)
        json_write_text("fault", NULL, out);
    else
        verdict_write_fault(verdict, of_poses, view, out);
    verdict_write_measures(verdict, out);
}

void verdict_write_measures(const Verdict *verdict, Buffer *out) {
    json_begin_object("criteria", out);
    criterion_write(fault_kind_name(FAULT_COLLISION), verdict->overlap, out);
    if (verdict->margin.limit > 0) criterion_write(fault_kind_name(FAULT_MARGIN), verdict->margin, out);
    criterion_write(fault_kind_name(FAULT_CURVATURE), verdict->curvature, out);
    criterion_write(fault_kind_name(FAULT_JACKKNIFE), verdict->hitch_angle, out);
    criterion_write(fault_kind_name(FAULT_SLIP), verdict->slip, out);
    criterion_write(fault_kind_name(FAULT_REVERSE), verdict->reverse, out);
    write_miss(FAULT_START_MISSED, &verdict->start, out);
    write_miss(FAULT_GOAL_MISSED, &verdict->goal, out);
    json_end_object(out);
    json_write_decimal("length", verdict->length, 9, out);
    json_write_integer("direction_changes", verdict->direction_changes, out);
    json_write_decimal("least_clearance", verdict->least_clearance, 6, out);
}
