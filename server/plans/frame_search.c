#include "server/plans/frame_search.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/motion/geometry_json.h"

enum { MAX_SAMPLES = 24, MAX_SCALES = 32 };

// The weights of a guess's cost. A planner begins on the start, but may stop short of the goal.
#define GOAL_WEIGHT 0.5
#define COST_OF_A_CHANGE 0.002
#define COST_OF_A_BLOCKED_SAMPLE 0.05
#define COST_OF_MOVING_SIDEWAYS 2.0

#define FOOT 0.3048
#define INCH 0.0254

typedef struct Search {
    const PlanRequest *request;
    const Vehicle *vehicle;
    Place ends[2];                     // the start and the goal
    VehicleState samples[MAX_SAMPLES]; // as they are written; among them the first pose and the last
    int sample_count;
    bool has_headings;
    double rounding; // of x and y, in the path's units
    MotionValidator validator;
    FrameGuesses best;
} Search;

static VehicleState written_end(const Search *search, int end) {
    return search->samples[end ? search->sample_count - 1 : 0];
}

static View view_in(const Search *search, Frame frame) {
    return view_of(frame, search->request->scene.world, search->vehicle);
}

// Without a vehicle, the centre of the end's cell will do too.
static VehicleState wanted_end(const Search *search, int end, bool is_centred) {
    VehicleState state = search->ends[end].state;
    return is_centred && !plan_request_vehicle(search->request) ? centre_of_its_cell(search->request, state)
                                                                : state;
}

// Scales

// The more digits a scale needs, the less likely it is that somebody chose it.
typedef enum Oddness { SCALE_USUAL, SCALE_ROUND, SCALE_THREE_DIGITS, SCALE_FITTED } Oddness;

typedef struct Scales {
    double values[MAX_SCALES];
    Oddness oddness[MAX_SCALES];
    int count;
} Scales;

static void add_scale(Scales *scales, double value, Oddness oddness) {
    if (!(value >= FRAME_MIN_SCALE && value <= FRAME_MAX_SCALE) || scales->count == MAX_SCALES) return;
    for (int i = 0; i < scales->count; i++)
        if (fabs(scales->values[i] - value) <= 1e-8 * value) return;
    scales->values[scales->count] = value;
    scales->oddness[scales->count++] = oddness;
}

static double with_digits(double value, int digits) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

// The scale that brings the first `end_count` ends nearest to where they belong, by least squares. NAN if
// that still leaves them far away.
static double fitted_scale(const Search *search, Frame frame, int end_count, bool is_centred) {
    Frame in_metres = frame;
    in_metres.scale = 1;
    in_metres.from_corner |= frame.in_cells;
    in_metres.in_cells = 0;
    View view = view_in(search, in_metres);
    double product = 0, units_squared = 0, metres_squared = 0, half = frame.in_cells ? 0.5 : 0;
    for (int end = 0; end < end_count; end++) {
        if (!search->ends[end].is_given) continue;
        Vec units = vec_add(pose_position(written_end(search, end).pose), (Vec){half, half});
        Vec metres = pose_position(view_from_engine(&view, wanted_end(search, end, is_centred)).pose);
        product += vec_dot(units, metres);
        units_squared += vec_dot(units, units);
        metres_squared += vec_dot(metres, metres);
    }
    double scale = product / units_squared, left = metres_squared - scale * product;
    double allowed = 2 * (search->request->tolerance.position + 2 * (search->rounding + half) * scale);
    return left <= allowed * allowed ? scale : NAN;
}

