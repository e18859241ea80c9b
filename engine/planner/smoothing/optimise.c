// Path optimisation by sequential quadratic programming, with multiple shooting.
//
// Problem:   make a valid path cheaper where shortcuts cannot. A shortcut changes a trailer's angle for the
// rest
//            of the path, and never bends away from a wall or an expensive cell.
// Paper:     Bergman, Ljungqvist and Axehill, "Improved path planning by tightly combining lattice-based path
//            planning and optimal control", 2021.
// Guarantee: the result is tested exactly, and is used only if it is valid and cheaper. It is near a local
//            optimum: a stretch in reverse may shrink to nothing, but the path keeps to its side of each
//            obstacle.
//
//     cut the path into short arcs; the unknowns are each arc's first state, its length and its turn
//     repeat:
//         make linear: where each arc ends, the gaps to nearby obstacles, and the vehicle's limits
//         step ← the change that keeps to all of those, and minimises the cost plus damping × |change|²
//         take the step, drop arcs that have shrunk to nothing, and cut those that have grown
//         if the cost has stopped falling:
//             close the gaps between the arcs by Newton's method
//             if the path is valid: return it
//
// The quadratic program measures lengths in units of the vehicle's `size`, and so do the constants here.
// control_qp.c solves it, and near_contacts.c finds the gaps.
#include "engine/planner/smoothing/optimise.h"

#include "engine/planner/smoothing/control_qp.h"
#include "engine/planner/smoothing/near_contacts.h"

// The variables of a stage.
enum { X, Y, HEADING, TRAILER_HEADING, LENGTH, TURN };

enum { MAX_ARCS = 2000, MAX_REPAIRS = 6, MAX_FINISHING_ROUNDS = 8, MAX_TESTS = 2 };

#define MIN_ARC 0.002
#define MAX_ARC 1.0 // in length, and in radians

#define MIN_SAVING 0.01

// Improving ends when the steps may have added up to this, or after two rounds that each saved less than this
// share of the cost for each unit of step.
#define MAX_TOTAL_STEP 6.0
#define IDLE_SAVING 0.012

typedef struct Caution {
    double trust;         // the longest step
    double sample_travel; // how far the outline moves between two samples of the gaps
    double margin;        // covers the motion between samples, and what a linear model misses
} Caution;

// The second is for tight spots, where the first fails.
#define BOLD ((Caution){0.22, 0.35, 0.01})
#define CAREFUL ((Caution){0.05, 0.12, 0.002})

// How easily a constraint gives way.
#define HARD 1e-8
#define FIRM 1e-4

// An arc, and the state at its start. Until the end, that may differ from where the arc before it ends.
typedef struct Knot {
    VehicleState state;
    double gear, length, turn; // the gear is 1 or -1, and the length is positive
} Knot;

typedef struct Optimiser {
    PlannerContext *context;
    const Vehicle *vehicle;
    const Problem *problem;
    CostModel model;
    Pose end;
    double size;
    Knot *knots, *spare_knots; // one for each arc, and one for the end
    int count, capacity;       // in arcs
    ControlQp qp;
    int constraint_capacity;
    double damping, margin;
    double trust;         // the longest step
    double sample_travel; // how far the outline moves between two samples
} Optimiser;

static Segment arc_of(const Knot *knot) {
    return (Segment){knot->gear * knot->length, knot->turn / (knot->gear * knot->length), 0};
}

static VehicleState end_of(const Optimiser *o, const Knot *knot) {
    return vehicle_advance(o->vehicle, knot->state, arc_of(knot));
}

static void subtract(const Optimiser *o, VehicleState a, VehicleState b, double difference[QP_STATES]) {
    difference[X] = (a.pose.x - b.pose.x) / o->size;
    difference[Y] = (a.pose.y - b.pose.y) / o->size;
    difference[HEADING] = angle_wrap(a.pose.heading - b.pose.heading);
    difference[TRAILER_HEADING] = angle_wrap(a.trailer_heading - b.trailer_heading);
}

static Knot moved(const Optimiser *o, Knot knot, const double z[QP_VARIABLES], double factor) {
    knot.state.pose.x += factor * z[X] * o->size;
    knot.state.pose.y += factor * z[Y] * o->size;
    knot.state.pose.heading += factor * z[HEADING];
    knot.state.trailer_heading += factor * z[TRAILER_HEADING];
    knot.length += factor * z[LENGTH] * o->size;
    knot.turn += factor * z[TURN];
    return knot;
}

