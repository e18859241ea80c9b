// Computes the distances by fast marching (Sethian, 1996). That is Dijkstra's algorithm on a grid, except
// that a node's distance comes from two neighbours at once, so that paths are not limited to a few
// directions.
//
// The front spreads from the target only until it has passed the place that is asked about.
#include "engine/planner/hybrid/obstacle_heuristic.h"

// A node where the disc does not fit, though it might fit close by, costs more than FREE_COST to cross. That
// keeps the search away from gaps which may exist only at this resolution.
enum { FREE_COST = 1, MAX_COST = 8 };

enum { QUEUED = 0x80 }; // a flag in a node's cost: it has joined the front
enum { BUCKETS_PER_SPACING = 2, WORK_PER_NODE = 4 };

#define UNREACHED 1e30F

static void set_costs(ObstacleHeuristic *heuristic, const DistanceField *field, int coarseness,
                      double radius) {
    // In the field's units. A reading may be one unit too low.
    double needed = radius / field->spacing * DISTANCE_UNITS_PER_SPACING - 1;
    double half_diagonal = 0.7072 * coarseness * DISTANCE_UNITS_PER_SPACING;

    uint8_t cost_of_reading[UINT8_MAX + 1];
    int max_reading = DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING;
    for (int reading = -max_reading; reading <= max_reading; reading++) {
        // Above 1, the disc fits nowhere in the square around the node.
        double shortfall = max_of(needed - reading, 0) / half_diagonal;
        cost_of_reading[(uint8_t)reading] =
            (uint8_t)(shortfall > 1 ? 0 : FREE_COST + shortfall * (MAX_COST - FREE_COST));
    }
    memset(heuristic->costs, 0, (size_t)heuristic->columns * (size_t)heuristic->rows);
    for (int row = 0; row < heuristic->rows - 2 && !poll_stop(heuristic->poller, heuristic->columns); row++) {
        // Our last row and column may lie beyond the field. They use the field's last, which are in the wall
        // too.
        int field_row = row * coarseness < field->rows ? row * coarseness : field->rows - 1;
        uint8_t *costs = &heuristic->costs[(row + 1) * heuristic->columns + 1];
        int last = heuristic->columns - 3;
        for (int column = 0; column < last; column++)
            costs[column] =
                cost_of_reading[(uint8_t)distance_field_units_at(field, column * coarseness, field_row)];
        costs[last] = cost_of_reading[(uint8_t)distance_field_units_at(field, field->columns - 1, field_row)];
    }
}

static inline void enqueue(ObstacleHeuristic *heuristic, int node, float distance) {
    int *bucket = &heuristic->buckets[(unsigned)(int)(distance * BUCKETS_PER_SPACING) % FRONT_BUCKETS];
    heuristic->next[node] = *bucket;
    *bucket = node;
    heuristic->costs[node] |= QUEUED;
    heuristic->front_size++;
}

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

// The update of fast marching. If the nearer neighbour in x has distance a, and the nearer one in y has b,
// the node's distance d solves (d - a)² + (d - b)² = cost².
static inline float distance_from_neighbours(const ObstacleHeuristic *heuristic, int node, float cost) {
    const float *at = &heuristic->distances[node];
    float a = min_float(at[-1], at[1]), b = min_float(at[-heuristic->columns], at[heuristic->columns]);
    float difference = min_float(fabsf(a - b), cost);
    return min_float(a, b) + 0.5F * (difference + sqrtf(2 * cost * cost - difference * difference));
}

// Fixes a node's distance, and adds its new neighbours to the front. Each node is queued only once. Its own
// distance will be greater than this one by 0.7 to 1 times its cost, and 0.9 is close enough for sorting.
static inline void settle(ObstacleHeuristic *heuristic, int node) {
    float cost = (float)(heuristic->costs[node] & ~QUEUED);
    float distance = min_float(heuristic->distances[node], distance_from_neighbours(heuristic, node, cost));
    heuristic->distances[node] = distance;

    // One bit for each neighbour that is neither blocked nor queued. QUEUED makes a cost negative as an
    // int8_t.
    const int neighbours[] = {node - 1, node + 1, node - heuristic->columns, node + heuristic->columns};
    unsigned to_queue = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) to_queue |= (unsigned)((int8_t)heuristic->costs[neighbours[i]] > 0) << i;
    for (; to_queue; to_queue &= to_queue - 1) {
        int neighbour = neighbours[__builtin_ctz(to_queue)];
        enqueue(heuristic, neighbour, distance + 0.9F * (float)heuristic->costs[neighbour]);
    }
}

