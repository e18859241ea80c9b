// Collision tests in two phases. Filters read the clearance under a few discs and may say only "surely
// free" or "surely not"; the exact test settles the rest. So the filters never change an answer.
#pragma once

#include "engine/geometry/path.h"
#include "engine/world/collision_map.h"

// Touching is allowed: a body collides when it overlaps an obstacle by more than this.
#define COLLISION_OVERLAP 1e-6

// How many tests each phase settled.
typedef struct CollisionCounts {
    int64_t surely_free, surely_blocked, exact;
} CollisionCounts;

// One per query. The tests count their work in the poller. Once that has stopped, every test answers
// "blocked" at once: look at `poller.stopped` before you believe it.
typedef struct CollisionChecker {
    const CollisionMap *map;
    StopPoller poller;
    CollisionCounts counts;
    bool skips_free_filter, skips_blocked_filter; // to measure what each is worth
} CollisionChecker;

enum { FOOTPRINT_MAX_DISCS = 6 };

// A body with a row of discs along its axis: the outer ones cover it, the inner ones lie within it.
typedef struct Footprint {
    Body body;
    int disc_count;
    float centres[FOOTPRINT_MAX_DISCS];
    float blocked_below[FOOTPRINT_MAX_DISCS]; // the reading, in steps, at which an inner disc surely hits
    float outer_radius;
    float farthest_centre;
} Footprint;

typedef enum ContactKind { CONTACT_OBSTACLE, CONTACT_JACKKNIFE } ContactKind;

// The first trouble along a segment.
typedef struct Contact {
    ContactKind kind;
    double fraction;  // of the segment
    const Edge *edge; // what was hit
    int part;         // which of the vehicle's parts
} Contact;

Footprint footprint_of(Body body, const CollisionMap *map);

bool checker_pose_is_free(CollisionChecker *checker, const Footprint *footprint, Pose pose);

// These two take it that the body is free at `start`.
bool checker_path_is_free(CollisionChecker *checker, const Footprint *footprint, Pose start, Path path);
bool checker_first_contact(CollisionChecker *checker, const Footprint *footprint, Pose start, Segment segment,
                           Contact *contact);

// Whether the body, grown by `margin` all round, is free at `start` and all along the segment.
bool checker_keeps_margin(CollisionChecker *checker, const Footprint *footprint, double margin, Pose start,
                          Segment segment);