static Knot nudged(const Optimiser *o, Knot knot, int variable, double change) {
    double z[QP_VARIABLES] = {0};
    z[variable] = 1;
    return moved(o, knot, z, change);
}

// The arcs

// Drops tiny arcs. Joins two arcs into one of at most `max_arc` if that moves their end by less than `error`.
static void join_arcs(Optimiser *o, double max_arc, double error) {
    int count = 0;
    for (int i = 0; i < o->count; i++) {
        Knot knot = o->knots[i], *last = &o->knots[count - (count > 0)];
        if (knot.length < MIN_ARC * o->size) continue;
        if (count > 0 && last->gear == knot.gear &&
            max_of((last->length + knot.length) / o->size, fabs(last->turn + knot.turn)) < max_arc &&
            fabs(last->turn * knot.length - knot.turn * last->length) / 2 < error * o->size) {
            last->length += knot.length;
            last->turn += knot.turn;
        } else {
            o->knots[count++] = knot;
        }
    }
    o->knots[count] = o->knots[o->count];
    o->knots[0].state = o->problem->start.vehicle;
    o->count = count;
}

// False if there would be too many.
static bool cut_long_arcs(Optimiser *o) {
    Knot *knots = o->spare_knots;
    int count = 0;
    for (int i = 0; i < o->count; i++) {
        Knot knot = o->knots[i];
        int pieces = 1 + (int)min_of(max_of(knot.length / o->size, fabs(knot.turn)) / MAX_ARC, MAX_ARCS);
        if (count + pieces > o->capacity) return false;
        knot.length /= pieces;
        knot.turn /= pieces;
        for (int j = 0; j < pieces; j++) {
            if (j > 0) knot.state = end_of(o, &knot);
            knots[count++] = knot;
        }
    }
    knots[count] = o->knots[o->count];
    o->spare_knots = o->knots;
    o->knots = knots;
    o->count = count;
    return true;
}

static double cost_of_arcs(const Optimiser *o) {
    Gear gear = GEAR_NONE;
    double cost = 0;
    for (const Knot *knot = o->knots; knot < o->knots + o->count; knot++)
        if (knot->length >= MIN_ARC * o->size)
            cost += motion_cost(&o->model, knot->state, arc_of(knot), &gear);
    return cost;
}

// The quadratic program

// For the newest stage.
static void add_constraint(Optimiser *o, QpConstraint constraint) {
    ControlQp *qp = &o->qp;
    if (o->context->out_of_memory) return;
    QpConstraint *all = context_grow(o->context, qp->constraints, qp->constraint_count,
                                     &o->constraint_capacity, sizeof constraint);
    if (!all) return;
    qp->constraints = all;
    all[qp->constraint_count++] = constraint;
    qp->stages[qp->stage_count - 1].constraint_count++;
}

// By finite differences, taken at the origin so that no digits are lost.
static void linearise_motion(const Optimiser *o, const Knot *knot, QpStage *stage) {
    const double h = 1e-6;
    Knot at_origin = *knot;
    at_origin.state.pose.x = at_origin.state.pose.y = 0;
    VehicleState end = end_of(o, &at_origin);
    stage->dynamics[X][X] = stage->dynamics[Y][Y] = 1;
    for (int j = HEADING; j < QP_VARIABLES; j++) {
        Knot nearby = nudged(o, at_origin, j, h);
        double change[QP_STATES];
        subtract(o, end_of(o, &nearby), end, change);
        for (int i = 0; i < QP_STATES; i++) stage->dynamics[i][j] = change[i] / h;
    }
    end.pose.x += knot->state.pose.x;
    end.pose.y += knot->state.pose.y;
    subtract(o, end, knot[1].state, stage->defect);
}

// Starts a knot's stage with the damping and the motion. The last stage must stay at the end's pose.
static QpStage *add_stage(Optimiser *o, const Knot *knot) {
    if (knot == o->knots) o->qp.stage_count = o->qp.constraint_count = 0;
    QpStage *stage = &o->qp.stages[o->qp.stage_count++];
    double per_state = o->damping * (0.1 + knot->length / o->size), per_control = o->damping * 0.2;
    *stage = (QpStage){
        .weight = {0.03 * per_state, 0.03 * per_state, per_state, 0.3 * per_state, per_control, per_control}};
    if (knot < o->knots + o->count) {
        linearise_motion(o, knot, stage);
        return stage;
    }
    double error[QP_STATES];
    subtract(o, knot->state, (VehicleState){.pose = o->end}, error);
    for (int j = X; j <= HEADING; j++) {
        QpConstraint at_end = {.value = error[j], .softness = HARD, .is_equality = true};
        at_end.normal[j] = 1;
        add_constraint(o, at_end);
    }
    return stage;
}

