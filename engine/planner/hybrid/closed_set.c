#include "engine/planner/hybrid/closed_set.h"

enum { SLOTS_PER_ENTRY = 2 };

ClosedSet closed_set_with_levels(PlannerContext *context, double bin_size, double bin_angle,
                                 int finest_level) {
    uint32_t splits = 1U << finest_level, headings = (uint32_t)max_of(2 * PI / bin_angle + 0.5, 1) * splits;
    return (ClosedSet){context, finest_level, splits / bin_size, headings / (2 * PI),
                       .heading_bins = headings};
}

// `angle` is in [-π, π]. Vehicles often stand along an axis. Adding half a coarse bin puts those headings in
// the middle of a bin, where rounding cannot move them to the next.
static uint32_t angle_bin(const ClosedSet *set, double angle) {
    uint32_t bin = (uint32_t)((angle + 2 * PI) * set->bins_per_radian + (1U << set->finest_level) * 0.499);
    return bin >= set->heading_bins ? bin - set->heading_bins : bin;
}

Bin closed_set_bin(const ClosedSet *set, VehicleState state) {
    const Vehicle *vehicle = set->context->space.vehicle;
    return (Bin){(uint32_t)(int64_t)(state.pose.x * set->bins_per_metre),
                 (uint32_t)(int64_t)(state.pose.y * set->bins_per_metre),
                 vehicle->kind->ignores_heading ? 0 : angle_bin(set, state.pose.heading),
                 angle_bin(set, vehicle_hitch_angle(vehicle, state))};
}

static uint32_t hash_of(const ClosedSet *set, Bin bin, int level) {
    int shift = set->finest_level - level;
    uint64_t sum = (bin.x >> shift) * 0x9e3779b97f4a7c15U + (bin.y >> shift) * 0xc2b2ae3d27d4eb4fU +
                   (bin.heading >> shift) * 0x165667b19e3779f9U +
                   (bin.hitch_angle >> shift) * 0xd6e8feb86659fd93U + (uint64_t)level * 0xff51afd7ed558ccdU;
    return (uint32_t)(sum >> 32) | 0x80000000U;
}

// The coarsest level at which two bins differ. The highest bit in which they differ tells it.
static int first_different_level(const ClosedSet *set, Bin a, Bin b) {
    uint32_t differing =
        (a.x ^ b.x) | (a.y ^ b.y) | (a.heading ^ b.heading) | (a.hitch_angle ^ b.hitch_angle);
    return differing ? set->finest_level - (31 - __builtin_clz(differing)) : set->finest_level + 1;
}

// The number of slots is a power of two, so this mask does the work of a modulo.
static uint32_t slot_mask(const ClosedSet *set) {
    return (uint32_t)set->capacity * SLOTS_PER_ENTRY - 1;
}

static ClosedEntry *find(const ClosedSet *set, Bin bin, int level) {
    if (set->count == 0) return NULL;
    uint32_t hash = hash_of(set, bin, level), mask = slot_mask(set);
    for (uint32_t slot = hash & mask; set->slots[slot].hash; slot = (slot + 1) & mask) {
        if (set->slots[slot].hash != hash) continue;
        ClosedEntry *entry = &set->entries[set->slots[slot].entry];
        if (entry->level == level && first_different_level(set, entry->bin, bin) > level) return entry;
    }
    return NULL;
}

// An entry is stored at one level only, but it also closes its own bin at every finer level. So from each
// entry that we meet, we skip to the first level at which our bin differs from that entry's.
int closed_set_open_level(const ClosedSet *set, Bin bin, float reopen_above) {
    int level = 0;
    while (level <= set->finest_level) {
        const ClosedEntry *entry = find(set, bin, level);
        if (!entry || entry->g > reopen_above) break;
        level = first_different_level(set, entry->bin, bin);
    }
    return level;
}

int closed_set_node_in(const ClosedSet *set, Bin bin) {
    const ClosedEntry *entry = find(set, bin, 0);
    return entry ? entry->node : NO_NODE;
}

static void add_slot(ClosedSet *set, int entry) {
    uint32_t hash = hash_of(set, set->entries[entry].bin, set->entries[entry].level);
    uint32_t mask = slot_mask(set), slot = hash & mask;
    while (set->slots[slot].hash) slot = (slot + 1) & mask;
    set->slots[slot] = (ClosedSlot){hash, entry};
}

static bool grow(ClosedSet *set) {
    PlannerContext *context = set->context;
    int capacity = set->capacity;
    ClosedEntry *entries = context_grow(context, set->entries, set->count, &capacity, sizeof *entries);
    ClosedSlot *slots = ARENA_ALLOC_ZEROED(context->arena, ClosedSlot, capacity * SLOTS_PER_ENTRY);
    if (!context_had_memory(context, entries && slots)) return false;
    set->slots = slots;
    set->entries = entries;
    set->capacity = capacity;
    for (int entry = 0; entry < set->count; entry++) add_slot(set, entry);
    return true;
}

void closed_set_insert(ClosedSet *set, ClosedEntry entry) {
    ClosedEntry *old = find(set, entry.bin, entry.level);
    if (old) {
        *old = entry;
    } else if (set->count < set->capacity || grow(set)) {
        set->entries[set->count] = entry;
        add_slot(set, set->count++);
        set->coarse_count += entry.level == 0;
    }
}

ClosedSet closed_set_empty(PlannerContext *context, double bin_size, double bin_angle) {
    return closed_set_with_levels(context, bin_size, bin_angle, 0);
}

bool closed_set_contains(const ClosedSet *set, VehicleState state) {
    return find(set, closed_set_bin(set, state), 0) != NULL;
}

void closed_set_add(ClosedSet *set, VehicleState state) {
    closed_set_insert(set, (ClosedEntry){.bin = closed_set_bin(set, state)});
}
