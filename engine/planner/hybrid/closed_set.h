// Hybrid A*'s closed set: which bins of position, heading and hitch angle hold an expanded state. Only a few
// of all bins ever do, so it is a hash table.
#pragma once

#include "engine/planner/context.h"

// A state's bin at the finest level. Shifting each number right by one bit gives the next coarser level.
typedef struct Bin {
    uint32_t x, y, heading, hitch_angle;
} Bin;

// An expanded state.
typedef struct ClosedEntry {
    Bin bin;
    int level;
    int node;
    float g;
} ClosedEntry;

typedef struct ClosedSlot {
    uint32_t hash; // never 0, except in an empty slot
    int entry;
} ClosedSlot;

typedef struct ClosedSet {
    PlannerContext *context; // remembers it if memory runs out
    int finest_level;
    double bins_per_metre, bins_per_radian; // at the finest level
    uint32_t heading_bins;
    ClosedSlot *slots;
    ClosedEntry *entries;
    int count, capacity;
    int coarse_count; // entries at level 0: a measure of how much room the search has found
} ClosedSet;

// The plain closed set of the textbook.

ClosedSet closed_set_empty(PlannerContext *context, double bin_size, double bin_angle);
bool closed_set_contains(const ClosedSet *set, VehicleState state);
void closed_set_add(ClosedSet *set, VehicleState state);

// The fast planner's closed set has levels. Level 0 has the bins that were asked for, and each further level
// halves them. A state is entered at the coarsest level where its bin is still open.

ClosedSet closed_set_with_levels(PlannerContext *context, double bin_size, double bin_angle,
                                 int finest_level);

Bin closed_set_bin(const ClosedSet *set, VehicleState state);

// The coarsest level at which this bin is open, or finest_level + 1 if there is none. A bin counts as open
// again if the g of its entry is above `reopen_above`.
int closed_set_open_level(const ClosedSet *set, Bin bin, float reopen_above);

// Replaces any entry for the same bin and level.
void closed_set_insert(ClosedSet *set, ClosedEntry entry);

// The node that closed this bin at level 0, or NO_NODE.
int closed_set_node_in(const ClosedSet *set, Bin bin);