static void add_cost(Optimiser *o, const Knot *knot, QpStage *stage) {
    stage->gradient[LENGTH] = knot->gear < 0 ? 1 + o->model.costs.reverse : 1;

    // The length hardly changes if a path wobbles. A small cost on turn² / length keeps the steering calm.
    const double bending = 0.03;
    double length = knot->length / o->size;
    add_constraint(o, (QpConstraint){{[LENGTH] = -knot->turn / length / 2, [TURN] = 1},
                                     knot->turn,
                                     length / (2 * bending),
                                     .is_equality = true});

    // The cost of cells jumps at their borders, so its slope is taken over a good part of a step.
    if (!o->model.grid) return;
    CostModel cells = o->model;
    cells.costs.clearance = 0;
    for (int j = 0; j < QP_VARIABLES; j++) {
        double h = j == LENGTH ? min_of(o->trust, length) / 2 : o->trust / 2;
        Knot more = nudged(o, *knot, j, h), less = nudged(o, *knot, j, -h);
        stage->gradient[j] +=
            (place_cost(&cells, more.state, arc_of(&more)) - place_cost(&cells, less.state, arc_of(&less))) /
            (2 * h * o->size);
    }
}

// How a gap changes with the stage's variables. A state within the arc moves as a mix of the arc's two ends.
static QpConstraint linearise_gap(const Optimiser *o, const Knot *knot, const QpStage *stage,
                                  const NearContact *contact) {
    double f = contact->fraction;
    double sideways = vec_cross(angle_direction(knot->state.pose.heading + f * knot->turn), contact->normal);
    double by_turning = vec_cross(contact->point, contact->normal) / o->size;
    // Turning the truck alone moves a towed part only as far as it moves the hitch.
    double by_heading =
        contact->part == 0 ? by_turning : -o->vehicle->trailer.hitch_offset / o->size * sideways;
    double by_state[QP_STATES] = {contact->normal.x, contact->normal.y, by_heading, by_turning - by_heading};

    QpConstraint gap = {.value = contact->gap / o->size};
    for (int i = 0; i < QP_STATES; i++) {
        gap.normal[i] += (1 - f) * by_state[i];
        for (int j = 0; j < QP_VARIABLES; j++) gap.normal[j] += f * by_state[i] * stage->dynamics[i][j];
    }
    // More turn also bends the arc away from its chord.
    gap.normal[TURN] -= f * (1 - f) / 2 * knot->gear * knot->length / o->size * sideways;
    return gap;
}

static void add_obstacles(Optimiser *o, const Knot *knot, const QpStage *stage) {
    Costs costs = o->model.costs;
    double wish = costs_wish_for_clearance(costs) ? (costs.clearance - o->vehicle->margin) / o->size : 0;
    double reach = 0.5 * o->trust + 2 * o->margin; // gaps that the step may close
    double travel = o->vehicle->kind->max_travel(o->vehicle, arc_of(knot)) / o->size;
    int samples = (int)clamp(ceil(travel / o->sample_travel), 1, MAX_CONTACT_SAMPLES);
    NearContacts contacts;
    near_contacts_find(o->context, knot->state, arc_of(knot), samples,
                       max_of(reach, wish + reach / 2) * o->size, &contacts);
    for (int i = 0; i < contacts.count; i++) {
        QpConstraint gap = linearise_gap(o, knot, stage, &contacts.items[i]), wished = gap;
        gap.value -= o->margin;
        // A force of 100 uses up half of the margin. Forces grow with the damping.
        gap.softness = o->margin / 200 / max_of(1, o->damping / 6);
        if (gap.value < reach) add_constraint(o, gap);
        if (wish <= 0) continue;
        // This penalty is quadratic. It is as steep as the true one where a fifth of the clearance is
        // missing.
        wished.value -= wish;
        wished.softness = 0.2 * wish * costs.clearance * samples / (costs.clearance_weight * knot->length);
        add_constraint(o, wished);
    }
}

