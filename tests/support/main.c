#include "tests/support/suite.h"

#include <stdlib.h>
#include <unistd.h>

enum { ARENA_BYTES = 256 << 20, TIMEOUT_SECONDS = 300 };

Arena *test_arena(void) {
    static Arena arena;
    if (!arena.memory) arena = arena_from_memory(malloc(ARENA_BYTES), ARENA_BYTES);
    ck_assert_ptr_nonnull(arena.memory);
    arena_rewind(&arena, 0);
    return &arena;
}

FILE *test_open_shared(const char *name) {
    if (access("../shared", F_OK) != 0) {
        printf("skipped: needs ../shared/%s\n", name);
        return NULL;
    }
    char path[256];
    snprintf(path, sizeof path, "../shared/%s", name);
    FILE *file = fopen(path, "r");
    ck_assert_msg(file != NULL, "cannot open %s", path);
    return file;
}

int main(int argc, char **argv) {
    (void)argc;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
