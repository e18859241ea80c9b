// Prepares the obstacles, and makes the exact tests: in double precision, one configuration at a time.
#include "engine/robot/arm_checker.h"

#include <stdio.h>

#include "engine/robot/motion_validator.h"

enum { WORK_PER_DISTANCE = 6 };

static double distance_to_wall(const World *world, Vec point) {
    return min_of(min_of(point.x, world->size.x - point.x), min_of(point.y, world->size.y - point.y));
}

// The first link that can touch something at this distance from the base, or the number of links.
static int first_link_to_reach(const Arm *arm, double distance) {
    int link = 0;
    for (double reach = arm_padded_radius(arm); link < arm->link_count; link++) {
        reach += arm->links[link];
        if (reach >= distance) break;
    }
    return link;
}

static double distance_to_leaf(const EdgeTree *tree, const EdgeTreeNode *leaf, Vec point) {
    double least = INFINITY;
    for (int i = leaf->first_edge; i < leaf->first_edge + leaf->edge_count; i++)
        least = min_of(least, distance_to_line_segment(point, tree->edges[i].from, tree->edges[i].to));
    return least;
}

static bool prepare_filter(ArmChecker *checker, Arena *arena, StopPoller *poller) {
    const Arm *arm = checker->arm;
    const EdgeTree *tree = &checker->tree;
    FilterNode *nodes = ARENA_ALLOC(arena, FilterNode, tree->node_count + 1);
    FilterEdge *edges = ARENA_ALLOC(arena, FilterEdge, tree->edge_count + 1);
    if (!nodes || !edges) return false;
    // Backwards, so that a node's two children are done before it.
    for (int i = tree->node_count - 1; i >= 0 && !poll_stop(poller, WORK_PER_DISTANCE); i--) {
        EdgeTreeNode node = tree->nodes[i];
        int first_link;
        if (node.edge_count) {
            first_link = first_link_to_reach(arm, distance_to_leaf(tree, &node, arm->base));
        } else {
            int left = nodes[i + 1].first_link, right = nodes[nodes[i + 1].after].first_link;
            first_link = left < right ? left : right;
        }
        Vec centre = vec_sub(node.centre, arm->base);
        nodes[i] = (FilterNode){(float)centre.x, (float)centre.y, (float)node.radius, first_link,
                                node.after,      node.first_edge, node.edge_count};
    }
    for (int i = 0; i < tree->edge_count && !poll_stop(poller, WORK_PER_DISTANCE); i++) {
        Edge edge = tree->edges[i];
        Vec from = vec_sub(edge.from, arm->base), along = vec_sub(edge.to, edge.from);
        edges[i] = (FilterEdge){(float)from.x, (float)from.y, (float)along.x, (float)along.y,
                                (float)(1 / (vec_dot(along, along) + 1e-24))};
        checker->longest_edge = max_of(checker->longest_edge, vec_length(along));
    }
    checker->filter_nodes = nodes;
    checker->filter_edges = edges;
    checker->first_link_at_wall = first_link_to_reach(arm, distance_to_wall(checker->world, arm->base));
    return !poller->stopped;
}

const ArmChecker *arm_checker_create(const Arm *arm, const CollisionMap *map, double beyond_reach,
                                     Arena *arena, StopPoller *poller) {
    ArmChecker *checker = ARENA_ALLOC(arena, ArmChecker, 1);
    if (!checker) return NULL;
    *checker = (ArmChecker){arm, map->world, .base_is_blocked = world_is_blocked_at(map->world, arm->base)};
    double radius = arm_reach(arm) + arm_padded_radius(arm) + beyond_reach;
    bool is_built = edge_tree_build(&checker->tree, &map->edges, arm->base, radius, arena, poller) &&
                    prepare_filter(checker, arena, poller);
    return is_built ? checker : NULL;
}