static void add_steering_limits(Optimiser *o, const Knot *knot) {
    double radius = o->vehicle->turning_radius;
    for (int side = -1; side <= 1; side += 2)
        add_constraint(o, (QpConstraint){{[LENGTH] = o->size / radius, [TURN] = -side},
                                         knot->length / radius - side * knot->turn,
                                         .softness = HARD});
}

// Along an arc the hitch angle only rises or only falls, so it is enough to limit it at the knots.
static void add_trailer_limits(Optimiser *o, const Knot *knot) {
    double hitch_angle = vehicle_hitch_angle(o->vehicle, knot->state), sign = copysign(1, hitch_angle);
    double room = vehicle_max_hitch_angle(o->vehicle) - fabs(hitch_angle) - o->margin;
    if (room < 2 * o->trust)
        add_constraint(o,
                       (QpConstraint){{[HEADING] = -sign, [TRAILER_HEADING] = sign}, room, .softness = FIRM});
    if (knot < o->knots + o->count) return;

    // The rest of the goal's tolerance is for a driver who follows the path from rounded poses.
    double allowed = 0.7 * o->problem->tolerance.trailer_heading;
    double error = angle_wrap(knot->state.trailer_heading - o->problem->goal.vehicle.trailer_heading);
    for (int side = -1; side <= 1; side += 2)
        add_constraint(
            o, (QpConstraint){{[TRAILER_HEADING] = -side}, allowed - side * error, .softness = FIRM / 100});
}

// Solves the program, and takes as much of its step as can be trusted. Returns the size of the whole step, or
// NAN if the query is interrupted.
static double take_step(Optimiser *o, double accuracy) {
    if (context_is_interrupted(o->context) ||
        context_must_stop(o->context, control_qp_solve(&o->qp, accuracy)))
        return NAN;
    double size = 0;
    for (int i = 0; i <= o->count; i++) {
        const double *z = o->qp.stages[i].z;
        if (!isfinite(z[X] + z[Y] + z[HEADING] + z[TRAILER_HEADING] + z[LENGTH] + z[TURN])) return NAN;
        size = max_of(size, max_of(0.7 * vec_length((Vec){z[X], z[Y]}),
                                   max_of(fabs(z[HEADING]), fabs(z[TRAILER_HEADING]))));
    }
    for (int i = 0; i <= o->count; i++) {
        Knot *knot = &o->knots[i];
        *knot = moved(o, *knot, o->qp.stages[i].z, size > o->trust ? o->trust / size : 1);
        knot->length = max_of(knot->length, MIN_ARC / 100 * o->size);
        double most = knot->length / o->vehicle->turning_radius;
        knot->turn = clamp(knot->turn, -most, most);
    }
    return size;
}

// One round. Returns what take_step does.
static double improve(Optimiser *o, double accuracy) {
    join_arcs(o, 0.9 * MAX_ARC, 0.04 * o->trust);
    if (!cut_long_arcs(o)) return NAN;
    for (const Knot *knot = o->knots; knot <= o->knots + o->count; knot++) {
        QpStage *stage = add_stage(o, knot);
        if (vehicle_trailer(o->vehicle)) add_trailer_limits(o, knot);
        if (knot == o->knots + o->count) break;
        add_cost(o, knot, stage);
        add_steering_limits(o, knot);
        add_obstacles(o, knot, stage);
    }
    return take_step(o, accuracy);
}

// Finishing

// Makes each arc start where the one before it ends, with the least change. Arcs that are nearly as sharp as
// can be become exactly so.
static void close_gaps(Optimiser *o) {
    join_arcs(o, INFINITY, o->margin / 10);
    double radius = o->vehicle->turning_radius, step = INFINITY;
    for (int repair = 0; repair < MAX_REPAIRS && step > 1e-9; repair++) {
        for (const Knot *knot = o->knots; knot < o->knots + o->count; knot++) {
            add_stage(o, knot);
            double sharpest = knot->length / radius;
            if (fabs(knot->turn) > 0.999 * sharpest) {
                double side = copysign(1, knot->turn);
                add_constraint(o, (QpConstraint){{[LENGTH] = o->size / radius, [TURN] = -side},
                                                 sharpest - side * knot->turn,
                                                 HARD,
                                                 .is_equality = true});
            }
        }
        add_stage(o, &o->knots[o->count])->weight[TRAILER_HEADING] = 1 / FIRM;
        step = take_step(o, 0);
    }
}

