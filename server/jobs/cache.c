#include "server/jobs/cache.h"

#include <stdlib.h>

void cache_init(Cache *cache, size_t capacity) {
    *cache = (Cache){.capacity = capacity};
    TAILQ_INIT(&cache->entries);
}

void cache_release(CacheEntry *entry) {
    if (!entry || --entry->holders > 0) return;
    entry->value.destroy(entry->value.data);
    free(entry);
}

static void evict(Cache *cache, CacheEntry *entry) {
    TAILQ_REMOVE(&cache->entries, entry, link);
    cache->bytes -= entry->value.bytes;
    cache_release(entry);
}

// Keeps the most recently used entries that fit.
static void shrink(Cache *cache, size_t room) {
    size_t total = 0;
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next = NULL; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        total += entry->value.bytes;
        if (total > room || room == 0) evict(cache, entry);
    }
}

void cache_clear(Cache *cache) {
    shrink(cache, 0);
}

// There are few entries, so a linear search is fast enough.
static CacheEntry *find(Cache *cache, CacheKey key) {
    CacheEntry *entry = NULL;
    TAILQ_FOREACH(entry, &cache->entries, link) {
        if (cache_keys_equal(entry->key, key)) break;
    }
    return entry;
}

CacheEntry *cache_acquire(Cache *cache, CacheKey key) {
    CacheEntry *entry = find(cache, key);
    if (!entry) {
        cache->misses++;
        return NULL;
    }
    cache->hits++;
    entry->holders++;
    TAILQ_REMOVE(&cache->entries, entry, link);
    TAILQ_INSERT_HEAD(&cache->entries, entry, link);
    return entry;
}

int cache_lend(Cache *cache, uint64_t source, CacheEntry **entries, int room) {
    int count = 0;
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries); entry && count < room;
         entry = TAILQ_NEXT(entry, link)) {
        if (entry->key.source != source) continue;
        entry->holders++;
        entries[count++] = entry;
    }
    return count;
}

void cache_note_use(Cache *cache, CacheKey key) {
    cache_release(cache_acquire(cache, key));
}

void cache_forget(Cache *cache, CacheKey key) {
    CacheEntry *entry = find(cache, key);
    if (entry) evict(cache, entry);
}

void cache_put(Cache *cache, CacheKey key, CacheValue value) {
    CacheEntry *entry = malloc(sizeof *entry);
    if (!entry) {
        value.destroy(value.data);
        return;
    }
    *entry = (CacheEntry){key, value, .holders = 1};
    cache_forget(cache, key);
    shrink(cache, value.bytes < cache->capacity ? cache->capacity - value.bytes : 0);
    TAILQ_INSERT_HEAD(&cache->entries, entry, link);
    cache->bytes += value.bytes;
}

void cache_forget_source(Cache *cache, uint64_t source) {
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next = NULL; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (entry->key.source == source) evict(cache, entry);
    }
}
