// Collision tests for an arm. A motion is proved free as a whole, so no obstacle is too thin to be found.
//
// The proof. Let the time t run from 0 to 1, and let x(t) be the vector from a point of an obstacle to a
// point on a link's axis. They collide if |x| < r, half the width plus any margin. If both ends of the motion
// are free but the link collides between them, then |x| has a minimum below r at some time t*. There x is at
// right angles to its velocity. So with a speed of at most V and an acceleration of at most A, Taylor's
// theorem gives
//
//     |x(t)|² < r² + (V² + r·A)·(t − t*)²
//
// Now measure the link's distance d from the obstacles at any time t. No such t* can lie within
//
//     cover = √((d² − r²) / (V² + r·A))
//
// of t. The motion is free once these intervals cover it. The same holds for two links, with the whole width
// for r, and V and A as one link sees the other. Close to an obstacle the cover is much longer than the usual
// (d − r) / V, so a motion that grazes takes few steps.
#pragma once

#include "engine/robot/arm.h"
#include "engine/world/edge_tree.h"
#include "engine/world/obstacle_distance.h"

// The tree's nodes and edges once more for the filter, in single precision and relative to the arm's base.
typedef struct FilterNode {
    float x, y, radius;
    int first_link; // the links before it cannot reach any of its edges
    int after, first_edge, edge_count;
} FilterNode;

typedef struct FilterEdge {
    float x, y, along_x, along_y, inverse_length_squared;
} FilterEdge;

// The obstacles that one arm can reach. It never changes, and its memory is in an arena.
typedef struct ArmChecker {
    const Arm *arm;
    const World *world;
    EdgeTree tree;
    bool base_is_blocked; // otherwise a link cannot get into an obstacle without crossing an edge

    const FilterNode *filter_nodes;
    const FilterEdge *filter_edges;
    int first_link_at_wall; // the links before it cannot reach the wall
    double longest_edge;
} ArmChecker;

// An arm needs only the edges of a collision map, so its distance field may be as coarse as this.
static inline double arm_map_spacing(const World *world) {
    return max_of(world->size.x, world->size.y);
}

// It sees the obstacles up to `beyond_reach` farther than the arm can touch. NULL if the arena is full or the
// poller stops.
const ArmChecker *arm_checker_create(const Arm *arm, const CollisionMap *map, double beyond_reach,
                                     Arena *arena, StopPoller *poller);

enum { NO_LINK = -1 };

// Where the arm comes nearest to an obstacle or to itself.
typedef struct ArmClearance {
    double distance; // negative if they overlap
    int link;
    int other_link;    // NO_LINK if it is an obstacle
    Obstacle obstacle; // otherwise undefined
} ArmClearance;

// Looks no farther than `within`. If nothing is that near, the distance is `within` and the link is NO_LINK.
ArmClearance arm_clearance(const ArmChecker *checker, const double *angles, double within,
                           StopPoller *poller);

// The same for the obstacles and the wall alone, which are what a margin applies to.
ArmClearance arm_obstacle_clearance(const ArmChecker *checker, const double *angles, double within,
                                    StopPoller *poller);

// What a link overlaps, such as "polygon 2" or "link 0". `name` has OBSTACLE_NAME_BYTES.
void arm_contact_name(const ArmChecker *checker, ArmClearance contact, char *name);

// The quick filter decides nearly every motion. It is uncertain only if the arm all but touches something. It
// assumes that the arm is free at `from`, and after a stop it says "blocked".
typedef enum ArmFilterResult { ARM_SURELY_FREE, ARM_SURELY_BLOCKED, ARM_UNCERTAIN } ArmFilterResult;

KERNEL_DECLARE(ArmFilterResult, arm_filter, const ArmChecker *checker, const double *from, const double *to,
               StopPoller *poller);

// The next two count an overlap of more than `overlap` metres as a collision. They assume that the arm is
// free at `from`, and miss no overlap of twice that depth. After a stop they say "blocked".

// Whether the arm collides. If so, it is free up to the fraction `*free_until`, and collides at
// `*blocked_at`.
bool arm_first_contact(const ArmChecker *checker, const double *from, const double *to, double overlap,
                       StopPoller *poller, double *free_until, double *blocked_at);

// Asks the filter first, and counts in `tests` which test decided.
bool arm_motion_is_free(const ArmChecker *checker, const double *from, const double *to, double overlap,
                        CollisionChecker *tests);
