// Collision tests for one rigid body, at a pose or along a path. A path is tested continuously, not only at
// sampled poses, so no obstacle is too thin to be found.
//
// A test has two phases. First, two quick filters approximate the body by a few discs and look them up in the
// distance field. One may answer "surely free" and the other "surely blocked". If neither is sure, the exact
// test compares the body with the nearby edges. The filters save time, but never change an answer.
#pragma once

#include "engine/geometry/path.h"
#include "engine/world/collision_map.h"

// Touching is allowed: a body collides when it overlaps an obstacle by more than this.
#define COLLISION_OVERLAP 1e-6

// How many tests were decided by each filter, and by the exact test.
typedef struct CollisionCounts {
    int64_t surely_free, surely_blocked, exact;
} CollisionCounts;

// Each planning query has its own checker. Once its poller has stopped, every test answers "blocked" at once,
// so check `poller.stopped` before you trust that answer.
typedef struct CollisionChecker {
    const CollisionMap *map;
    StopPoller poller;
    CollisionCounts counts;
    bool skips_free_filter, skips_blocked_filter; // for benchmarks and tests of the filters
} CollisionChecker;

enum { FOOTPRINT_MAX_DISCS = 6 };

// A body, approximated by discs whose centres lie on its long axis. Each centre has two discs. The outer
// discs together cover the body, and each inner disc lies inside it, as body_depth_at says.
typedef struct Footprint {
    Body body;
    int disc_count;
    float centres[FOOTPRINT_MAX_DISCS];       // metres ahead of the pose
    float blocked_below[FOOTPRINT_MAX_DISCS]; // an inner disc surely collides below this distance, in units
    float outer_radius;
    float farthest_centre; // the largest distance from the pose to a centre
} Footprint;

// A jackknife is a trailer's hitch angle going past its limit.
typedef enum ContactKind { CONTACT_OBSTACLE, CONTACT_JACKKNIFE } ContactKind;

// The first point along a segment at which the motion is not valid.
typedef struct Contact {
    ContactKind kind;
    double fraction;  // of the segment
    const Edge *edge; // what was hit
    int part;         // which of the vehicle's parts
} Contact;

Footprint footprint_of(Body body, const CollisionMap *map);

bool checker_pose_is_free(CollisionChecker *checker, const Footprint *footprint, Pose pose);

// These two assume that the body is free at `start`. The second returns whether there is a contact.
bool checker_path_is_free(CollisionChecker *checker, const Footprint *footprint, Pose start, Path path);
bool checker_first_contact(CollisionChecker *checker, const Footprint *footprint, Pose start, Segment segment,
                           Contact *contact);

// Whether the body, inflated by `margin` on every side, is free at `start` and along the whole segment.
bool checker_keeps_margin(CollisionChecker *checker, const Footprint *footprint, double margin, Pose start,
                          Segment segment);
