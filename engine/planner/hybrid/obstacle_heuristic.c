// Computes the distances by fast marching (Sethian, 1996). That is Dijkstra's algorithm on a grid, except
// that a node's distance comes from two neighbours at once, so that paths are not limited to a few
// directions.
//
// The front spreads from the target only until it has passed the place that is asked about.
#include "engine/planner/hybrid/obstacle_heuristic.h"

enum { QUEUED = 0x80 }; // a flag in a node's cost: it has joined the front
enum { BUCKETS_PER_SPACING = 2, WORK_PER_NODE = 4 };

_Static_assert(NODE_MAX_COST *HEURISTIC_MAX_CELL_COST *BUCKETS_PER_SPACING < FRONT_BUCKETS,
               "one step must not go round the ring");

// Most grids have neither closed links nor cell costs. The functions that take `is_plain` are compiled once
// more for those, without the tests.
#define SPECIALISED static inline __attribute__((always_inline))

// The sorting is not exact, so a node may belong in a bucket that has been passed. It goes in the next one.
static inline void enqueue(ObstacleHeuristic *heuristic, int node, float distance) {
    int64_t index = (int64_t)(distance * BUCKETS_PER_SPACING);
    if (index < heuristic->next_bucket) index = heuristic->next_bucket;
    int *bucket = &heuristic->buckets[(uint64_t)index % FRONT_BUCKETS];
    heuristic->next[node] = *bucket;
    *bucket = node;
    heuristic->grid.costs[node] |= QUEUED;
    heuristic->front_size++;
}

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

SPECIALISED float cost_of(const HeuristicGrid *grid, int node, bool is_plain) {
    float cost = (float)(grid->costs[node] & ~QUEUED);
    return !is_plain && grid->cell_costs ? cost * grid->cell_costs[node] : cost;
}

// The update of fast marching. If the nearer neighbour in x has distance a, and the nearer one in y has b,
// the node's distance d solves (d - a)² + (d - b)² = cost².
SPECIALISED float distance_from_neighbours(const HeuristicGrid *grid, int node, float cost, unsigned closed) {
    const float *at = &grid->distances[node];
    float a = min_float(closed & LINK_WEST ? UNREACHED : at[-1], closed & LINK_EAST ? UNREACHED : at[1]);
    float b = min_float(closed & LINK_SOUTH ? UNREACHED : at[-grid->columns],
                        closed & LINK_NORTH ? UNREACHED : at[grid->columns]);
    float difference = min_float(fabsf(a - b), cost);
    return min_float(a, b) + 0.5F * (difference + sqrtf(2 * cost * cost - difference * difference));
}

// Fixes a node's distance, and adds its new neighbours to the front. Each node is queued only once. Its own
// distance will be greater than this one by 0.7 to 1 times its cost, and 0.9 is close enough for sorting.
SPECIALISED void settle(ObstacleHeuristic *heuristic, int node, bool is_plain) {
    HeuristicGrid *grid = &heuristic->grid;
    unsigned closed = !is_plain && grid->closed_links ? grid->closed_links[node] : 0;
    float distance = min_float(grid->distances[node],
                               distance_from_neighbours(grid, node, cost_of(grid, node, is_plain), closed));
    grid->distances[node] = distance;

    // One bit for each neighbour that is neither blocked nor queued, in the order of the links. QUEUED makes
    // a cost negative as an int8_t.
    const int neighbours[] = {node - 1, node + 1, node - grid->columns, node + grid->columns};
    unsigned to_queue = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) to_queue |= (unsigned)((int8_t)grid->costs[neighbours[i]] > 0) << i;
    for (to_queue &= ~closed; to_queue; to_queue &= to_queue - 1) {
        int neighbour = neighbours[__builtin_ctz(to_queue)];
        if (grid->costs[neighbour] == NODE_NOT_FILLED) {
            heuristic_grid_fill_tile(grid, neighbour);
            if (grid->costs[neighbour] == NODE_BLOCKED) continue;
        }
        enqueue(heuristic, neighbour, distance + 0.9F * cost_of(grid, neighbour, is_plain));
    }
}

