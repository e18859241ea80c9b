// A cache for data that can be computed again, such as a roadmap. The least recently used entry is evicted
// first. Only the loop may use the cache. A worker may read a value that the loop has acquired for it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct CacheKey {
    const void *maker; // any address that identifies the type of value
    uint64_t source;   // the serial number of the world or match that it is computed from
    uint64_t variant;  // with which options, if that matters
} CacheKey;

static inline bool cache_keys_equal(CacheKey a, CacheKey b) {
    return a.maker == b.maker && a.source == b.source && a.variant == b.variant;
}

typedef struct CacheValue {
    void *data;
    size_t bytes;
    void (*destroy)(void *data);
} CacheValue;

typedef struct CacheEntry {
    CacheKey key;
    CacheValue value;
    int holders; // a reference count, which includes the cache itself
    TAILQ_ENTRY(CacheEntry) link;
} CacheEntry;

typedef struct Cache {
    TAILQ_HEAD(CacheEntries, CacheEntry) entries; // the most recently used first
    size_t bytes, capacity;
    uint64_t hits, misses;
} Cache;

void cache_init(Cache *cache, size_t capacity);
void cache_clear(Cache *cache);

// NULL if there is none. Otherwise the value lasts until the entry is released, even if it is evicted.
CacheEntry *cache_acquire(Cache *cache, CacheKey key);
void cache_release(CacheEntry *entry); // accepts NULL

// Acquires up to `room` of the most recently used entries of one source, for a worker that may need any of
// them. Returns how many.
int cache_lend(Cache *cache, uint64_t source, CacheEntry **entries, int room);
void cache_note_use(Cache *cache, CacheKey key);

// Takes ownership of the value, and replaces any with the same key. A value larger than the whole cache stays
// until the next one is put. Otherwise it would be computed again for every use.
void cache_put(Cache *cache, CacheKey key, CacheValue value);

void cache_forget(Cache *cache, CacheKey key);
void cache_forget_source(Cache *cache, uint64_t source);
