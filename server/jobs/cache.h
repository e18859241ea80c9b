// What can be derived again, such as a roadmap, is kept here while there is room. The least recently used
// goes first. The cache belongs to the loop; a worker may read a value that the loop holds for it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct CacheKey {
    const void *maker; // any address that stands for the kind of value
    uint64_t source;   // what it is derived from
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
    int holders; // the cache is one until it lets go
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
void cache_release(CacheEntry *entry); // takes NULL too

// Acquires the most recently used entries of one source, not knowing which will be of use. Returns how many.
int cache_lend(Cache *cache, uint64_t source, CacheEntry **entries, int room);
void cache_note_use(Cache *cache, CacheKey key);

// Takes the value, in place of any with the same key. One that exceeds the capacity by itself stays until
// the next is put, or its user would have to make it anew at every turn.
void cache_put(Cache *cache, CacheKey key, CacheValue value);

void cache_forget(Cache *cache, CacheKey key);
void cache_forget_source(Cache *cache, uint64_t source);
