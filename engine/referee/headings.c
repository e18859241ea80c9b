// Wheels move along their heading, so a chord of the path shows the heading at its middle. The path is cut
// into chords that are long enough for rounding to turn them only a little.
#include "engine/referee/headings.h"

enum { MAX_STEPS_PER_CHORD = 256 };

// A vehicle that turns in place is taken to back up if it would otherwise turn by more than this.
#define TURN_THAT_REVERSES (5 * PI / 6)

typedef struct Chord {
    int first, last; // indices of poses
    double length, direction;
    double travel;  // the distance driven along it, which is more than its length if it hides a cusp
    double middle;  // the distance driven from the start of the path to its middle
    double heading; // not wrapped
    bool shows_heading;
} Chord;

typedef struct Inference {
    const Vehicle *vehicle;
    VehicleState *states;
    int count;
    double chord_error; // the most that rounding may have changed a chord
    double baseline;    // the length that a chord should have
    Chord *chords;
    int chord_count;
} Inference;

static Vec position_at(const Inference *inference, int index) {
    return pose_position(inference->states[index].pose);
}

static double distance_to_line(Vec point, Vec from, Vec to) {
    Vec along = vec_sub(to, from);
    double share = clamp(vec_dot(vec_sub(point, from), along) / max_of(vec_dot(along, along), 1e-18), 0, 1);
    return vec_distance(point, vec_interpolate(from, to, share));
}

// A chord ends when it is long enough, or earlier at a corner or a cusp.
static int end_of_chord(const Inference *inference, int first) {
    Vec from = position_at(inference, first);
    int last = first + 1;
    while (last + 1 < inference->count && last - first < MAX_STEPS_PER_CHORD &&
           vec_distance(from, position_at(inference, last)) < inference->baseline)
        last++;
    int end = last;
    double farthest = 1.5 * inference->chord_error;
    for (int i = first + 1; i < last; i++) {
        double distance = distance_to_line(position_at(inference, i), from, position_at(inference, last));
        if (distance > farthest) farthest = distance, end = i;
    }
    return end;
}

static double mean_chord(const Inference *inference) {
    double sum = 0;
    for (int i = 0; i < inference->chord_count; i++) sum += inference->chords[i].length;
    return max_of(sum / inference->chord_count, inference->baseline);
}

// The length that sets how much rounding turns a chord. Much shorter chords are left out.
static double usual_chord(const Inference *inference) {
    return min_of(mean_chord(inference), 2 * inference->baseline);
}

// False if no chord shows a heading.
static bool find_chords(Inference *inference) {
    for (int first = 0, last; first + 1 < inference->count; first = last) {
        last = end_of_chord(inference, first);
        Vec offset = vec_sub(position_at(inference, last), position_at(inference, first));
        double length = vec_length(offset);
        inference->chords[inference->chord_count++] =
            (Chord){first, last, length, angle_of(offset), length, .shows_heading = false};
    }
    if (inference->chord_count == 0) return false;
    bool moves = false;
    double least = usual_chord(inference) / 2;
    for (int i = 0; i < inference->chord_count; i++) {
        inference->chords[i].shows_heading = inference->chords[i].length >= least;
        moves |= inference->chords[i].shows_heading;
    }
    return moves;
}

// A differential drive

// It faces along each chord, and turns in place between them.
static void face_along_chords(const Inference *inference, EndHeadings ends) {
    double heading = ends.start;
    for (const Chord *chord = inference->chords; isnan(heading); chord++) {
        if (chord->shows_heading) heading = chord->direction;
    }
    for (int i = 0; i < inference->chord_count; i++) {
        const Chord *chord = &inference->chords[i];
        bool reverses = !inference->vehicle->forward_only &&
                        fabs(angle_wrap(chord->direction - heading)) > TURN_THAT_REVERSES;
        if (chord->length > 2 * inference->chord_error)
            heading = angle_wrap(chord->direction + reverses * PI);
        for (int pose = chord->first; pose <= chord->last; pose++)
            inference->states[pose].pose.heading = heading;
    }
    if (!isnan(ends.start)) inference->states[0].pose.heading = ends.start;
    if (!isnan(ends.goal)) inference->states[inference->count - 1].pose.heading = ends.goal;
}

