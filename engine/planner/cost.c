// The part of a motion's cost that depends on where it is: the cells under the pose, and the clearance.
#include "engine/planner/cost.h"

CostModel cost_model_create(Costs costs, MotionValidator *validator) {
    const Grid *grid = &validator->checker.map->world->grid;
    return (CostModel){costs, grid->costs || costs_wish_for_clearance(costs), validator->vehicle,
                       grid->costs ? grid : NULL, &validator->checker};
}

// Cells
//
// An arc is cut where it is parallel to an axis. Along each piece, x and y only rise or only fall, so the
// piece crosses each line of the grid at most once. We walk from crossing to crossing. Lengths here are in
// cells.

// Paths often run exactly along a line of the grid. Moving them up and right by this much of a cell keeps
// rounding from choosing the side.
#define BORDER_SHIFT 1e-8

enum { WORK_PER_CELL = 8 };

// How a piece crosses the lines of one axis.
typedef struct Crossings {
    double start;         // the piece's first coordinate
    double ahead, beside; // this axis's part of the first direction of travel, and of its left normal
    int cell, last_cell;  // columns, or rows from the bottom
    double next;          // the distance along the piece to the next line; infinite after the last
} Crossings;

// With u = 2·tan(k·s/2) / k, an arc moves along the axis by (ahead·u + beside·k·u²/2) / (1 + k²·u²/4).
// That gives a quadratic equation for u, whose root is written so that it stays accurate as k nears 0.
static void find_next_crossing(Crossings *axis, double k) {
    axis->next = INFINITY;
    if (axis->cell == axis->last_cell) return;
    bool rises = axis->last_cell > axis->cell;
    double d = axis->cell + rises - axis->start;
    double root = sqrt(max_of(axis->ahead * axis->ahead + k * d * (2 * axis->beside - k * d), 0));
    double u = 2 * fabs(d) / max_of(fabs(axis->ahead) + root, 1e-100);
    axis->next = fabs(k * u) < 1e-8 ? u : 2 * angle_of((Vec){2, k * u}) / k;
}

// A pose outside the grid counts as in the nearest cell.
static Crossings crossings_of(double start, double end, double ahead, double beside, int cells, double k) {
    Crossings axis = {start, ahead, beside, (int)clamp(start, 0, cells - 1), (int)clamp(end, 0, cells - 1),
                      0};
    find_next_crossing(&axis, k);
    return axis;
}

// The piece is driven forwards.
static double piece_cell_cost(const CostModel *model, Pose from, Pose to, Segment piece) {
    const Grid *grid = model->grid;
    Vec ahead = angle_direction(from.heading);
    Crossings x = crossings_of(from.x, to.x, ahead.x, -ahead.y, grid->columns, piece.curvature),
              y = crossings_of(from.y, to.y, ahead.y, ahead.x, grid->rows, piece.curvature);
    double cost = 0;
    for (double done = 0;;) {
        Crossings *axis = x.next < y.next ? &x : &y;
        double reached = clamp(axis->next, done, piece.length);
        cost += (reached - done) * (grid_cost(grid, (Cell){x.cell, grid->rows - 1 - y.cell}) - 1);
        if (reached == piece.length) return cost;
        done = reached;
        axis->cell += axis->last_cell > axis->cell ? 1 : -1;
        find_next_crossing(axis, piece.curvature);
        // The walk ends by itself, so it only counts its work.
        model->checker->poller.work_left -= WORK_PER_CELL;
    }
}

// The integral of (the cell's cost - 1) along the segment.
static double cell_cost(const CostModel *model, Pose from, Segment segment) {
    double size = model->grid->cell_size, left = fabs(segment.length) / size;
    double k = (segment.length < 0 ? -size : size) * segment.curvature;
    Pose pose = {from.x / size + BORDER_SHIFT, from.y / size + BORDER_SHIFT,
                 angle_wrap(from.heading + (segment.length < 0 ? PI : 0))};

    // The turn until the arc is first parallel to an axis.
    double quarters = (k < 0 ? -pose.heading : pose.heading) / (PI / 2);
    double turn = (floor(quarters) + 1 - quarters) * (PI / 2), cost = 0;
    while (left > 0) {
        Segment piece = {fabs(k) * left > turn ? turn / fabs(k) : left, k, 0};
        Pose end = segment_end(pose, piece);
        cost += piece_cell_cost(model, pose, end, piece);
        left -= piece.length;
        pose = end;
        turn = PI / 2;
    }
    return cost * size;
}

// Clearance

// The distance from the vehicle's outline to the nearest obstacle, but at most `within`.
static double clearance_at(const CostModel *model, VehicleState state, double within) {
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = model->vehicle->kind->parts(model->vehicle, state, parts);
    for (int i = 0; i < count && within > 0; i++)
        within = obstacle_distance(model->checker, parts[i].body, parts[i].pose, within).distance;
    return model->checker->poller.stopped ? 0 : max_of(within, 0);
}

// The midpoint rule. A turn in place counts as many metres as it costs.
static double clearance_cost(const CostModel *model, VehicleState from, Segment segment) {
    const Vehicle *vehicle = model->vehicle;
    Costs costs = model->costs;
    double metres = fabs(segment.length) + fabs(segment.turn) * costs.turn;
    double step = max_of(min_of(costs.clearance, body_length(vehicle->body)),
                         model->checker->map->distance_field.spacing) /
                  2;
    int samples = 1 + (int)min_of(metres / step, 1e6);
    double travel = vehicle->kind->max_travel(vehicle, segment) / samples;

    double shortfall = 0, clearance = costs.clearance;
    for (int i = 0; i < samples; i++) {
        if (poll_stop(&model->checker->poller, WORK_PER_CELL)) return costs.clearance_weight * metres;
        VehicleState state = vehicle_advance(vehicle, from, segment_part(segment, (i + 0.5) / samples));
        // The clearance grows no faster than the outline moves, so there is no need to look farther.
        clearance = clearance_at(model, state, min_of(clearance + travel, costs.clearance));
        shortfall += 1 - clearance / costs.clearance;
    }
    return costs.clearance_weight * metres * shortfall / samples;
}

double place_cost(const CostModel *model, VehicleState from, Segment segment) {
    return (model->grid ? cell_cost(model, from.pose, segment) : 0) +
           (costs_wish_for_clearance(model->costs) ? clearance_cost(model, from, segment) : 0);
}

double path_place_cost(const CostModel *model, VehicleState from, Path path) {
    double cost = 0;
    for (int i = 0; i < path.count; i++) {
        if (i > 0) from = vehicle_advance(model->vehicle, from, path.segments[i - 1]);
        cost += place_cost(model, from, path.segments[i]);
    }
    return cost;
}
