#include "server/plans/submission.h"

#include "engine/referee/headings.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"
#include "server/plans/waypoints.h"

static Cell cell_holding(const PlanRequest *request, VehicleState state) {
    Grid cells = cells_over(request->scene.world, request->options.cell_size);
    return grid_cell_at(&cells, pose_position(state.pose));
}

VehicleState centre_of_its_cell(const PlanRequest *request, VehicleState state) {
    Grid cells = cells_over(request->scene.world, request->options.cell_size);
    Vec centre = grid_centre(&cells, cell_holding(request, state));
    return (VehicleState){.pose = {centre.x, centre.y, state.pose.heading}};
}

static bool is_within(VehicleState state, Vec point, double distance) {
    return vec_distance(pose_position(state.pose), point) <= max_of(distance, MIN_TOLERANCE);
}

// Returns whether the path reached the centre of the end's cell and not the end itself.
static bool move_to_centre(const PlanRequest *request, VehicleState *end, VehicleState reached) {
    VehicleState centre = centre_of_its_cell(request, *end);
    Vec point = pose_position(reached.pose);
    double tolerance = request->tolerance.position;
    if (is_within(*end, point, tolerance) || !is_within(centre, point, tolerance)) return false;
    *end = centre;
    return true;
}

static void move_ends_to_centres(const PlanRequest *request, Submission *submission) {
    PathRequirements *wanted = &submission->requirements;
    const PoseList *poses = &submission->poses;
    if (poses->states) {
        submission->ends_in_cell_centres = move_to_centre(request, &wanted->start, poses->states[0]);
        if (!wanted->ends_anywhere)
            submission->ends_in_cell_centres |=
                move_to_centre(request, &wanted->goal, poses->states[poses->count - 1]);
        return;
    }
    // Segments do not say where they begin. It is the centre if they then end in the centre of the goal's
    // cell.
    VehicleState start = centre_of_its_cell(request, wanted->start),
                 goal = centre_of_its_cell(request, wanted->goal);
    Pose as_given = vehicle_drive(wanted->vehicle, wanted->start, submission->path).pose;
    Pose from_centre = vehicle_drive(wanted->vehicle, start, submission->path).pose;
    bool fits_as_given = waypoint_count(request) == 0 &&
                         is_within(wanted->goal, pose_position(as_given), wanted->tolerance.position);
    if (wanted->ends_anywhere || fits_as_given || !is_within(goal, pose_position(from_centre), MIN_TOLERANCE))
        return;
    wanted->start = start;
    wanted->goal = goal;
    submission->ends_in_cell_centres = true;
}

// Whether the path is like the "cells" of a plan: [column, row], from the start's cell to the goal's.
static bool lists_cells(const PlanRequest *request, const View *view, Place start, Place goal) {
    if (plan_request_vehicle(request) || !start.is_given || !goal.is_given || !frame_is_plain(view->frame))
        return false;
    double first[2] = {0}, last[2] = {0};
    for (size_t i = 0; i < json_array_size(request->path); i++) {
        if (!numbers_read(json_array_get(request->path, i), 2, 2, last) || last[0] != floor(last[0]) ||
            last[1] != floor(last[1]))
            return false;
        if (i == 0) first[0] = last[0], first[1] = last[1];
    }
    Cell from = cell_holding(request, start.state), to = cell_holding(request, goal.state);
    Pose in_metres = view_to_engine(view, (VehicleState){.pose = {first[0], first[1], 0}}).pose;
    return first[0] == from.column && first[1] == from.row && last[0] == to.column && last[1] == to.row &&
           !is_within(start.state, pose_position(in_metres), request->tolerance.position);
}

static bool read_positions(const PlanRequest *request, const View *view, Place start, Place goal,
                           Arena *arena, Submission *submission, ValidationError *error) {
    VehicleState *states =
        positions_read(request->path, view, request->scene.world, arena, &submission->poses, error);
    if (!states) return false;
    EndHeadings ends = {start.is_given ? start.state.pose.heading : NAN,
                        goal.is_given && !goal.any_heading ? goal.state.pose.heading : NAN};
    HeadingInference inference = infer_headings(submission->requirements.vehicle, &submission->poses, states,
                                                ends, view->reference_ahead, arena);
    submission->lacks_headings = true;
    submission->has_inferred_headings = !inference.refusal;
    if (!inference.refusal) return !inference.out_of_memory;
    // A path that misses the start does so with any headings. It is often in pixels, and then needs a hint.
    bool misses_start = start.is_given && view->reference_ahead == 0 &&
                        !is_within(start.state, pose_position(states[0].pose),
                                   request->tolerance.position + 2 * submission->poses.digits.position);
    return misses_start || error_set(error, "%s", inference.refusal);
}

