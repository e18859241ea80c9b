// A path that fails is often right, but written with y pointing down, in degrees or in pixels. So other
// readings of it are tried. Each is written as a fix, read back as the client will send it, and judged. A fix
// is offered only if the path then does better, so that following fixes never leads in a circle.
#include "server/plans/submission.h"

#include <string.h>

#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/plans/frame_search.h"

// Each trial costs about as much as the check itself.
enum { MAX_TRIALS = 8 };

// How well a path does under some reading. Each level includes those before it.
typedef enum Merit { MERIT_NONE, MERIT_MEETS_ENDS, MERIT_DRIVABLE, MERIT_VALID } Merit;

// Which of the request's members a fix replaces.
typedef struct Fix {
    const Frame *frame, *path_frame;
    const Path *segments;
} Fix;

typedef struct Outcome {
    Merit merit;
    FaultKind fault;
    double miss; // of the start and the goal together, in metres
} Outcome;

typedef struct Search {
    const PlanRequest *request;
    const Submission *given;
    Arena *arena;
    Outcome as_given;
    int trials;

    // The best so far. `fix` is a JSON object, or empty.
    Outcome best;
    Reading reading;
    bool mirrors_segments;
    Buffer fix;
} Search;

static Outcome outcome_of(const Verdict *verdict) {
    bool is_drivable = criterion_is_met(verdict->curvature) && criterion_is_met(verdict->slip) &&
                       criterion_is_met(verdict->reverse);
    bool meets_ends = miss_is_tolerated(verdict->start) && miss_is_tolerated(verdict->goal);
    Merit merit = verdict->stopped                    ? MERIT_NONE
                  : verdict->fault.kind == FAULT_NONE ? MERIT_VALID
                  : !meets_ends                       ? MERIT_NONE
                  : is_drivable                       ? MERIT_DRIVABLE
                                                      : MERIT_MEETS_ENDS;
    return (Outcome){merit, verdict->fault.kind,
                     verdict->start.position.worst + verdict->goal.position.worst};
}

// Whether a reading is worth the referee's time

static bool gives_ends(const PlanRequest *request) {
    return request->given_start || request->given_goal;
}

static bool can_stand(const PathRequirements *requirements, VehicleState state) {
    MotionValidator validator = motion_validator_create(
        requirements->vehicle, requirements->map, body_inner_radius(vehicle_body(requirements->vehicle)) / 4);
    return validator_state_is_valid(&validator, state, NULL);
}

// False unless the world has exactly one problem, and that is for a vehicle.
static bool find_own_ends(const PlanRequest *request, Place *start, Place *goal) {
    if (scene_problem_count(&request->scene) != 1) return false;
    SceneProblem problem = scene_problem(&request->scene, 0);
    if (!problem.vehicle.kind) return false;
    View view = view_of(PLAIN_FRAME, request->scene.world, plan_request_vehicle(request));
    SceneProblem suited = scene_problem_for(problem, &request->vehicle);
    *start = (Place){.is_given = true, .state = view_to_engine(&view, suited.start)};
    *goal = (Place){.is_given = true, .state = view_to_engine(&view, suited.goal)};
    return true;
}

static double distance_between(VehicleState a, VehicleState b) {
    return vec_distance(pose_position(a.pose), pose_position(b.pose));
}

// Whether a miss is so much smaller that the first reading cannot have been the right one.
static bool is_far_smaller(double miss, double before) {
    return before > 0.05 && miss < before / 3;
}

// Whether the request's start and goal seem to be in the wrong frame themselves.
static bool moves_ends_home(const Search *search, const PathRequirements *tried) {
    const PathRequirements *given = &search->given->requirements;
    Place start, goal;
    if (find_own_ends(search->request, &start, &goal) &&
        is_far_smaller(
            distance_between(tried->start, start.state) + distance_between(tried->goal, goal.state),
            distance_between(given->start, start.state) + distance_between(given->goal, goal.state)))
        return true;
    return !given->ends_anywhere && !can_stand(given, given->start) && !can_stand(given, given->goal);
}

// A path that meets its ends and merely collides would often miss the obstacle when mirrored. That is chance,
// unless something else speaks for the new reading.
static bool needs_evidence(const Search *search) {
    return search->as_given.merit == MERIT_DRIVABLE && !search->given->is_read_as_cells &&
           (search->request->start.is_given || search->request->goal.is_given);
}

static bool is_plausible(const Search *search, const Submission *tried, bool moves_ends) {
    const PathRequirements *wanted = &tried->requirements;
    const PoseList *poses = &tried->poses;
    VehicleState first = poses->states ? poses->states[0] : wanted->start;
    VehicleState last =
        poses->states ? poses->states[poses->count - 1] : vehicle_drive(wanted->vehicle, first, tried->path);
    double miss = distance_between(first, wanted->start) +
                  (wanted->ends_anywhere ? 0 : distance_between(last, wanted->goal));
    double rounding = 4 * poses->digits.position + MIN_TOLERANCE;
    if (miss > 2 * wanted->tolerance.position + rounding || (moves_ends && !can_stand(wanted, wanted->start)))
        return false;
    // Nor may a reading get round an obstacle by fitting the ends worse than one that hits it.
    if (search->fix.length && search->best.merit == MERIT_DRIVABLE && miss > search->best.miss + rounding)
        return false;
    return !needs_evidence(search) ||
           (moves_ends ? moves_ends_home(search, wanted) : is_far_smaller(miss, search->as_given.miss));
}

