#include "engine/planner/sampling/prm.h"

#include <stdlib.h>

enum { DRAWS_PER_SAMPLE = 200, WORK_PER_CONNECTION = 64 };

typedef struct RoadmapEdge {
    int from, to;
    float length;
} RoadmapEdge;

// Rejection sampling: draw poses anywhere, and keep those where the vehicle can stand.
static bool sample_nodes(PlannerContext *query, Roadmap *roadmap, KdPoint *points) {
    Vec size = query->validator.checker.map->world->size;
    int samples = roadmap->options.samples;
    for (int draws = 0; roadmap->node_count < samples && draws < DRAWS_PER_SAMPLE * samples; draws++) {
        if (context_poller(query)->stopped) return false;
        double x = random_between(&query->random, 0, size.x), y = random_between(&query->random, 0, size.y);
        Pose pose = {x, y, random_between(&query->random, -PI, PI)};
        if (!validator_state_is_valid(&query->validator, (VehicleState){.pose = pose}, NULL)) continue;
        points[roadmap->node_count] = (KdPoint){pose_position(pose), roadmap->node_count};
        roadmap->nodes[roadmap->node_count++] = pose;
    }
    roadmap->tree = kd_tree_build(points, roadmap->node_count);
    return true;
}

bool roadmap_connect(PlannerContext *query, const Roadmap *roadmap, Pose from, Pose to, Curve *curve) {
    const Vehicle *vehicle = &roadmap->vehicle;
    return !poll_stop(context_poller(query), WORK_PER_CONNECTION) &&
           vehicle->kind->connect(vehicle, from, to, roadmap->options.max_edge_length, curve, 1) &&
           validator_path_is_valid(&query->validator, (VehicleState){.pose = from}, curve_path(curve));
}

// Returns how many edges there are.
static int find_edges(PlannerContext *query, const Roadmap *roadmap, Neighbour *farthest,
                      RoadmapEdge *edges) {
    int count = 0;
    for (int node = 0; node < roadmap->node_count && !poll_stop(context_poller(query), WORK_PER_CONNECTION);
         node++) {
        Neighbour nearest[ROADMAP_MAX_NEIGHBOURS + 1];
        int found =
            kd_tree_nearest(roadmap->tree, pose_position(roadmap->nodes[node]),
                            roadmap->options.max_edge_length, roadmap->options.neighbours + 1, nearest);
        farthest[node] = nearest[found - 1];

        for (int i = 0; i < found; i++) {
            int other = nearest[i].id;
            bool tried = other < node && !neighbour_is_nearer(farthest[other],
                                                              (Neighbour){nearest[i].distance_squared, node});
            int from = other < node ? other : node, to = other + node - from;
            Curve curve;
            if (other == node || tried ||
                !roadmap_connect(query, roadmap, roadmap->nodes[from], roadmap->nodes[to], &curve))
                continue;
            edges[count++] = (RoadmapEdge){from, to, (float)path_length(curve_path(&curve))};
        }
    }
    return count;
}

static bool store_links(Roadmap *roadmap, const RoadmapEdge *edges, int count) {
    roadmap->links = malloc((2 * (size_t)count + 1) * sizeof *roadmap->links);
    if (!roadmap->links) return false;

    // Each start begins at the end of its node's links, and storing them walks it back.
    int *starts = roadmap->link_starts;
    for (int i = 0; i < count; i++) starts[edges[i].from]++, starts[edges[i].to]++;
    for (int node = 1; node <= roadmap->node_count; node++) starts[node] += starts[node - 1];
    for (int i = 0; i < count; i++) {
        roadmap->links[--starts[edges[i].from]] = (RoadmapLink){edges[i].to, edges[i].length};
        roadmap->links[--starts[edges[i].to]] = (RoadmapLink){edges[i].from, edges[i].length};
    }
    return true;
}

static bool build(PlannerContext *query, Roadmap *roadmap) {
    size_t samples = (size_t)roadmap->options.samples;
    roadmap->nodes = calloc(samples + 1, sizeof *roadmap->nodes);
    roadmap->tree.points = calloc(samples + 1, sizeof *roadmap->tree.points);
    roadmap->link_starts = calloc(samples + 1, sizeof *roadmap->link_starts);
    Neighbour *farthest = ARENA_ALLOC(query->arena, Neighbour, samples);
    RoadmapEdge *edges =
        ARENA_ALLOC(query->arena, RoadmapEdge, samples * (size_t)(roadmap->options.neighbours + 1));
    if (!roadmap->nodes || !roadmap->tree.points || !roadmap->link_starts || !farthest || !edges)
        return false;
    if (!sample_nodes(query, roadmap, roadmap->tree.points)) return false;

    int count = find_edges(query, roadmap, farthest, edges);
    return !context_poller(query)->stopped && store_links(roadmap, edges, count);
}

Roadmap *roadmap_create(PlannerContext *query, RoadmapOptions options) {
    Roadmap *roadmap = calloc(1, sizeof *roadmap);
    if (!roadmap) return NULL;
    roadmap->vehicle = *query->validator.vehicle;
    roadmap->options = options;

    size_t mark = query->arena->used;
    bool built = build(query, roadmap);
    arena_rewind(query->arena, mark);
    if (built) return roadmap;
    roadmap_destroy(roadmap);
    return NULL;
}

void roadmap_destroy(Roadmap *roadmap) {
    if (!roadmap) return;
    free(roadmap->nodes);
    free(roadmap->tree.points);
    free(roadmap->link_starts);
    free(roadmap->links);
    free(roadmap);
}

size_t roadmap_bytes(const Roadmap *roadmap) {
    size_t per_node = sizeof(Pose) + sizeof(KdPoint) + sizeof(int);
    return sizeof *roadmap + (size_t)roadmap->options.samples * per_node +
           (size_t)roadmap->link_starts[roadmap->node_count] * sizeof(RoadmapLink);
}

// Equally short curves may differ by the end that they are worked out from, so it is always the lower node.
Curve roadmap_curve(const Roadmap *roadmap, int from, int to) {
    Curve curve = {.count = 0};
    const Pose *nodes = roadmap->nodes;
    roadmap->vehicle.kind->connect(&roadmap->vehicle, nodes[from < to ? from : to],
                                   nodes[from < to ? to : from], INFINITY, &curve, 1);
    if (from > to) path_reverse(curve_path(&curve));
    return curve;
}