// Where the segment from c to d is nearest to the one from a to b, as a fraction. Start where the two lines
// cross, and project onto each segment in turn (Ericson, "Real-Time Collision Detection", 5.1.9).
static double nearest_fraction_to_segment(Vec a, Vec b, Vec c, Vec d) {
    Vec along = vec_sub(b, a);
    double across = vec_cross(along, vec_sub(c, d));
    double crossing = across == 0 ? 0 : clamp(vec_cross(along, vec_sub(c, a)) / across, 0, 1);
    Vec on_first = vec_interpolate(a, b, nearest_fraction(vec_interpolate(c, d, crossing), a, b));
    return nearest_fraction(on_first, c, d);
}

static double distance_between_segments(Vec a, Vec b, Vec c, Vec d) {
    return distance_to_line_segment(vec_interpolate(c, d, nearest_fraction_to_segment(a, b, c, d)), a, b);
}

// The distance from a link's axis to the obstacles, but at most `within`. `*nearest` is NULL for the wall.
static double distance_to_obstacles(const ArmChecker *checker, Vec a, Vec b, double within,
                                    const Edge **nearest, StopPoller *poller) {
    const EdgeTree *tree = &checker->tree;
    double least = min_of(distance_to_wall(checker->world, a), distance_to_wall(checker->world, b));
    least = min_of(least, within);
    *nearest = NULL;
    for (int i = 0; i < tree->node_count && least > 0;) {
        const EdgeTreeNode *node = &tree->nodes[i];
        if (poll_stop(poller, (int64_t)WORK_PER_DISTANCE * (1 + node->edge_count))) break;
        if (distance_to_line_segment(node->centre, a, b) - node->radius >= least) {
            i = node->after;
            continue;
        }
        for (int k = 0; k < node->edge_count; k++) {
            const Edge *edge = &tree->edges[node->first_edge + k];
            double distance = distance_between_segments(a, b, edge->from, edge->to);
            if (distance >= least) continue;
            least = distance;
            *nearest = edge;
        }
        i++;
    }
    return least;
}

static ArmClearance clearance_of(const ArmChecker *checker, const double *angles, double within,
                                 bool counts_links, StopPoller *poller) {
    const Arm *arm = checker->arm;
    double radius = arm->width / 2;
    if (checker->base_is_blocked)
        return (ArmClearance){-radius, 0, NO_LINK, obstacle_at(checker->world, arm->base)};

    Vec joints[ARM_MAX_LINKS + 1];
    arm_joint_positions(arm, angles, joints);
    ArmClearance least = {within, NO_LINK, .other_link = NO_LINK};
    for (int i = 0; i < arm->link_count; i++) {
        Vec a = joints[i], b = joints[i + 1];
        const Edge *edge;
        double limit = least.distance + radius;
        double distance = distance_to_obstacles(checker, a, b, limit, &edge, poller);
        if (distance < limit) {
            least = (ArmClearance){distance - radius, i, NO_LINK, {.id = OBSTACLE_WALL}};
            if (edge)
                least.obstacle = obstacle_of_edge(checker->world, edge,
                                                  nearest_fraction_to_segment(a, b, edge->from, edge->to));
        }
        for (int j = 0; counts_links && j < i - 1; j++) {
            distance = distance_between_segments(a, b, joints[j], joints[j + 1]) - arm->width;
            if (distance < least.distance) least = (ArmClearance){distance, i, .other_link = j};
        }
        poll_stop(poller, (int64_t)WORK_PER_DISTANCE * (i + 2));
    }
    return least;
}

ArmClearance arm_clearance(const ArmChecker *checker, const double *angles, double within,
                           StopPoller *poller) {
    return clearance_of(checker, angles, within, true, poller);
}

ArmClearance arm_obstacle_clearance(const ArmChecker *checker, const double *angles, double within,
                                    StopPoller *poller) {
    return clearance_of(checker, angles, within, false, poller);
}

void arm_contact_name(const ArmChecker *checker, ArmClearance contact, char *name) {
    if (contact.other_link == NO_LINK) {
        obstacle_name(contact.obstacle, obstacle_is_unknown(checker->world, contact.obstacle), name);
    } else {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "link %d", contact.other_link);
    }
}