static bool read_poses(const PlanRequest *request, Frame frame, Place start, Place goal, Arena *arena,
                       Submission *submission, ValidationError *error) {
    const World *world = request->scene.world;
    const Vehicle *vehicle = submission->requirements.vehicle;
    View view = view_of(frame, world, vehicle);
    if (!view.ignores_heading && json_array_size(json_array_get(request->path, 0)) == 2)
        return read_positions(request, &view, start, goal, arena, submission, error);
    submission->is_read_as_cells = lists_cells(request, &view, start, goal);
    if (submission->is_read_as_cells)
        view = view_of((Frame){.y_is_down = 1, .in_cells = 1, .scale = request->options.cell_size}, world,
                       vehicle);
    if (!plan_request_vehicle(request)) view.cell_size = request->options.cell_size;
    return poses_read(request->path, &view, world, arena, &submission->poses, error);
}

// False when the arena is full.
static bool read_waypoints(const PlanRequest *request, const View *view, Arena *arena,
                           Submission *submission) {
    int count = waypoint_count(request);
    if (count == 0) return true;
    submission->requirements.waypoints = (Waypoints){goals_of_vehicle(request, view, arena), count};
    if (!submission->requirements.waypoints.items) return false;
    if (plan_request_vehicle(request)) return true;
    Goal *centres = goals_of_vehicle(request, view, arena);
    for (int i = 0; centres && i < count; i++)
        centres[i].state.vehicle = centre_of_its_cell(request, centres[i].state.vehicle);
    submission->waypoint_centres = centres;
    return centres != NULL;
}

bool submission_read(const PlanRequest *request, Reading reading, PathRequirements requirements, Arena *arena,
                     Submission *submission, ValidationError *error) {
    const World *world = request->scene.world;
    View view = view_of(reading.frame, world, requirements.vehicle);
    Place start = request->start, goal = request->goal;
    *submission = (Submission){.requirements = requirements};
    if (!place_read(&view, world, "start", request->given_start, &start, error) ||
        !goal_place_read(&view, world, "goal", request->given_goal, &goal, error))
        return false;
    if (request->path ? !read_poses(request, reading.path_frame, start, goal, arena, submission, error)
                      : !segments_read(reading.segments, arena, &submission->path, error))
        return error_in_field(error, request->path ? "path" : "segments");
    submission->requirements.start =
        start.is_given || !submission->poses.states ? start.state : submission->poses.states[0];
    submission->requirements.goal = goal.state;
    submission->requirements.ends_anywhere = !goal.is_given;
    submission->requirements.tolerance = request->tolerance;
    submission->requirements.any_heading = goal.any_heading;
    submission->requirements.goal_ahead = place_goal(&goal, &view).ahead;
    if (!plan_request_vehicle(request)) move_ends_to_centres(request, submission);
    return read_waypoints(request, &view, arena, submission);
}

static Verdict judge(const Submission *submission, const PathRequirements *requirements, Arena *arena) {
    return submission->poses.states ? referee_judge_poses(requirements, submission->poses, arena)
                                    : referee_judge_segments(requirements, submission->path);
}

Verdict submission_judge(const Submission *submission, Arena *arena) {
    Verdict verdict = judge(submission, &submission->requirements, arena);
    if (verdict.fault.kind != FAULT_WAYPOINT_MISSED || !submission->waypoint_centres) return verdict;
    PathRequirements by_centres = submission->requirements;
    by_centres.waypoints.items = submission->waypoint_centres;
    Verdict other = judge(submission, &by_centres, arena);
    return other.stopped || other.waypoints_passed > verdict.waypoints_passed ? other : verdict;
}

static bool has_unused_grid_rules(const PlanRequest *request) {
    return space_has(&request->space, ROBOT_ON_CELLS) &&
           (request->scene.world->grid.costs || !moves_are_default(request->space.moves));
}

void submission_write_notes(const PlanRequest *request, const Submission *submission, Buffer *out) {
    if (!has_unused_grid_rules(request) && !submission->has_inferred_headings &&
        !submission->is_read_as_cells && !submission->ends_in_cell_centres)
        return;
    json_begin_array("notes", out);
    if (submission->has_inferred_headings)
        json_write_text(NULL, "The path gives only x and y, so its headings were inferred from its shape.",
                        out);
    if (submission->is_read_as_cells)
        json_write_format(NULL, out, "The path was read as cells [column, row] of %g m.",
                          request->options.cell_size);
    if (has_unused_grid_rules(request))
        json_write_text(NULL,
                        "The path was judged as a line, without \"costs\" and \"moves\". They count for a "
                        "way that is given as \"cells\".",
                        out);
    if (submission->ends_in_cell_centres)
        json_write_format(
            NULL, out,
            "The start and the goal count as the centres of their cells of %g m, as they do for "
            "a grid planner.",
            request->options.cell_size);
    json_end_array(out);
}
