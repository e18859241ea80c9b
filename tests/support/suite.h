// Each test file is a program of its own: it defines add_tests, and main.c runs them.
#pragma once

#include <check.h>
#include <stdio.h>

#include "engine/support/arena.h"

void add_tests(TCase *tests);

// An empty arena of 256 MB that lasts as long as the test.
Arena *test_arena(void);

// Opens a file under ../shared. Where that folder is absent it reports a skip and returns NULL.
FILE *test_open_shared(const char *name);
