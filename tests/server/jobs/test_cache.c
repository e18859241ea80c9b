#include "server/jobs/cache.h"

#include "engine/support/random.h"
#include "tests/support/suite.h"

static void count_destruction(void *counter) {
    ++*(int *)counter;
}

static void put(Cache *cache, uint64_t source, size_t bytes, int *destroyed) {
    cache_put(cache, (CacheKey){.source = source}, (CacheValue){destroyed, bytes, count_destruction});
}

static bool has(Cache *cache, CacheKey key) {
    CacheEntry *entry = cache_acquire(cache, key);
    bool found = entry != NULL;
    cache_release(entry);
    return found;
}

START_TEST(a_held_value_outlives_its_eviction) {
    Cache cache;
    cache_init(&cache, 100);
    int destroyed[2] = {0};
    put(&cache, 0, 60, &destroyed[0]);
    CacheEntry *held = cache_acquire(&cache, (CacheKey){0});
    put(&cache, 1, 60, &destroyed[1]);
    ck_assert(!has(&cache, (CacheKey){0}));
    ck_assert_int_eq(destroyed[0], 0);
    cache_release(held);
    ck_assert_int_eq(destroyed[0], 1);
    cache_clear(&cache);
    ck_assert_int_eq(destroyed[1], 1);
}
END_TEST

START_TEST(every_part_of_a_key_counts) {
    Cache cache;
    cache_init(&cache, 100);
    int destroyed = 0;
    put(&cache, 7, 1, &destroyed);
    ck_assert(has(&cache, (CacheKey){.source = 7}));
    ck_assert(!has(&cache, (CacheKey){.source = 7, .variant = 1}));
    ck_assert(!has(&cache, (CacheKey){.source = 7, .maker = &cache}));
    cache_forget(&cache, (CacheKey){.source = 7});
    ck_assert_int_eq(destroyed, 1);
    ck_assert_uint_eq(cache.bytes, 0);
}
END_TEST

enum { KEYS = 12, CAPACITY = 100 };

// The same cache by brute force. A size of 0 is an absent key.
typedef struct Model {
    size_t sizes[KEYS];
    int used_at[KEYS];
} Model;

static size_t model_shrink(Model *model, int newest) {
    for (;;) {
        size_t total = 0;
        int oldest = newest;
        for (int key = 0; key < KEYS; key++) {
            total += model->sizes[key];
            if (model->sizes[key] && model->used_at[key] < model->used_at[oldest]) oldest = key;
        }
        if (total <= CAPACITY || oldest == newest) return total;
        model->sizes[oldest] = 0;
    }
}

START_TEST(the_least_recently_used_go_first) {
    Cache cache;
    cache_init(&cache, CAPACITY);
    Model model = {0};
    Random random = random_from_seed(1);
    int puts = 0, destroyed = 0;
    for (int time = 1; time < 3000; time++) {
        int key = random_below(&random, KEYS);
        model.used_at[key] = time;
        if (random_below(&random, 2)) {
            ck_assert(has(&cache, (CacheKey){.source = (uint64_t)key}) == (model.sizes[key] > 0));
            continue;
        }
        model.sizes[key] = 1 + (size_t)random_below(&random, time % 50 ? 40 : 2 * CAPACITY);
        put(&cache, (uint64_t)key, model.sizes[key], &destroyed);
        puts++;
        ck_assert_uint_eq(cache.bytes, model_shrink(&model, key));
    }
    cache_clear(&cache);
    ck_assert_int_eq(destroyed, puts);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_held_value_outlives_its_eviction);
    tcase_add_test(tests, every_part_of_a_key_counts);
    tcase_add_test(tests, the_least_recently_used_go_first);
}
