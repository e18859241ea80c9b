// Hybrid A*'s duplicate grid: which bins of position, heading and fold already hold an expanded state.
//
// It has levels, each with bins half the size of the one before. A state belongs to the coarsest level at
// which its bin is empty. A search that prefers coarse levels thus works finely only where it has to.
#pragma once

#include <stdint.h>

#include "engine/robot/vehicle.h"
#include "engine/support/arena.h"

// A state's bin at the finest level. Shifting it right gives the coarser ones.
typedef struct Bin {
    uint32_t x, y, heading, fold;
} Bin;

typedef struct LatticeSlot {
    uint32_t tag; // part of the hash, or 0 in an empty slot
    int entry;
} LatticeSlot;

typedef struct LatticeEntry {
    Bin bin;
    int level, node;
    float cost;
} LatticeEntry;

typedef struct Lattice {
    const Vehicle *vehicle;
    double bins_per_metre, bins_per_radian; // at the finest level
    uint32_t headings;
    int finest;
    LatticeSlot *slots;
    LatticeEntry *entries;
    int count, capacity;
    int coarse_count; // bins held at the coarsest level: a measure of the room that the search has found
    Arena *arena;
} Lattice;

Lattice lattice_empty(const Vehicle *vehicle, double bin_size, double bin_angle, int refinements,
                      Arena *arena);

Bin lattice_bin(const Lattice *lattice, VehicleState state);

// The coarsest level with room for a state in this bin; `finest` + 1 if none has. A holder that cost more
// than `outdone` gives way.
int lattice_free_level(const Lattice *lattice, Bin bin, float outdone);

// The node that holds this bin at the coarsest level, or -1.
int lattice_holder(const Lattice *lattice, Bin bin);

// False when the arena is full.
bool lattice_claim(Lattice *lattice, LatticeEntry holder);