static Scales scales_for(const Search *search, Frame frame) {
    const PlanRequest *request = search->request;
    Scales scales = {.count = 0};
    if (world_is_grid(request->scene.world) || !plan_request_vehicle(request))
        add_scale(&scales, request->options.cell_size, frame.in_cells ? SCALE_USUAL : SCALE_ROUND);
    if (!frame.in_cells) {
        add_scale(&scales, request->path_frame.scale, SCALE_USUAL);
        add_scale(&scales, 1, SCALE_USUAL);
    }
    double fits[4];
    int count = 0;
    for (int i = 0; i < (plan_request_vehicle(request) ? 2 : 4); i += 2) {
        double fit = fitted_scale(search, frame, 2, i > 0);
        // A scale close to the request's would only stretch a path that stops short.
        if (!(fit > 0) || (!frame.in_cells && fabs(fit / request->path_frame.scale - 1) < 0.2)) continue;
        fits[count++] = fit;
        fits[count++] = fitted_scale(search, frame, 1, i > 0);
    }
    if (count == 0) return scales;
    add_scale(&scales, FOOT, SCALE_ROUND);
    add_scale(&scales, INCH, SCALE_ROUND);
    for (int i = 0; i < count; i++) {
        add_scale(&scales, 1 / round(1 / fits[i]), SCALE_ROUND);
        add_scale(&scales, with_digits(fits[i], 2), SCALE_ROUND);
        add_scale(&scales, 1 / with_digits(1 / fits[i], 2), SCALE_ROUND);
    }
    for (int i = 0; i < count; i++) {
        add_scale(&scales, with_digits(fits[i], 3), SCALE_THREE_DIGITS);
        add_scale(&scales, 1 / with_digits(1 / fits[i], 3), SCALE_THREE_DIGITS);
    }
    for (int i = 0; i < count; i++) add_scale(&scales, with_digits(fits[i], 9), SCALE_FITTED);
    return scales;
}

// The cost of one frame

static bool headings_fit(const Search *search, Frame frame) {
    if (!search->has_headings) return true;
    View view = view_in(search, frame);
    for (int end = 0; end < 2; end++) {
        double heading = view_to_engine(&view, written_end(search, end)).pose.heading;
        double miss = fabs(angle_wrap(heading - search->ends[end].state.pose.heading));
        if (search->ends[end].is_given && miss > search->request->tolerance.heading + 0.05) return false;
    }
    return true;
}

// INFINITY if an end is missed.
static double cost_of_ends(const Search *search, const View *view) {
    double cost = 0, allowed = search->request->tolerance.position + 2 * search->rounding * view->frame.scale;
    for (int end = 0; end < 2; end++) {
        if (!search->ends[end].is_given) continue;
        Vec point = pose_position(view_to_engine(view, written_end(search, end)).pose);
        double miss = min_of(vec_distance(point, pose_position(wanted_end(search, end, false).pose)),
                             vec_distance(point, pose_position(wanted_end(search, end, true).pose)));
        if (miss > allowed + MIN_TOLERANCE) return INFINITY;
        cost += end ? GOAL_WEIGHT * miss : miss;
    }
    return cost;
}

// In the right frame a path avoids the obstacles, and moves along its headings.
static double cost_of_samples(Search *search, const View *view) {
    double cost = 0, sideways = 0, length = 1e-9;
    Pose before = {0};
    for (int i = 0; i < search->sample_count; i++) {
        VehicleState state = view_to_engine(view, search->samples[i]);
        bool is_free = search->has_headings || view->ignores_heading
                           ? validator_state_is_valid(&search->validator, state, NULL)
                           : !world_is_blocked_at(search->request->scene.world, pose_position(state.pose));
        if (!is_free) cost += COST_OF_A_BLOCKED_SAMPLE;
        if (i > 0 && search->has_headings) {
            Vec chord = vec_sub(pose_position(state.pose), pose_position(before));
            double mean = before.heading + angle_wrap(state.pose.heading - before.heading) / 2;
            sideways += fabs(vec_cross(angle_direction(mean), chord));
            length += vec_length(chord);
        }
        before = state.pose;
    }
    return cost + COST_OF_MOVING_SIDEWAYS * sideways / length;
}

static void keep_if_among_best(FrameGuesses *best, FrameGuess guess) {
    if (best->count == MAX_FRAME_GUESSES && !(guess.cost < best->guesses[best->count - 1].cost)) return;
    int place = best->count < MAX_FRAME_GUESSES ? best->count++ : best->count - 1;
    for (; place > 0 && best->guesses[place - 1].cost > guess.cost; place--)
        best->guesses[place] = best->guesses[place - 1];
    best->guesses[place] = guess;
}