static void settle_next_bucket(ObstacleHeuristic *heuristic) {
    int node = heuristic->buckets[heuristic->current_bucket], settled = 0;
    heuristic->buckets[heuristic->current_bucket] = NO_NODE;
    heuristic->current_bucket = (heuristic->current_bucket + 1) % FRONT_BUCKETS;
    for (; node != NO_NODE; node = heuristic->next[node]) {
        settled++;
        settle(heuristic, node);
    }
    heuristic->front_size -= settled;
    poll_stop(heuristic->poller, (int64_t)settled * WORK_PER_NODE);
}

// The four nodes around the disc's centre, and its distance from each in spacings.
typedef struct Corners {
    int nodes[4];
    float offsets[4];
} Corners;

static Corners corners_around(const ObstacleHeuristic *heuristic, Pose pose) {
    Vec centre = pose_position(pose);
    if (heuristic->disc_offset != 0)
        centre = vec_add(centre, vec_scale(angle_direction(pose.heading), heuristic->disc_offset));
    double x = clamp(centre.x / heuristic->spacing, 0, heuristic->columns - 3);
    double y = clamp(centre.y / heuristic->spacing, 0, heuristic->rows - 3);
    int node = ((int)y + 1) * heuristic->columns + (int)x + 1;
    Corners corners = {.nodes = {node, node + 1, node + heuristic->columns, node + heuristic->columns + 1}};
    for (int i = 0; i < 4; i++) {
        float dx = (float)(x - (int)x) - (float)(i & 1), dy = (float)(y - (int)y) - (float)(i >> 1);
        corners.offsets[i] = sqrtf(dx * dx + dy * dy);
    }
    return corners;
}

bool obstacle_heuristic_create(ObstacleHeuristic *heuristic, PlannerContext *context, Pose target,
                               int coarseness) {
    const DistanceField *field = &context->validator.checker.map->distance_field;
    *heuristic = (ObstacleHeuristic){
        .poller = context_poller(context),
        .disc_offset = body_centre_offset(context->space.vehicle->body),
        .spacing = coarseness * field->spacing,
        .columns = (field->columns + coarseness - 2) / coarseness + 3,
        .rows = (field->rows + coarseness - 2) / coarseness + 3,
    };
    int count = heuristic->columns * heuristic->rows;
    heuristic->distances = CONTEXT_ALLOC(context, float, count);
    heuristic->costs = CONTEXT_ALLOC(context, uint8_t, count);
    heuristic->next = CONTEXT_ALLOC(context, int, count);
    if (!heuristic->distances || !heuristic->costs || !heuristic->next) return false;

    for (int row = 0, node = 0; row < heuristic->rows && !poll_stop(heuristic->poller, heuristic->columns);
         row++) {
        for (int column = 0; column < heuristic->columns; column++) heuristic->distances[node++] = UNREACHED;
    }
    for (int bucket = 0; bucket < FRONT_BUCKETS; bucket++) heuristic->buckets[bucket] = NO_NODE;
    set_costs(heuristic, field, coarseness, body_inner_radius(context->validator.footprints[0].body));
    if (heuristic->poller->stopped) return false;

    Corners corners = corners_around(heuristic, target);
    for (int i = 0; i < 4; i++) {
        int node = corners.nodes[i];
        if (!heuristic->costs[node]) continue;
        heuristic->distances[node] = corners.offsets[i];
        enqueue(heuristic, node, corners.offsets[i]);
    }
    return true;
}

double obstacle_heuristic_at(ObstacleHeuristic *heuristic, Pose pose) {
    Corners corners = corners_around(heuristic, pose);
    for (;;) {
        float distance = UNREACHED;
        bool any_is_free = false;
        for (int i = 0; i < 4; i++) {
            distance = min_float(distance, heuristic->distances[corners.nodes[i]] + corners.offsets[i]);
            any_is_free |= heuristic->costs[corners.nodes[i]] != 0;
        }
        if (distance < UNREACHED) return distance * heuristic->spacing;
        if (!any_is_free || heuristic->front_size == 0 || heuristic->poller->stopped) return INFINITY;
        settle_next_bucket(heuristic);
    }
}
