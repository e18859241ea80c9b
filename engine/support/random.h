// Seeded random numbers: SplitMix64 (Steele, Lea and Flood, 2014). The results must never change, because
// users store seeds and expect the same generated worlds and matches from them.
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

// A hash function: it is one-to-one, and each input bit affects every output bit.
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline Random random_from_seed(uint64_t seed) {
    return (Random){random_mix(seed)};
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

// A seed for an independent sequence of numbers, such as the one that an agent uses at one tick.
static inline uint64_t random_derive_seed(uint64_t seed, uint64_t stream) {
    Random random = {random_mix(seed) ^ stream};
    return random_next(&random);
}

// A uniform integer from 0 to bound - 1.
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

// A uniform number in [low, high).
static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(int64_t)(random_next(random) >> 11) * 0x1p-53);
}