static void try_scales(Search *search, Frame frame) {
    if (!headings_fit(search, frame)) return;
    Scales scales = scales_for(search, frame);
    frame.has_scale = true;
    for (int i = 0; i < scales.count; i++) {
        frame.scale = scales.values[i];
        int changes = frame_differences(frame, search->request->path_frame);
        View view = view_in(search, frame);
        double cost = cost_of_ends(search, &view);
        if (changes == 0 || !isfinite(cost)) continue;
        // A scale with more digits can fit the errors of rounding too, which must not count in its favour.
        double noise = min_of(search->rounding * frame.scale, 0.05) + 1e-4;
        cost += noise * ((int)scales.oddness[i] + frame.in_cells / 2.0) + COST_OF_A_CHANGE * changes;
        keep_if_among_best(&search->best, (FrameGuess){frame, cost + cost_of_samples(search, &view)});
    }
}

// The frames to try

enum {
    FLIP_Y = 1,
    SWAP = 2,
    CORNER = 4,
    CELLS = 8,
    DEGREES = 16,
    SENSE = 32,
    CENTRE = 64,
    ALL_CHANGES = 127
};

static Frame changed(Frame frame, unsigned change) {
    bool opposes_y = frame_is_clockwise(frame) != (frame.y_is_down != 0);
    if (change & FLIP_Y) frame.y_is_down = !frame.y_is_down;
    if (change & SWAP) frame.y_is_first = !frame.y_is_first;
    if (change & CORNER) frame.from_corner = !frame.from_corner;
    if (change & CELLS) frame.in_cells = !frame.in_cells;
    if (change & DEGREES) frame.in_degrees = !frame.in_degrees;
    if (change & CENTRE) frame.from_centre = !frame.from_centre;
    if (change & (FLIP_Y | SENSE)) {
        if (change & SENSE) opposes_y = !opposes_y;
        frame.headings = !opposes_y        ? HEADINGS_TOWARDS_Y
                         : frame.y_is_down ? HEADINGS_ANTICLOCKWISE
                                           : HEADINGS_CLOCKWISE;
    }
    return frame;
}

static bool change_matters(const Search *search, unsigned change) {
    Frame frame = changed(search->request->path_frame, change);
    Pose origin = search->request->scene.world->origin;
    bool has_origin = origin.x != 0 || origin.y != 0 || origin.heading != 0;
    if ((change & (DEGREES | SENSE | CENTRE)) && !search->has_headings) return false;
    if ((change & CENTRE) && body_centre_offset(search->vehicle->body) == 0) return false;
    if ((change & CORNER) && (!has_origin || frame.in_cells)) return false;
    return !(change & CELLS) || !frame.in_cells || search->rounding == 0.5;
}

// False if the path is a list of {"cell": …}.
static bool take_samples(Search *search) {
    const json_t *path = search->request->path;
    size_t count = json_array_size(path);
    bool is_whole = true;
    search->sample_count = (int)min_of((double)count, MAX_SAMPLES);
    for (int i = 0; i < search->sample_count; i++) {
        const json_t *item =
            json_array_get(path, i == 0 ? 0 : (size_t)i * (count - 1) / (size_t)(search->sample_count - 1));
        double numbers[4] = {0};
        if (!numbers_read(item, 2, 4, numbers)) return false;
        search->samples[i] =
            (VehicleState){{numbers[0], numbers[1], numbers[2]}, numbers[json_array_size(item) == 4 ? 3 : 2]};
        is_whole &= numbers[0] == floor(numbers[0]) && numbers[1] == floor(numbers[1]);
    }
    if (is_whole) search->rounding = 0.5;
    return true;
}

FrameGuesses guess_frames(const PlanRequest *request, const Submission *given, Place start, Place goal) {
    const Vehicle *vehicle = given->requirements.vehicle;
    Search search = {request,
                     vehicle,
                     {start, goal},
                     .has_headings = !vehicle->kind->ignores_heading && !given->lacks_headings,
                     .rounding = given->poses.digits.position / request->path_frame.scale,
                     .validator = motion_validator_create(vehicle, given->requirements.map,
                                                          body_inner_radius(vehicle_body(vehicle)) / 4)};
    if (!take_samples(&search)) return (FrameGuesses){{{changed(request->path_frame, SWAP), 0}}, 1};
    for (unsigned change = 0; change <= ALL_CHANGES && !stop_requested(given->requirements.stop); change++)
        if (change_matters(&search, change)) try_scales(&search, changed(request->path_frame, change));
    return search.best;
}
