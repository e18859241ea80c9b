// Decides how much of a list's rounding is forgiven. Digits cannot tell a rounded 3 from an exact one. So
// coarse digits are believed only as far as a wrong path would still fail, and beyond that the verdict says
// so.
#include "engine/referee/poses.h"

#include <string.h>

// The coarsest rounding that is forgiven: whole pixels at 10 to a metre, and whole degrees.
#define MAX_POSITION_ROUNDING 0.0501
#define MAX_HEADING_ROUNDING 0.01

// Inferred headings get their errors from the positions, and so they are larger.
#define MAX_INFERRED_ROUNDING 0.1

// Where the steering changes, an inferred heading is usually off by this share of its greatest error.
#define USUAL_SHARE_OF_INFERENCE_ERROR 0.125

// The overlap is by how much the body must shrink, so a corner can be √2 times as deep. That must stay below
// 5 cm. Rounding or inferred headings may hide a part of the depth, so they get less, unless the positions
// are so coarse that right paths need it all.
#define MAX_OVERLAP 0.035
#define MAX_OVERLAP_IF_UNSURE 0.025

// A small vehicle is forgiven less: at most this share of its length.
#define MAX_SHARE_OF_LENGTH 0.05

// A shorter list may have been typed by hand, so it is forgiven half as much, and not one decimal.
enum { MIN_POSES_OF_A_PROGRAM = 8 };

static Leniency leniency_for(PoseList poses, double position, double heading) {
    position += poses.digits.lever * heading;
    Rounding rounding = {max_of(position, poses.rounding), max_of(heading, THREE_DECIMALS)};
    bool is_coarse = rounding.position > poses.rounding || rounding.heading > THREE_DECIMALS;
    bool is_unsure = is_coarse || poses.digits.inference_error > 0;
    return (Leniency){
        rounding, .end_error = is_coarse ? (Tolerance){sqrt(2) * position, heading, heading} : (Tolerance){0},
        .hitch_error = 2 * heading,
        .max_overlap = is_unsure && position < 2 * TWO_DECIMALS ? MAX_OVERLAP_IF_UNSURE : MAX_OVERLAP};
}

// Digits that are too coarse to believe are taken as exact.
static Leniency believed_leniency(const Vehicle *vehicle, PoseList poses) {
    Digits digits = poses.digits;
    bool has_fine_headings =
        digits.heading <= (digits.inference_error > 0 ? MAX_INFERRED_ROUNDING : MAX_HEADING_ROUNDING);
    bool is_from_program = poses.count >= MIN_POSES_OF_A_PROGRAM && has_fine_headings && digits.heading > 0;
    double most = min_of(MAX_POSITION_ROUNDING, MAX_SHARE_OF_LENGTH * body_length(vehicle->body));
    bool believes_positions = digits.position <= max_of(TWO_DECIMALS, is_from_program     ? most
                                                                      : has_fine_headings ? most / 2
                                                                                          : 0);
    Leniency leniency = leniency_for(poses, believes_positions ? digits.position : 0,
                                     believes_positions && has_fine_headings ? digits.heading : 0);
    leniency.swing = USUAL_SHARE_OF_INFERENCE_ERROR * digits.inference_error;
    leniency.end_error.trailer_heading += leniency.swing;
    return leniency;
}

static bool is_more_lenient(Leniency a, Leniency b) {
    return a.rounding.position > b.rounding.position || a.rounding.heading > b.rounding.heading ||
           a.swing > b.swing;
}

static bool has_fault(const Verdict *verdict) {
    return !verdict->stopped && verdict->fault.kind != FAULT_NONE;
}

// With so many decimals, the rounding is no more than any list is forgiven.
static int decimals_needed(Digits digits) {
    double unit = max_of(digits.metres_per_unit, digits.radians_per_unit);
    int decimals = 0;
    for (; unit / 2 > 1.001 * THREE_DECIMALS; unit /= 10) decimals++;
    return decimals;
}

static bool is_fault_of_trailer(const Verdict *verdict) {
    const Fault *fault = &verdict->fault;
    if (fault_names_obstacle(fault->kind)) return strcmp(fault->part, "truck") != 0;
    if (fault->kind != FAULT_GOAL_MISSED) return fault->kind == FAULT_JACKKNIFE;
    return criterion_is_met(verdict->goal.position) && criterion_is_met(verdict->goal.heading);
}

// In reverse, an error in a trailer's heading grows by a factor of e with each length of its drawbar. So
// after backing up along inferred headings, nobody can tell where the trailer is.
static bool has_lost_trailer(const Vehicle *vehicle, PoseList poses, const Verdict *verdict) {
    if (!vehicle_trailer(vehicle) || poses.digits.inference_error == 0 || !is_fault_of_trailer(verdict))
        return false;
    double reversed = 0;
    for (int i = 0; i < verdict->fault.step; i++)
        reversed += max_of(-pose_relative_to(poses.states[i + 1].pose, poses.states[i].pose).x, 0);
    return reversed > vehicle->trailer.hitch_to_axle / 2;
}

Verdict referee_judge_poses(const PathRequirements *requirements, PoseList poses, Arena *arena) {
    Leniency least = leniency_for(poses, 0, 0), believed = believed_leniency(requirements->vehicle, poses);
    Leniency most =
        leniency_for(poses, poses.digits.position, poses.digits.heading + poses.digits.inference_error);
    Verdict verdict = judge_poses_with(requirements, poses, least, arena);
    if (has_fault(&verdict) && (is_more_lenient(believed, least) || verdict.fault.kind == FAULT_JACKKNIFE))
        verdict = judge_poses_with(requirements, poses, believed, arena);
    if (!has_fault(&verdict) || !is_more_lenient(most, least)) return verdict;

    most.is_trial = true;
    most.max_overlap = INFINITY;
    Verdict trial = judge_poses_with(requirements, poses, most, arena);
    verdict.stopped = trial.stopped;
    verdict.too_coarse =
        trial.fault.kind == FAULT_NONE || has_lost_trailer(requirements->vehicle, poses, &verdict);
    verdict.needs_headings = verdict.too_coarse && poses.digits.inference_error > 0;
    if (verdict.too_coarse) verdict.decimals_needed = decimals_needed(poses.digits);
    return verdict;
}
