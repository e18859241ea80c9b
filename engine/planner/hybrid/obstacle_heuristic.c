#include "engine/planner/hybrid/obstacle_heuristic.h"

#include <string.h>

// A node whose own spot is too tight for the disc, though somewhere near it may not be, costs more to
// cross. That keeps the heuristic from trusting gaps that are only there at this resolution.
enum { OPEN_TOLL = 1, MAX_TOLL = 8, QUEUED = 0x80, BUCKETS_PER_SPACING = 2, NO_NODE = -1 };

enum { WORK_PER_NODE = 4 };

#define UNREACHED 1e30F

static void set_tolls(Flood *flood, double radius) {
    const DistanceField *clearance = flood->clearance;
    double needed =
        radius / clearance->spacing * DISTANCE_UNITS_PER_SPACING - 1; // a reading may be one step short
    double half_diagonal = 0.7072 * flood->skip * DISTANCE_UNITS_PER_SPACING;

    uint8_t toll_at[UINT8_MAX + 1];
    for (int steps = -DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING;
         steps <= DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING; steps++) {
        double lack = max_of(needed - steps, 0) / half_diagonal;
        toll_at[(uint8_t)steps] = (uint8_t)(lack > 1 ? 0 : OPEN_TOLL + lack * (MAX_TOLL - OPEN_TOLL));
    }
    memset(flood->tolls, 0, (size_t)flood->columns * (size_t)flood->rows);
    for (int row = 0; row < flood->rows - 2 && !poll_stop(flood->poller, flood->columns); row++) {
        // The last row and column may lie past the lattice's, which are in the wall and so no tighter.
        int from_row = row * flood->skip < clearance->rows ? row * flood->skip : clearance->rows - 1;
        uint8_t *tolls = &flood->tolls[(row + 1) * flood->columns + 1];
        int last = flood->columns - 3;
        for (int column = 0; column < last; column++)
            tolls[column] =
                toll_at[(uint8_t)distance_field_units_at(clearance, column * flood->skip, from_row)];
        tolls[last] = toll_at[(uint8_t)distance_field_units_at(clearance, clearance->columns - 1, from_row)];
    }
}

static inline void enqueue(Flood *flood, int node, float distance) {
    int *bucket = &flood->buckets[(unsigned)(int)(distance * BUCKETS_PER_SPACING) % FLOOD_BUCKETS];
    flood->next[node] = *bucket;
    *bucket = node;
    flood->tolls[node] |= QUEUED;
    flood->waiting++;
}

static inline float least(float a, float b) {
    return a < b ? a : b;
}

// A front that passed the neighbours at times a and b arrives at the t with (t - a)² + (t - b)² = toll².
static inline float arrival(const Flood *flood, int node, float toll) {
    const float *at = &flood->distances[node];
    float a = least(at[-1], at[1]), b = least(at[-flood->columns], at[flood->columns]);
    float apart = least(fabsf(a - b), toll);
    return least(a, b) + 0.5F * (apart + sqrtf(2 * toll * toll - apart * apart));
}

// A node joins the front once, when its first neighbour is settled. It is due between 0.7 and 1 tolls
// later, which is near enough to sort by.
static inline void settle(Flood *flood, int node) {
    float distance =
        least(flood->distances[node], arrival(flood, node, (float)(flood->tolls[node] & ~QUEUED)));
    flood->distances[node] = distance;

    const int neighbours[] = {node - 1, node + 1, node - flood->columns, node + flood->columns};
    unsigned fresh = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) fresh |= (unsigned)((int8_t)flood->tolls[neighbours[i]] > 0) << i;
    for (; fresh; fresh &= fresh - 1) {
        int neighbour = neighbours[__builtin_ctz(fresh)];
        enqueue(flood, neighbour, distance + 0.9F * (float)flood->tolls[neighbour]);
    }
}

static void settle_next_bucket(Flood *flood) {
    int node = flood->buckets[flood->current], settled = 0;
    flood->buckets[flood->current] = NO_NODE;
    flood->current = (flood->current + 1) % FLOOD_BUCKETS;
    for (; node != NO_NODE; node = flood->next[node]) {
        settled++;
        settle(flood, node);
    }
    flood->waiting -= settled;
    poll_stop(flood->poller, (int64_t)settled * WORK_PER_NODE);
}

// The four nodes around a point, and its distance from each in spacings.
typedef struct Corners {
    int nodes[4];
    float offsets[4];
} Corners;

static Corners corners_around(const Flood *flood, Vec point) {
    double x = clamp(point.x / flood->spacing, 0, flood->columns - 3),
           y = clamp(point.y / flood->spacing, 0, flood->rows - 3);
    int node = ((int)y + 1) * flood->columns + (int)x + 1;
    Corners corners = {.nodes = {node, node + 1, node + flood->columns, node + flood->columns + 1}};
    for (int i = 0; i < 4; i++) {
        float across = (float)(x - (int)x) - (float)(i & 1), up = (float)(y - (int)y) - (float)(i >> 1);
        corners.offsets[i] = sqrtf(across * across + up * up);
    }
    return corners;
}

bool flood_start(Flood *flood, PlannerContext *query, int skip, Vec source, double radius) {
    const DistanceField *clearance = &query->validator.checker.map->distance_field;
    Arena *arena = query->arena;
    *flood = (Flood){clearance, context_poller(query), skip, skip * clearance->spacing, .waiting = 0};
    flood->columns = (clearance->columns + skip - 2) / skip + 3;
    flood->rows = (clearance->rows + skip - 2) / skip + 3;
    int count = flood->columns * flood->rows;
    flood->distances = ARENA_ALLOC(arena, float, count);
    flood->tolls = ARENA_ALLOC(arena, uint8_t, count);
    flood->next = ARENA_ALLOC(arena, int, count);
    if (!flood->distances || !flood->tolls || !flood->next) return false;

    for (int row = 0, node = 0; row < flood->rows && !poll_stop(flood->poller, flood->columns); row++) {
        for (int column = 0; column < flood->columns; column++) flood->distances[node++] = UNREACHED;
    }
    for (int bucket = 0; bucket < FLOOD_BUCKETS; bucket++) flood->buckets[bucket] = NO_NODE;
    set_tolls(flood, radius);
    if (flood->poller->stopped) return false;

    Corners corners = corners_around(flood, source);
    for (int i = 0; i < 4; i++) {
        int node = corners.nodes[i];
        if (!flood->tolls[node]) continue;
        flood->distances[node] = corners.offsets[i];
        enqueue(flood, node, corners.offsets[i]);
    }
    return true;
}

double flood_distance(Flood *flood, Vec point) {
    Corners corners = corners_around(flood, point);
    for (;;) {
        float distance = UNREACHED;
        bool open = false;
        for (int i = 0; i < 4; i++) {
            distance = least(distance, flood->distances[corners.nodes[i]] + corners.offsets[i]);
            open |= flood->tolls[corners.nodes[i]] != 0;
        }
        if (distance < UNREACHED) return distance * flood->spacing;
        if (!open || flood->waiting == 0 || flood->poller->stopped) return INFINITY;
        settle_next_bucket(flood);
    }
}