static void settle_next_bucket(ObstacleHeuristic *heuristic) {
    int *bucket = &heuristic->buckets[heuristic->next_bucket++ % FRONT_BUCKETS];
    int node = *bucket, settled = 0;
    *bucket = NO_NODE;
    if (heuristic->grid.closed_links || heuristic->grid.cell_costs) {
        for (; node != NO_NODE; node = heuristic->next[node], settled++) settle(heuristic, node, false);
    } else {
        for (; node != NO_NODE; node = heuristic->next[node], settled++) settle(heuristic, node, true);
    }
    heuristic->front_size -= settled;
    poll_stop(heuristic->grid.poller, 1 + (int64_t)settled * WORK_PER_NODE);
}

// The four nodes around the disc's centre, and the cost of the line to each, in spacings. That cost is
// UNREACHED if the node is blocked, or behind a wall.
typedef struct Corners {
    int nodes[4];
    float offsets[4];
} Corners;

static Corners corners_around(ObstacleHeuristic *heuristic, Pose pose) {
    HeuristicGrid *grid = &heuristic->grid;
    Vec centre = pose_position(pose);
    if (heuristic->disc.centre.x != 0 || heuristic->disc.centre.y != 0)
        centre = vec_add(centre, vec_rotate(heuristic->disc.centre, angle_direction(pose.heading)));
    double x = clamp(centre.x / grid->spacing - NODE_SHIFT.x, 0, grid->columns - 3);
    double y = clamp(centre.y / grid->spacing - NODE_SHIFT.y, 0, grid->rows - 3);
    int first = ((int)y + 1) * grid->columns + (int)x + 1;
    Corners corners = {.nodes = {first, first + 1, first + grid->columns, first + grid->columns + 1}};
    for (int i = 0; i < 4; i++) {
        int node = corners.nodes[i];
        heuristic_grid_need(grid, node);
        float dx = (float)(x - (int)x) - (float)(i & 1), dy = (float)(y - (int)y) - (float)(i >> 1);
        float offset = sqrtf(dx * dx + dy * dy) * (grid->cell_costs ? grid->cell_costs[node] : 1);
        bool is_hidden =
            grid->closed_links && grid->closed_links[node] && !heuristic_grid_sees(grid, centre, node);
        corners.offsets[i] = grid->costs[node] == NODE_BLOCKED || is_hidden ? UNREACHED : offset;
    }
    return corners;
}

static bool start_front(ObstacleHeuristic *heuristic, int coarseness, bool closes_links) {
    HeuristicGrid *grid = &heuristic->grid;
    if (!heuristic_grid_create(grid, heuristic->context,
                               (HeuristicGridOptions){heuristic->disc.radius, coarseness, closes_links}))
        return false;
    heuristic->next = CONTEXT_ALLOC(heuristic->context, int, grid->columns * grid->rows);
    if (!heuristic->next) return false;
    for (int bucket = 0; bucket < FRONT_BUCKETS; bucket++) heuristic->buckets[bucket] = NO_NODE;
    heuristic->next_bucket = heuristic->front_size = 0;

    Corners corners = corners_around(heuristic, heuristic->target);
    for (int i = 0; i < 4; i++) {
        if (corners.offsets[i] == UNREACHED) continue;
        grid->distances[corners.nodes[i]] = corners.offsets[i];
        enqueue(heuristic, corners.nodes[i], corners.offsets[i]);
    }
    return !context_is_interrupted(heuristic->context);
}

// The first node of the best way from a pose, and the cost of that way in spacings.
typedef struct Entry {
    int node; // NO_NODE if there is no way
    float distance;
} Entry;

static Entry best_entry(ObstacleHeuristic *heuristic, Pose pose) {
    Corners corners = corners_around(heuristic, pose);
    for (;;) {
        Entry best = {NO_NODE, UNREACHED};
        bool any_is_free = false;
        for (int i = 0; i < 4; i++) {
            float distance = heuristic->grid.distances[corners.nodes[i]] + corners.offsets[i];
            if (distance < best.distance) best = (Entry){corners.nodes[i], distance};
            any_is_free |= corners.offsets[i] != UNREACHED;
        }
        if (best.node != NO_NODE || !any_is_free || heuristic->front_size == 0 ||
            heuristic->grid.poller->stopped)
            return best;
        settle_next_bucket(heuristic);
    }
}