// Trying a fix

static void write_fix(Fix fix, Buffer *out) {
    json_begin_object(NULL, out);
    if (fix.frame) frame_write("frame", *fix.frame, out);
    if (fix.path_frame) frame_write("path_frame", *fix.path_frame, out);
    if (fix.segments) {
        json_write_key("segments", out);
        segments_write(*fix.segments, out);
    }
    json_end_object(out);
}

// What the request says once the fix's members have replaced its own. It borrows from `fix`.
static bool merge_fix(const PlanRequest *request, const json_t *fix, Reading *reading,
                      ValidationError *error) {
    const json_t *frame = json_object_get(fix, "frame"), *path_frame = json_object_get(fix, "path_frame");
    *reading = reading_as_given(request);
    if (field_is_given(fix, "segments")) reading->segments = json_object_get(fix, "segments");
    if (frame) reading->frame = PLAIN_FRAME;
    if (path_frame) reading->path_frame = PLAIN_FRAME;
    if ((frame && !fields_read(frame_fields, frame, &reading->frame, error)) ||
        (path_frame && !fields_read(frame_fields, path_frame, &reading->path_frame, error)))
        return false;
    if (!path_frame && !request->has_path_frame) reading->path_frame = reading->frame;
    return true;
}

// Meeting the ends says much about a reading only if there are two, they stayed where they were, and no other
// reading was more likely.
static Merit least_merit_to_offer(const Search *search, bool moves_ends) {
    const PlanRequest *request = search->request;
    if (!request->start.is_given || !request->goal.is_given) return MERIT_VALID;
    return moves_ends || search->trials > 1 ? MERIT_DRIVABLE : MERIT_MEETS_ENDS;
}

static bool is_finished(const Search *search) {
    return search->best.merit == MERIT_VALID || search->trials >= MAX_TRIALS ||
           stop_requested(search->given->requirements.stop);
}

static void try_fix(Search *search, Fix fix) {
    if (is_finished(search)) return;
    size_t mark = search->arena->used;
    bool moves_ends = fix.frame && gives_ends(search->request);
    Buffer text = {0};
    ValidationError error = {0};
    write_fix(fix, &text);
    json_t *members = text.failed ? NULL : fields_parse_own(text.data, text.length, &error);
    Reading reading;
    Submission tried;
    if (members && merge_fix(search->request, members, &reading, &error) &&
        submission_read(search->request, reading, search->given->requirements, search->arena, &tried,
                        &error) &&
        is_plausible(search, &tried, moves_ends)) {
        search->trials++;
        Verdict verdict = submission_judge(&tried, search->arena);
        Outcome outcome = outcome_of(&verdict);
        if (outcome.merit > search->best.merit && outcome.merit >= least_merit_to_offer(search, moves_ends)) {
            search->best = outcome;
            search->reading = (Reading){reading.frame, reading.path_frame, NULL};
            search->mirrors_segments = fix.segments != NULL;
            buffer_clear(&search->fix);
            buffer_append(&search->fix, text.data, text.length);
        }
    }
    json_decref(members);
    buffer_free(&text);
    arena_rewind(search->arena, mark);
}

// The fixes to try

static void try_guesses(Search *search, Place start, Place goal, bool for_path_alone) {
    if (is_finished(search)) return;
    FrameGuesses found = guess_frames(search->request, search->given, start, goal);
    for (int i = 0; i < found.count; i++) {
        const Frame *frame = &found.guesses[i].frame;
        try_fix(search, for_path_alone ? (Fix){.path_frame = frame} : (Fix){.frame = frame});
    }
}

// A request with a "path_frame" has said how its start and goal are written, so they stay.
static bool may_move_ends(const PlanRequest *request) {
    return gives_ends(request) && !request->has_path_frame;
}

static void try_frames_for_poses(Search *search) {
    const PlanRequest *request = search->request;
    try_guesses(search, request->start, request->goal, gives_ends(request) || request->has_path_frame);
    // If the path alone can be made to meet the ends, they are not in its frame.
    if (!may_move_ends(request) || (search->fix.length && search->as_given.merit == MERIT_NONE)) return;
    Place start, goal;
    if (find_own_ends(request, &start, &goal)) try_guesses(search, start, goal, false);
    try_guesses(search, (Place){0}, (Place){0}, false);
}

// Any heading in radians could also be a small one in degrees.
static bool seems_in_degrees(const json_t *pose) {
    return fabs(json_number_value(json_array_get(pose, 2))) > 2 * PI;
}