// A car or a truck

// The smaller turn from a heading to a direction of travel, forwards or in reverse.
static double turn_to(double heading, double direction) {
    return angle_wrap(2 * (direction - heading)) / 2;
}

// The most by which the heading at a chord's end can differ from the one that it shows.
static double half_turn_limit(const Inference *inference, const Chord *chord) {
    return 0.51 * chord->length / inference->vehicle->turning_radius +
           inference->chord_error / max_of(chord->length, 1e-9);
}

static bool can_follow(const Inference *inference, const Chord *before, const Chord *after) {
    return fabs(turn_to(before->direction, after->direction)) <=
           half_turn_limit(inference, before) + half_turn_limit(inference, after);
}

static void find_cusp_at_end(const Inference *inference, Chord *end, const Chord *next, double known) {
    bool fits_known = isnan(known) || fabs(turn_to(known, end->direction)) <= half_turn_limit(inference, end);
    if (!next->shows_heading || end->length > 0.98 * next->length ||
        (fits_known && can_follow(inference, end, next)))
        return;
    end->shows_heading = false;
    end->travel = next->length;
}

// A chord across a cusp is short, and may point anywhere.
static void find_hidden_cusps(Inference *inference, EndHeadings ends) {
    if (inference->chord_count < 2) return;
    Chord *first = inference->chords, *last = first + inference->chord_count - 1;
    find_cusp_at_end(inference, first, first + 1, ends.start);
    find_cusp_at_end(inference, last, last - 1, ends.goal);
    for (int i = 1; i + 1 < inference->chord_count; i++) {
        Chord *chord = &inference->chords[i];
        double usual = min_of(chord[-1].length, chord[1].length);
        if (!chord[-1].shows_heading || chord->length > 0.98 * usual ||
            (can_follow(inference, chord - 1, chord) && can_follow(inference, chord, chord + 1)))
            continue;
        chord->shows_heading = false;
        chord->travel = usual;
    }
}

// The heading at some distance along the path.
typedef struct Knot {
    double distance, heading;
} Knot;

// Puts a knot at the middle of each chord that shows a heading, and returns how many. 0 if two long chords
// meet at so large an angle that the path between their ends cannot be guessed.
static int knots_of_chords(const Inference *inference, Knot *knots) {
    int count = 0;
    const Chord *before = NULL;
    double distance = 0, radius = inference->vehicle->turning_radius;
    for (Chord *chord = inference->chords; chord < inference->chords + inference->chord_count; chord++) {
        chord->middle = distance + chord->travel / 2;
        distance += chord->travel;
        if (!chord->shows_heading) continue;
        double turn = before ? turn_to(before->heading, chord->direction) : 0;
        if (before && fabs(turn) > PI / 3 && min_of(before->length, chord->length) > radius) return 0;
        chord->heading = before ? before->heading + turn : chord->direction;
        knots[count++] = (Knot){chord->middle, chord->heading};
        before = chord;
    }
    return count;
}

// The knot at one end of the path: the known heading if the vehicle can have had it, or else the turn goes
// on.
static Knot end_knot(const Inference *inference, double distance, double known, Knot nearest, Knot next) {
    double span = fabs(distance - nearest.distance), most = span / inference->vehicle->turning_radius;
    double turn = turn_to(nearest.heading, isnan(known) ? 0 : known);
    if (isnan(known) || fabs(turn) > 1.02 * most + inference->chord_error / (2 * span)) {
        double between = max_of(fabs(nearest.distance - next.distance), 1e-9);
        turn = clamp((nearest.heading - next.heading) * span / between, -most, most);
    }
    return (Knot){distance, nearest.heading + turn};
}