// The way was found for the disc's centre, but a path's length is that of the pose, which may travel less.
static double way_of_pose(const ObstacleHeuristic *heuristic, Pose pose, double way_of_centre) {
    const Vehicle *vehicle = heuristic->context->space.vehicle;
    Vec centre = heuristic->disc.centre;
    double radius = vehicle->turning_radius;
    if (radius > 0) {
        // The centre outruns the pose most on the tightest arc. For a car's box that is little: about 1% for
        // the presets.
        if (!vehicle->body.is_disc && vehicle->outline.count == 0) return way_of_centre;
        return way_of_centre * radius / vec_length((Vec){centre.x, radius + fabs(centre.y)});
    }
    if (centre.x == 0 && centre.y == 0) return way_of_centre;
    // Leave out how far the centre swings when the vehicle turns in place to the target's heading.
    double swing =
        vec_distance(centre, vec_rotate(centre, angle_direction(heuristic->target.heading - pose.heading)));
    return max_of(way_of_centre - swing, 0);
}

double obstacle_heuristic_at(ObstacleHeuristic *heuristic, Pose pose) {
    Entry entry = best_entry(heuristic, pose);
    return entry.node == NO_NODE ? INFINITY
                                 : way_of_pose(heuristic, pose, entry.distance * heuristic->grid.spacing);
}

// Walks downhill from the node to the target.
static bool way_crosses_a_wall(const HeuristicGrid *grid, int node) {
    while (!poll_stop(grid->poller, WORK_PER_NODE)) {
        const int neighbours[] = {node - 1, node + 1, node - grid->columns, node + grid->columns};
        int lowest = node;
        for (int i = 0; i < 4; i++) {
            if (grid->distances[neighbours[i]] < grid->distances[lowest]) lowest = neighbours[i];
        }
        if (lowest == node) break;
        if (!heuristic_grid_link_is_clear(grid, node, lowest)) return true;
        node = lowest;
    }
    return false;
}

// Closed links take time, and may need a finer grid. So the first try is without them.
static bool create_for_disc(ObstacleHeuristic *heuristic, PlannerContext *context, Disc disc, Pose from,
                            Pose target, int coarseness) {
    heuristic->context = context;
    heuristic->target = target;
    heuristic->disc = disc;
    const CollisionMap *map = context->validator.checker.map;
    double safe_coarseness =
        heuristic_grid_safe_spacing(map->world, heuristic->disc.radius) / map->distance_field.spacing;

    if (!start_front(heuristic, coarseness, false)) return false;
    int first = best_entry(heuristic, from).node;
    if (first == NO_NODE || !way_crosses_a_wall(&heuristic->grid, first))
        return !context_is_interrupted(context);

    if (!start_front(heuristic, (int)clamp(safe_coarseness, FINEST_HEURISTIC_GRID, coarseness), true))
        return false;
    // In a huge world even the finest grid may close a real gap. Then "no way" would be no proof.
    if (safe_coarseness < FINEST_HEURISTIC_GRID && best_entry(heuristic, from).node == NO_NODE)
        return start_front(heuristic, coarseness, false);
    return !context_is_interrupted(context);
}

bool obstacle_heuristic_create(ObstacleHeuristic *heuristic, PlannerContext *context, Pose from, Pose target,
                               int coarseness) {
    Disc disc = body_inner_disc(context->validator.footprints[0].body);
    return create_for_disc(heuristic, context, disc, from, target, coarseness);
}

bool disc_is_walled_off(PlannerContext *context, Disc disc, Vec target) {
    size_t mark = context->arena->used;
    ObstacleHeuristic heuristic;
    Pose from = {disc.centre.x, disc.centre.y, 0};
    bool has_no_way = create_for_disc(&heuristic, context, (Disc){.radius = disc.radius}, from,
                                      (Pose){target.x, target.y, 0}, FINEST_HEURISTIC_GRID) &&
                      best_entry(&heuristic, from).node == NO_NODE;
    arena_rewind(context->arena, mark);
    return has_no_way && !context_is_interrupted(context);
}

bool obstacle_heuristic_create_like(ObstacleHeuristic *heuristic, const ObstacleHeuristic *other,
                                    Pose target) {
    heuristic->context = other->context;
    heuristic->target = target;
    heuristic->disc = other->disc;
    return start_front(heuristic, other->grid.coarseness, other->grid.closed_links != NULL);
}
