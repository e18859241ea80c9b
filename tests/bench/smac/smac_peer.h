// Nav2's Smac planner, the Hybrid A* that most ROS robots use. It is optional, so it is built as a library of
// its own and loaded at run time.
#pragma once

#include "tests/bench/peer.h"

// The rest of Smac's settings are the defaults of its plugin.
typedef struct SmacSettings {
    double resolution;          // of the costmap, in metres
    double cost_scaling_factor; // of the inflation layer
    double analytic_expansion_max_length, analytic_expansion_max_cost;
    double reverse_penalty, non_straight_penalty, retrospective_penalty;
    bool allow_primitive_interpolation;
} SmacSettings;

// The time is of the search alone: it leaves out the costmap, the table of distances and the smoother.
typedef struct SmacAnswer {
    bool solved;
    double ms;
    const Pose *poses; // valid until the next plan
    int pose_count;
} SmacAnswer;

typedef struct Smac Smac;

typedef struct SmacPeer {
    Smac *(*create)(double turning_radius, SmacSettings settings);
    SmacAnswer (*plan)(Smac *smac, const PeerScene *scene, Pose start, Pose goal, double cpu_seconds);
    void (*destroy)(Smac *smac);
} SmacPeer;
