// A path that fails is often right, but written with y pointing down, in degrees or in pixels. So the path is
// judged again in other frames, with the smallest changes first. Each such interpretation is called a
// reading.
#include "server/plans/submission.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/json/writer.h"
#include "server/motion/path_json.h"

// A change to the reading is a set of these bits.
enum {
    MIRROR = 1,
    DEGREES = 2,
    CENTRE = 4,
    CORNER = 8,
    RESCALE = 16,
    MIRROR_SEGMENTS = 32,
    CHANGE_COUNT = 64
};
enum { MAX_CHANGES = 5, MAX_TRIALS = 10 };

// How well a path does under some reading.
typedef enum Merit { MERIT_NONE, MERIT_DRIVABLE, MERIT_VALID } Merit;

typedef struct Candidate {
    unsigned change;
    bool is_for_path_alone;
    Reading reading;
    Merit merit;
    FaultKind fault;
} Candidate;

typedef struct Search {
    const PlanRequest *request;
    const Submission *given;
    Arena *arena;
    double scale; // the metres per unit at which the path would reach from the start to the goal
    int trials;
    Candidate best;
} Search;

static Merit merit_of(const Verdict *verdict) {
    if (verdict->stopped) return MERIT_NONE;
    if (verdict->fault.kind == FAULT_NONE) return MERIT_VALID;
    bool is_drivable = criterion_is_met(verdict->curvature) && criterion_is_met(verdict->slip) &&
                       criterion_is_met(verdict->reverse) && miss_is_tolerated(verdict->start) &&
                       miss_is_tolerated(verdict->goal);
    return is_drivable ? MERIT_DRIVABLE : MERIT_NONE;
}

static double span(VehicleState from, VehicleState to) {
    return vec_distance(pose_position(from.pose), pose_position(to.pose));
}

// Rounded to three digits. Returns 0 if the scale seems right or cannot be worked out.
static double guess_scale(const PlanRequest *request, const Submission *given) {
    const PoseList *poses = &given->poses;
    if (!poses->states || !request->start.is_given || !request->goal.is_given) return 0;
    double ratio = span(given->requirements.start, given->requirements.goal) /
                   span(poses->states[0], poses->states[poses->count - 1]);
    double scale = ratio * request->path_frame.scale;
    if (!(scale >= 1e-6 && scale <= 1e3) || fabs(ratio - 1) < 0.2) return 0;
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%.3g", scale);
    return strtod(digits, NULL);
}

static Frame changed(Frame frame, unsigned change, double scale) {
    if (change & MIRROR) frame.y_is_down = !frame.y_is_down;
    if (change & DEGREES) frame.in_degrees = !frame.in_degrees;
    if (change & CENTRE) frame.from_centre = !frame.from_centre;
    if (change & CORNER) frame.from_corner = !frame.from_corner;
    if (change & RESCALE) frame.scale = scale;
    return frame;
}

static unsigned changes_that_matter(const Search *search, bool for_path_alone) {
    const PlanRequest *request = search->request;
    const Vehicle *vehicle = search->given->requirements.vehicle;
    Pose origin = request->scene.world->origin;
    bool gives_ends = request->given_start || request->given_goal;
    if (for_path_alone && (!request->path || !gives_ends)) return 0;
    if (!request->path && !gives_ends) return MIRROR_SEGMENTS;

    unsigned changes = MIRROR | DEGREES;
    if (body_centre_offset(vehicle->body) != 0) changes |= CENTRE;
    if (origin.x != 0 || origin.y != 0 || origin.heading != 0) changes |= CORNER;
    if (search->scale > 0 && (for_path_alone || !gives_ends)) changes |= RESCALE;
    return request->path ? changes : changes | MIRROR_SEGMENTS;
}

// A quick test before the referee's: most wrong readings miss the start or the goal.
static bool ends_fit(const Submission *submission) {
    const PathRequirements *requirements = &submission->requirements;
    const PoseList *poses = &submission->poses;
    MotionValidator validator = motion_validator_create(requirements->vehicle, requirements->map,
                                                        body_inner_radius(requirements->vehicle->body) / 4);
    if (!validator_state_is_valid(&validator, requirements->start, NULL)) return false;
    Tolerance tolerance = {requirements->tolerance.position, requirements->tolerance.heading, INFINITY};
    VehicleState first = poses->states ? poses->states[0] : requirements->start;
    VehicleState last = poses->states ? poses->states[poses->count - 1]
                                      : vehicle_drive(requirements->vehicle, first, submission->path);
    return miss_is_tolerated(miss_between(requirements->vehicle, first, requirements->start, tolerance)) &&
           (requirements->ends_anywhere ||
            miss_is_tolerated(miss_between(requirements->vehicle, last, requirements->goal, tolerance)));
}