static void try_frames_for_segments(Search *search) {
    const PlanRequest *request = search->request;
    Path given = search->given->path, mirrored;
    if (!path_reserve(&mirrored, given.count, search->arena)) return;
    for (const Segment *segment = given.segments; mirrored.count < given.count; segment++)
        mirrored.segments[mirrored.count++] = (Segment){segment->length, -segment->curvature, -segment->turn};
    try_fix(search, (Fix){.segments = &mirrored});
    if (!may_move_ends(request)) return;

    Pose origin = request->scene.world->origin;
    bool has_centre = body_centre_offset(search->given->requirements.vehicle->body) != 0;
    bool has_origin = origin.x != 0 || origin.y != 0 || origin.heading != 0;
    for (int change = 0; change < 8; change++) {
        if (((change & 2) && !has_centre) || ((change & 4) && !has_origin)) continue;
        Frame frame = request->view.frame;
        frame.in_degrees |= seems_in_degrees(request->given_start) || seems_in_degrees(request->given_goal);
        frame.y_is_down ^= change & 1;
        frame.from_centre ^= (change & 2) != 0;
        frame.from_corner ^= (change & 4) != 0;
        if (frame_differences(frame, request->view.frame) == 0) continue;
        try_fix(search, (Fix){.frame = &frame});
        try_fix(search, (Fix){.frame = &frame, .segments = &mirrored});
    }
}

// The hint in words

// Keeps the list in the form "a, b and c".
static void add_phrase(bool applies, const char *phrase, Buffer *out) {
    if (!applies) return;
    char *joint = out->length ? memmem(out->data, out->length, " and ", 5) : NULL;
    if (joint) {
        *joint = ',';
        out->length -= 3;
        memmove(joint + 1, joint + 4, out->length - (size_t)(joint + 1 - out->data));
    }
    buffer_format(out, "%s%s", out->length ? " and " : "", phrase);
}

// Such as 0.05, or 1/30 where a decimal would not be exact.
static void write_scale(double scale, Buffer *out) {
    double inverse = 1 / scale;
    bool is_short = fabs(scale * 1e5 - round(scale * 1e5)) < 1e-6;
    if (!is_short && fabs(inverse * 10 - round(inverse * 10)) < 1e-6)
        buffer_format(out, "1/%g", inverse);
    else
        buffer_format(out, "%.9g", scale);
}

static void write_change(Frame from, Frame to, Buffer *out) {
    if (to.in_cells && !from.in_cells) {
        buffer_format(out, "as cells [%s] of ", to.y_is_first ? "row, column" : "column, row");
        write_scale(to.scale, out);
        buffer_format(out, " m, with row 0 at the %s", to.y_is_down ? "top" : "bottom");
        from.y_is_down = to.y_is_down;
        from.y_is_first = to.y_is_first;
        from.scale = to.scale;
    }
    add_phrase(from.in_cells && !to.in_cells, "as lengths, not cells", out);
    add_phrase(from.y_is_first != to.y_is_first,
               to.y_is_first ? "with y or the row first" : "with x or the column first", out);
    add_phrase(from.y_is_down != to.y_is_down,
               to.y_is_down ? "mirrored, with y pointing down" : "mirrored, with y pointing up", out);
    add_phrase(from.headings != to.headings,
               frame_is_clockwise(to) ? "with clockwise headings" : "with anticlockwise headings", out);
    add_phrase(from.in_degrees != to.in_degrees, to.in_degrees ? "in degrees" : "in radians", out);
    add_phrase(from.from_centre != to.from_centre,
               to.from_centre ? "for the body's centre" : "for the rear axle", out);
    add_phrase(from.from_corner != to.from_corner,
               to.from_corner ? "from the world's corner" : "from the map's origin", out);
    if (from.scale == to.scale) return;
    add_phrase(true, "at ", out);
    write_scale(to.scale, out);
    buffer_text(out, " m per unit");
}

static void write_hint(const Search *search, Buffer *out) {
    const PlanRequest *request = search->request;
    Buffer words = {0};
    if (request->path)
        write_change(request->path_frame, search->reading.path_frame, &words);
    else
        write_change(request->view.frame, search->reading.frame, &words);
    add_phrase(search->mirrors_segments, "with its segments mirrored, since they always have y pointing up",
               &words);
    if (search->best.merit == MERIT_VALID)
        buffer_text(&words, ", it passes");
    else
        buffer_format(&words, ", it joins the start to the goal, and its first fault is a %s",
                      fault_kind_name(search->best.fault));
    json_write_format(
        "hint", out,
        "The path fails as given. Read %.*s. To have it read so, put what \"fix\" holds into the request.",
        (int)words.length, words.data);
    json_write_raw("fix", search->fix.data, search->fix.length, out);
    out->failed |= words.failed || search->fix.failed;
    buffer_free(&words);
}

void submission_write_hint(const PlanRequest *request, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out) {
    submission_write_notes(request, given, out);
    Search search = {request, given, arena, outcome_of(verdict), .best = outcome_of(verdict)};
    if (is_finished(&search)) return;
    if (request->path)
        try_frames_for_poses(&search);
    else
        try_frames_for_segments(&search);
    if (search.fix.length) write_hint(&search, out);
    buffer_free(&search.fix);
}
