#include "engine/planner/hybrid/closed_set.h"

#include <string.h>

enum { FIRST_CAPACITY = 256, SLOTS_PER_ENTRY = 2 };

Lattice lattice_empty(const Vehicle *vehicle, double bin_size, double bin_angle, int refinements,
                      Arena *arena) {
    uint32_t splits = 1U << refinements, headings = (uint32_t)max_of(2 * PI / bin_angle + 0.5, 1) * splits;
    return (Lattice){vehicle, splits / bin_size, headings / (2 * PI), headings, refinements, .arena = arena};
}

// Half a coarse bin is added so that the axes, along which so much is parked, run through the middle of bins.
static uint32_t angle_bin(const Lattice *lattice, double angle) {
    uint32_t bin = (uint32_t)((angle + 2 * PI) * lattice->bins_per_radian + (1U << lattice->finest) * 0.499);
    return bin >= lattice->headings ? bin - lattice->headings : bin;
}

Bin lattice_bin(const Lattice *lattice, VehicleState state) {
    const VehicleKind *kind = lattice->vehicle->kind;
    return (Bin){(uint32_t)(int64_t)(state.pose.x * lattice->bins_per_metre),
                 (uint32_t)(int64_t)(state.pose.y * lattice->bins_per_metre),
                 kind->ignores_heading ? 0 : angle_bin(lattice, state.pose.heading),
                 kind->tows ? angle_bin(lattice, vehicle_hitch_angle(lattice->vehicle, state)) : 0};
}

static uint32_t hash_of(const Lattice *lattice, Bin bin, int level) {
    int shift = lattice->finest - level;
    uint64_t sum = (bin.x >> shift) * 0x9e3779b97f4a7c15U + (bin.y >> shift) * 0xc2b2ae3d27d4eb4fU +
                   (bin.heading >> shift) * 0x165667b19e3779f9U + (bin.fold >> shift) * 0xd6e8feb86659fd93U +
                   (uint64_t)level * 0xff51afd7ed558ccdU;
    return (uint32_t)(sum >> 32) | 0x80000000U;
}

// The coarsest level at which two bins are not the same one.
static int level_apart(const Lattice *lattice, Bin a, Bin b) {
    uint32_t differing = (a.x ^ b.x) | (a.y ^ b.y) | (a.heading ^ b.heading) | (a.fold ^ b.fold);
    return differing ? lattice->finest - (31 - __builtin_clz(differing)) : lattice->finest + 1;
}

static uint32_t slot_mask(const Lattice *lattice) {
    return (uint32_t)lattice->capacity * SLOTS_PER_ENTRY - 1;
}

static LatticeEntry *find(const Lattice *lattice, Bin bin, int level) {
    if (lattice->count == 0) return NULL;
    uint32_t tag = hash_of(lattice, bin, level), mask = slot_mask(lattice);
    for (uint32_t slot = tag & mask; lattice->slots[slot].tag; slot = (slot + 1) & mask) {
        if (lattice->slots[slot].tag != tag) continue;
        LatticeEntry *entry = &lattice->entries[lattice->slots[slot].entry];
        if (entry->level == level && level_apart(lattice, entry->bin, bin) > level) return entry;
    }
    return NULL;
}

// A state fills its own bin at every finer level too, though it is filed under one level only.
int lattice_free_level(const Lattice *lattice, Bin bin, float outdone) {
    int level = 0;
    while (level <= lattice->finest) {
        const LatticeEntry *entry = find(lattice, bin, level);
        if (!entry || entry->cost > outdone) break;
        level = level_apart(lattice, entry->bin, bin);
    }
    return level;
}

int lattice_holder(const Lattice *lattice, Bin bin) {
    const LatticeEntry *entry = find(lattice, bin, 0);
    return entry ? entry->node : -1;
}

static void file_entry(Lattice *lattice, int entry) {
    uint32_t tag = hash_of(lattice, lattice->entries[entry].bin, lattice->entries[entry].level);
    uint32_t mask = slot_mask(lattice), slot = tag & mask;
    while (lattice->slots[slot].tag) slot = (slot + 1) & mask;
    lattice->slots[slot] = (LatticeSlot){tag, entry};
}

static bool grow(Lattice *lattice) {
    int capacity = lattice->capacity ? 2 * lattice->capacity : FIRST_CAPACITY;
    LatticeSlot *slots = ARENA_ALLOC_ZEROED(lattice->arena, LatticeSlot, capacity * SLOTS_PER_ENTRY);
    LatticeEntry *entries = ARENA_ALLOC(lattice->arena, LatticeEntry, capacity);
    if (!slots || !entries) return false;
    if (lattice->count) memcpy(entries, lattice->entries, (size_t)lattice->count * sizeof *entries);
    lattice->slots = slots;
    lattice->entries = entries;
    lattice->capacity = capacity;
    for (int entry = 0; entry < lattice->count; entry++) file_entry(lattice, entry);
    return true;
}

bool lattice_claim(Lattice *lattice, LatticeEntry holder) {
    LatticeEntry *outdone = find(lattice, holder.bin, holder.level);
    if (outdone) {
        *outdone = holder;
        return true;
    }
    if (lattice->count == lattice->capacity && !grow(lattice)) return false;
    lattice->entries[lattice->count] = holder;
    file_entry(lattice, lattice->count++);
    lattice->coarse_count += holder.level == 0;
    return true;
}