// The chords leave open which end of the vehicle is its front. The start or the goal tells, and without them
// it mostly drives forwards.
static bool faces_backwards(const Inference *inference, EndHeadings ends, Knot first, Knot last) {
    if (!isnan(ends.start)) return fabs(angle_wrap(first.heading - ends.start)) > PI / 2;
    if (!isnan(ends.goal)) return fabs(angle_wrap(last.heading - ends.goal)) > PI / 2;
    double forwards = 0;
    for (const Chord *chord = inference->chords; chord < inference->chords + inference->chord_count;
         chord++) {
        if (chord->shows_heading)
            forwards += chord->length * angle_direction(chord->heading - chord->direction).x;
    }
    return forwards < 0;
}

// Between knots the heading changes evenly. So it never turns more tightly than the path does.
static bool steer_along_chords(Inference *inference, EndHeadings ends, Knot *knots) {
    find_hidden_cusps(inference, ends);
    int count = knots_of_chords(inference, knots + 1);
    if (count == 0) return false;
    const Chord *end = &inference->chords[inference->chord_count - 1];
    knots[0] = end_knot(inference, 0, ends.start, knots[1], knots[1 + (count > 1)]);
    knots[count + 1] = end_knot(inference, end->middle + end->travel / 2, ends.goal, knots[count],
                                knots[count - (count > 1)]);
    double flip = faces_backwards(inference, ends, knots[0], knots[count + 1]) ? PI : 0;

    const Knot *knot = knots;
    for (const Chord *chord = inference->chords; chord <= end; chord++) {
        for (int pose = chord->first; pose <= chord->last; pose++) {
            double driven = vec_distance(position_at(inference, chord->first), position_at(inference, pose));
            double distance =
                chord->middle + (min_of(driven / max_of(chord->length, 1e-9), 1) - 0.5) * chord->travel;
            while (knot < knots + count && knot[1].distance < distance) knot++;
            double share = (distance - knot->distance) / (knot[1].distance - knot->distance);
            inference->states[pose].pose.heading =
                angle_wrap(knot->heading + share * (knot[1].heading - knot->heading) + flip);
        }
    }
    return true;
}

static HeadingInference refuse(const char *why) {
    return (HeadingInference){.refusal = why};
}

HeadingInference infer_headings(const Vehicle *vehicle, PoseList *poses, VehicleState *states,
                                EndHeadings ends, double reference_ahead, Arena *arena) {
    if (vehicle->kind->ignores_heading) return (HeadingInference){0};
    if (reference_ahead != 0)
        return refuse(
            "Headings can be worked out only from the positions of the rear axle, because the centre "
            "moves sideways in a turn. Give a heading with each pose.");

    // On a chord of the baseline's length, rounding and a change of steering cause about the same error.
    // Whole metres and the like are more likely exact than rounded.
    double radius = vehicle->turning_radius > 0 ? vehicle->turning_radius : body_length(vehicle->body) / 2;
    double rounding = poses->digits.position <= radius / 50 ? poses->digits.position : 0;
    double chord_error = 2 * sqrt(2) * max_of(rounding, MIN_TOLERANCE);
    Inference inference = {vehicle,
                           states,
                           poses->count,
                           chord_error,
                           sqrt(3 * radius * chord_error),
                           .chords = ARENA_ALLOC(arena, Chord, poses->count)};
    Knot *knots = ARENA_ALLOC(arena, Knot, poses->count + 2);
    if (!inference.chords || !knots) return (HeadingInference){.out_of_memory = true};

    if (!find_chords(&inference))
        return refuse(
            "The path hardly moves, so it does not show its headings. Give a heading with each pose.");
    if (vehicle->turning_radius == 0) {
        face_along_chords(&inference, ends);
    } else if (!steer_along_chords(&inference, ends, knots)) {
        return refuse(
            "The points are too far apart to show the headings. Give more of them, or a heading with each.");
    }
    poses->lacks_trailer_headings = vehicle_trailer(vehicle) != NULL;
    poses->digits.heading = chord_error / usual_chord(&inference);
    poses->digits.inference_error = min_of(mean_chord(&inference) / (2 * radius), 0.1);
    return (HeadingInference){0};
}