// V² + r·A of the proof, for each link against the obstacles and against each link before it.
typedef struct Rates {
    double obstacles[ARM_MAX_LINKS], links[ARM_MAX_LINKS][ARM_MAX_LINKS];
} Rates;

// A link of length L that turns at the rate ω adds L·|ω| to the speed of all that follows it, and L·ω² to the
// acceleration. `rates[i]` is set for the links from `first` on, as the link before `first` sees them.
static void bound_rates(const Arm *arm, const double *from, const double *to, int first, double r,
                        double *rates) {
    double omega = 0, speed = 0, acceleration = 0;
    for (int i = first; i < arm->link_count; i++) {
        omega += arm_joint_turn(arm, i, from[i], to[i]);
        speed += arm->links[i] * fabs(omega);
        acceleration += arm->links[i] * omega * omega;
        rates[i] = speed * speed + r * acceleration + 1e-30;
    }
}

// The cover of one configuration, but at most 1. Negative if it collides.
static double cover_at(const ArmChecker *checker, const double *angles, const Rates *rates, double overlap,
                       StopPoller *poller) {
    const Arm *arm = checker->arm;
    Vec joints[ARM_MAX_LINKS + 1];
    arm_joint_positions(arm, angles, joints);
    // Proving a little less than is tested gives every step a least length.
    double r = arm_padded_radius(arm) - 2 * overlap, r_links = arm->width - 2 * overlap, squared = 1;
    for (int i = arm->link_count - 1; i >= 0; i--) {
        const Edge *edge;
        double within = sqrt(r * r + squared * rates->obstacles[i]) + 2 * overlap;
        double d = distance_to_obstacles(checker, joints[i], joints[i + 1], within, &edge, poller);
        if (d < r + overlap) return -1;
        squared = min_of(squared, (d * d - r * r) / rates->obstacles[i]);
        for (int j = 0; j < i - 1; j++) {
            d = distance_between_segments(joints[i], joints[i + 1], joints[j], joints[j + 1]);
            if (d < r_links + overlap) return -1;
            squared = min_of(squared, (d * d - r_links * r_links) / rates->links[j][i]);
        }
        if (poll_stop(poller, (int64_t)WORK_PER_DISTANCE * (i + 2))) return -1;
    }
    return sqrt(squared);
}

bool arm_first_contact(const ArmChecker *checker, const double *from, const double *to, double overlap,
                       StopPoller *poller, double *free_until, double *blocked_at) {
    const Arm *arm = checker->arm;
    Rates rates;
    bound_rates(arm, from, to, 0, arm_padded_radius(arm), rates.obstacles);
    for (int j = 0; j < arm->link_count - 2; j++)
        bound_rates(arm, from, to, j + 1, arm->width, rates.links[j]);

    *free_until = *blocked_at = 0;
    while (*free_until < 1) {
        double angles[ARM_MAX_LINKS];
        arm_interpolate(arm, from, to, *blocked_at, angles);
        double cover = cover_at(checker, angles, &rates, overlap, poller);
        if (cover < 0) return true;
        *free_until = *blocked_at;
        *blocked_at = min_of(*free_until + cover, 1);
    }
    return false;
}

bool arm_motion_is_free(const ArmChecker *checker, const double *from, const double *to, double overlap,
                        CollisionChecker *tests) {
    ArmFilterResult result = KERNEL(arm_filter)(checker, from, to, &tests->poller);
    tests->counts.surely_free += result == ARM_SURELY_FREE;
    tests->counts.surely_blocked += result == ARM_SURELY_BLOCKED;
    if (result != ARM_UNCERTAIN) return result == ARM_SURELY_FREE;
    double free_until, blocked_at;
    tests->counts.exact++;
    return !arm_first_contact(checker, from, to, overlap, &tests->poller, &free_until, &blocked_at);
}