// Writes the arcs to `path`, and returns whether that solves the problem.
static bool finish(Optimiser *o, Path *path) {
    close_gaps(o);
    double sharpest = 1 / o->vehicle->turning_radius;
    path->count = 0;
    for (int i = 0; i < o->count; i++) {
        Segment arc = arc_of(&o->knots[i]);
        if (fabs(arc.curvature) > sharpest * (1 - 1e-12)) arc.curvature = copysign(sharpest, arc.curvature);
        path_append(path, arc);
    }
    VehicleState start = o->problem->start.vehicle, end = vehicle_drive(o->vehicle, start, *path);
    double error = vec_distance(pose_position(end.pose), pose_position(o->end)) +
                   fabs(angle_wrap(end.pose.heading - o->end.heading));
    return error < 1e-8 && problem_is_solved_at(o->problem, o->vehicle, end) &&
           validator_path_is_valid(&o->context->validator, start, *path);
}

// False if the query is interrupted, or no valid path came of it.
static bool run(Optimiser *o, Path first, double cost, Caution caution, Path *path) {
    o->trust = caution.trust, o->margin = caution.margin, o->sample_travel = caution.sample_travel;
    o->damping = 2 / o->trust;
    VehicleState state = o->problem->start.vehicle;
    for (o->count = 0; o->count < first.count; o->count++) {
        Segment arc = first.segments[o->count];
        o->knots[o->count] =
            (Knot){state, copysign(1, arc.length), fabs(arc.length), segment_heading_change(arc)};
        state = vehicle_advance(o->vehicle, state, arc);
    }
    o->knots[o->count] = (Knot){.state = state};
    o->end = state.pose;

    // The damping is tuned so that each step is about as long as can be trusted.
    for (int round = 0, idle_rounds = 0; round * o->trust < MAX_TOTAL_STEP && idle_rounds < 2; round++) {
        double step = improve(o, 1e-3), previous = cost;
        if (isnan(step)) return false;
        cost = cost_of_arcs(o);
        idle_rounds = previous - cost < IDLE_SAVING * o->trust * cost ? idle_rounds + 1 : 0;
        o->damping = max_of(0.3, o->damping * clamp(1.2 * step / o->trust, 0.5, 3));
    }
    // Shorter steps make the linear model more exact.
    for (int round = 0, tests = 0; round < MAX_FINISHING_ROUNDS && tests < MAX_TESTS; round++) {
        o->damping *= 4;
        o->trust = min_of(o->trust, 0.1);
        double step = improve(o, 1e-5);
        if (isnan(step)) return false;
        if (step > 0.05) continue;
        if (finish(o, path)) return true;
        tests++;
        o->sample_travel /= 2;
        o->margin /= 2.5;
        o->damping /= 4;
    }
    return false;
}

bool optimise_path(PlannerContext *context, const Problem *problem, Costs costs, Path *path) {
    const Vehicle *vehicle = context->space.vehicle;
    VehicleState start = problem->start.vehicle;
    double length = vehicle_overall_length(vehicle),
           size = clamp(vehicle->turning_radius, length / 2, length);
    double arcs = path->count + path_length(*path) / size / MAX_ARC;
    if (path->count == 0 || arcs > MAX_ARCS) return false;

    Optimiser o = {context,      vehicle,
                   problem,      cost_model_create(costs, &context->validator),
                   .size = size, .capacity = 2 * (int)arcs + 32};
    Path result;
    if (!path_reserve(&result, o.capacity, context->arena)) return false;
    size_t mark = context->arena->used;
    bool is_cheaper = false;
    o.knots = CONTEXT_ALLOC(context, Knot, o.capacity + 1);
    o.spare_knots = CONTEXT_ALLOC(context, Knot, o.capacity + 1);
    o.qp.stages = CONTEXT_ALLOC(context, QpStage, o.capacity + 1);
    if (!context_is_interrupted(context)) {
        double cost = whole_motion_cost(&o.model, start, *path);
        bool is_valid = run(&o, *path, cost, BOLD, &result) || run(&o, *path, cost, CAREFUL, &result);
        is_cheaper = is_valid && whole_motion_cost(&o.model, start, result) < cost - MIN_SAVING * size;
    }
    arena_rewind(context->arena, mark);
    if (is_cheaper) *path = result;
    return is_cheaper;
}
