// The arena, the heap and the random numbers.
#include "tests/support/suite.h"

#include "engine/support/heap.h"
#include "engine/support/random.h"

static Arena small_arena(size_t bytes) {
    return arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
}

START_TEST(blocks_are_aligned_apart_and_within_the_arena) {
    Arena arena = small_arena(1001);
    unsigned char *end = arena.memory, *block;
    for (size_t bytes = 1; (block = arena_alloc(&arena, bytes, 1)); bytes += 7) {
        ck_assert((uintptr_t)block % 16 == 0 && block >= end);
        end = (unsigned char *)memset(block, 1, bytes) + bytes;
    }
    ck_assert(end > arena.memory + 700 && end <= arena.memory + 1001);
}
END_TEST

START_TEST(a_failed_allocation_uses_no_memory) {
    Arena arena = small_arena(1024);
    ck_assert_ptr_null(arena_alloc(&arena, 1025, 1));
    ck_assert_ptr_null(arena_alloc(&arena, SIZE_MAX, 1));
    ck_assert_ptr_null(arena_alloc_zeroed(&arena, SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(ARENA_ALLOC(&arena, int, -1));
    ck_assert_uint_eq(arena.used, 0);
}
END_TEST

START_TEST(rewinding_gives_memory_back_and_keeps_the_peak) {
    Arena arena = small_arena(1024);
    memset(arena_alloc(&arena, 900, 1), 0xff, 900);
    arena_rewind(&arena, 0);
    ck_assert_mem_eq(arena_alloc_zeroed(&arena, 200, 1), (char[200]){0}, 200);
    ck_assert(arena.used < 300 && arena.peak >= 900);
}
END_TEST

START_TEST(the_heap_agrees_with_a_linear_search) {
    enum { ITEMS = 3000 };
    static float priorities[ITEMS]; // negative once popped
    Random random = random_from_seed(1);
    Heap heap = heap_empty(test_arena());
    for (int pushed = 0; pushed < ITEMS || heap.count > 0;) {
        if (pushed < ITEMS && (heap.count == 0 || random_below(&random, 4) > 0)) {
            priorities[pushed] = (float)random_below(&random, 200) / 8;
            ck_assert(heap_push(&heap, priorities[pushed], pushed));
            pushed++;
            continue;
        }
        int lowest = 0;
        for (int i = 0; i < pushed; i++) {
            if (priorities[lowest] < 0 || (priorities[i] >= 0 && priorities[i] < priorities[lowest]))
                lowest = i;
        }
        ck_assert_float_eq(heap_min_priority(&heap), priorities[lowest]);
        ck_assert_int_eq(heap_pop(&heap), lowest);
        priorities[lowest] = -1;
    }
}
END_TEST

START_TEST(a_heap_that_cannot_grow_keeps_its_items) {
    Arena arena = small_arena(5000);
    Heap heap = heap_empty(&arena);
    int count = 0;
    while (heap_push(&heap, (float)(10000 - count), count)) count++;
    ck_assert_int_gt(count, 0);
    while (count > 0) ck_assert_int_eq(heap_pop(&heap), --count);
}
END_TEST

START_TEST(random_numbers_are_splitmix64) {
    Random random = {0};
    ck_assert_uint_eq(random_next(&random), 0xe220a8397b1dcdafU);
    ck_assert_uint_eq(random_next(&random), 0x6e789e6aa1b965f4U);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, blocks_are_aligned_apart_and_within_the_arena);
    tcase_add_test(tests, a_failed_allocation_uses_no_memory);
    tcase_add_test(tests, rewinding_gives_memory_back_and_keeps_the_peak);
    tcase_add_test(tests, the_heap_agrees_with_a_linear_search);
    tcase_add_test(tests, a_heap_that_cannot_grow_keeps_its_items);
    tcase_add_test(tests, random_numbers_are_splitmix64);
}
