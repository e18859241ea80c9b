// Helpers to write an upload inside a test, and to check the result of reading it.
#pragma once

#include <string.h>

#include "tests/support/samples.h"
#include "tests/support/suite.h"

#define SEEDS "tests/fuzz/seeds/"

// `text` is a literal, and may hold NULs.
#define FILE_OF(name, text)                                                                                  \
    { name, text, sizeof(text) - 1 }

typedef struct Files {
    MapFile files[4]; // up to the first without a name
    MapOptions options;
} Files;

// Reads from exact-size copies of the files, so that AddressSanitizer sees any read past the end.
static inline bool read_upload(Files upload, Scene *scene, ValidationError *error) {
    int count = 0;
    for (MapFile *file = upload.files; count < 4 && file->name; file++, count++)
        file->data = file->length ? memcpy(malloc(file->length), file->data, file->length) : NULL;
    bool read = map_files_read(upload.files, count, upload.options, scene, (Stop){0}, error);
    for (int i = 0; i < count; i++) free((char *)upload.files[i].data);
    return read;
}

static inline Scene accepted(Files upload) {
    Scene scene = {0};
    ValidationError error;
    ck_assert_msg(read_upload(upload, &scene, &error), "%s", error.detail);
    return scene;
}

static inline void check_refused(Files upload, const char *expected) {
    Scene scene = {0};
    ValidationError error;
    ck_assert_msg(!read_upload(upload, &scene, &error), "accepted; expected \"%s\"", expected);
    ck_assert_msg(strstr(error.detail, expected), "\"%s\" lacks \"%s\"", error.detail, expected);
    ck_assert(!scene.world && !scene.problems.data && !scene.warnings.data);
}

// `rows` is like "#./.?", top row first.
static inline void check_cells(Files upload, const char *rows) {
    Scene scene = accepted(upload);
    const Grid *grid = &scene.world->grid;
    Buffer found = {0};
    for (int i = 0; i < grid_cell_count(grid); i++) {
        if (i > 0 && i % grid->columns == 0) buffer_char(&found, '/');
        buffer_char(&found, ".#?"[grid->cells[i]]);
    }
    buffer_char(&found, '\0');
    ck_assert_msg(strcmp(found.data, rows) == 0, "%s gave %s, not %s", upload.files[0].name, found.data,
                  rows);
    buffer_free(&found);
    scene_free(&scene);
}

static inline void check_warned(Files upload, const char *expected) {
    Scene scene = accepted(upload);
    ck_assert_msg(scene.warnings.length &&
                      memmem(scene.warnings.data, scene.warnings.length, expected, strlen(expected)),
                  "no warning has \"%s\"", expected);
    scene_free(&scene);
}

static inline void check_corners(Polygon polygon, const Vec *expected, int count) {
    ck_assert_int_eq(polygon.count, count);
    for (int i = 0; i < count; i++) ck_assert_double_eq(vec_distance(polygon.vertices[i], expected[i]), 0);
}

#define UPLOAD(...) ((Files){.files = {__VA_ARGS__}})