static void try_change(Search *search, unsigned change, bool for_path_alone) {
    Reading given = reading_as_given(search->request);
    Reading reading = {for_path_alone ? given.frame : changed(given.frame, change, search->scale),
                       changed(given.path_frame, change, search->scale), change & MIRROR_SEGMENTS};
    size_t mark = search->arena->used;
    Submission submission;
    ValidationError error;
    if (submission_read(search->request, reading, search->given->requirements, search->arena, &submission,
                        &error) &&
        ends_fit(&submission)) {
        search->trials++;
        Verdict verdict = submission_judge(&submission, search->arena);
        if (merit_of(&verdict) > search->best.merit)
            search->best =
                (Candidate){change, for_path_alone, reading, merit_of(&verdict), verdict.fault.kind};
    }
    arena_rewind(search->arena, mark);
}

static bool is_finished(const Search *search) {
    return search->best.merit == MERIT_VALID || search->trials >= MAX_TRIALS ||
           stop_requested(search->given->requirements.stop);
}

static void try_changes(Search *search, bool for_path_alone) {
    unsigned possible = changes_that_matter(search, for_path_alone);
    for (int size = 1; size <= MAX_CHANGES; size++) {
        for (unsigned change = 1; change < CHANGE_COUNT && !is_finished(search); change++)
            if (__builtin_popcount(change) == size && !(change & ~possible))
                try_change(search, change, for_path_alone);
    }
}

static void write_change(const Candidate *best, Buffer *out) {
    Frame frame = best->reading.path_frame;
    char scale[48];
    (void)snprintf(scale, sizeof scale, "at %g m per unit", frame.scale);
    const char *const phrases[] = {frame.y_is_down ? "mirrored, with y pointing down"
                                                   : "mirrored, with y pointing up",
                                   frame.in_degrees ? "in degrees" : "in radians",
                                   frame.from_centre ? "for the body's centre" : "for the rear axle",
                                   frame.from_corner ? "from the world's corner" : "from the map's origin",
                                   scale,
                                   "with its segments mirrored, since they always have y pointing up"};
    for (unsigned left = best->change; left; left &= left - 1) {
        buffer_text(out, phrases[__builtin_ctz(left)]);
        if (left & (left - 1)) buffer_text(out, " and ");
    }
}

static void write_frame(const char *key, Frame frame, Buffer *out) {
    json_write_key(key, out);
    fields_write(frame_fields, &frame, out);
}

static void write_fix(const Search *search, Buffer *out) {
    const Candidate *best = &search->best;
    json_begin_object("fix", out);
    if (!best->is_for_path_alone && (best->change & ~(unsigned)MIRROR_SEGMENTS))
        write_frame("frame", best->reading.frame, out);
    if (best->is_for_path_alone || search->request->has_path_frame)
        write_frame("path_frame", best->reading.path_frame, out);
    Submission mirrored;
    ValidationError error;
    if (best->reading.mirrors_segments &&
        submission_read(search->request, best->reading, search->given->requirements, search->arena, &mirrored,
                        &error)) {
        json_write_key("segments", out);
        segments_write(mirrored.path, out);
    }
    json_end_object(out);
}

void submission_write_hint(const PlanRequest *request, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out) {
    Search search = {request, given, arena, guess_scale(request, given), .best.merit = merit_of(verdict)};
    try_changes(&search, true);
    try_changes(&search, false);
    const Candidate *best = &search.best;
    if (best->change == 0) return;

    Buffer change = {0};
    write_change(best, &change);
    if (best->merit == MERIT_VALID)
        buffer_text(&change, ", it passes");
    else
        buffer_format(&change, ", it joins the start to the goal, and its first fault is a %s",
                      fault_kind_name(best->fault));
    json_write_format(
        "hint", out,
        "The path fails as given. Read %.*s. To have it read so, put what \"fix\" holds into the request.",
        (int)change.length, change.data);
    out->failed |= change.failed;
    buffer_free(&change);
    write_fix(&search, out);
}
