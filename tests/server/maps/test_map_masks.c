// Keep-out masks over a ROS map, and a yaw of nan.
#include "tests/server/maps/uploads.h"

#define YAML(name, image, resolution, origin)                                                                \
    FILE_OF(name, "image: " image "\nresolution: " resolution "\norigin: [" origin                           \
                  "]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196")

// In these images 0 is occupied, 1 is unknown and 2 is free.
#define MAP_IMAGE FILE_OF("a.pgm", "P2 4 2 2  2 2 2 1  0 2 2 2")
#define UNMASKED "...?/#..."
#define MAP YAML("a.yaml", "a.pgm", "1", "10, 20, 0"), MAP_IMAGE
#define MASK(resolution, origin, pixels)                                                                     \
    YAML("mask.yaml", "m.pgm", resolution, origin), FILE_OF("m.pgm", "P2 " pixels)
#define NAMED(map, mask)                                                                                     \
    UPLOAD(YAML(map, "a.pgm", "1", "0, 0, 0"), MAP_IMAGE, YAML(mask, "m.pgm", "1", "1, 0, 0"),               \
           FILE_OF("m.pgm", "P2 1 1 2 0"))

START_TEST(only_occupied_cells_of_a_mask_count) {
    Files upload = UPLOAD(MAP, MASK("1", "10, 20, 0", "4 2 2  0 1 2 2  2 2 0 1"));
    check_cells(upload, "#..?/#.#.");
    check_warned(upload, "mask.yaml was laid over the map as a keep-out mask. Cells that it blocks: 2");
    check_warned(upload, "neither free nor occupied");
    upload = UPLOAD(MAP, MASK("1", "13, 21, 0", "1 1 2 0"));
    check_cells(upload, "...#/#...");
    upload.options.unknown_is_free = true;
    check_cells(upload, "...#/#...");
}

START_TEST(a_mask_has_its_own_frame) {
    check_cells(UPLOAD(MAP, MASK("2", "9, 19, 0", "2 2 2  2 0  2 2")), ".##?/#...");
    check_cells(UPLOAD(MAP, MASK("1", "11.4, 20, 0", "1 1 2 0")), "...?/##..");
    check_cells(UPLOAD(MAP, MASK("1", "11.6, 20, 0", "1 1 2 0")), "...?/#.#.");
    check_cells(UPLOAD(MAP, MASK("1", "13, 20, 1.5707963", "2 2 2  2 0  0 2")), ".#.?/#.#.");
    check_cells(
        UPLOAD(YAML("a.yaml", "a.pgm", "1", "0, 0, 1.5707963"), MAP_IMAGE, MASK("1", "-2, 2, 0", "1 1 2 0")),
        "..#?/#...");
    Files far_away = UPLOAD(MAP, MASK("1", "-1e10, 1e10, 0", "1 1 2 0"));
    check_cells(far_away, UNMASKED);
    check_warned(far_away, "blocks nothing new; check its origin");
}

START_TEST(a_thin_line_of_a_finer_mask_is_kept) {
    check_cells(UPLOAD(MAP, MASK("0.25", "11, 20.75, 0", "4 2 2  0 2 2 2  0 2 2 2")), ".#.?/##..");
}

START_TEST(the_names_tell_the_mask_from_the_map) {
    const char *masked = "...?/##..";
    check_cells(NAMED("zoo.yaml", "Keepout.yaml"), masked);
    check_cells(NAMED("depot.yaml", "depot_keep_out.yml"), masked);
    check_cells(NAMED("keepout.yaml", "keepout_mask.yaml"), masked);
    check_cells(NAMED("keepout/depot.yaml", "maps/MASK.yaml"), masked);
    check_cells(
        UPLOAD(MAP, YAML("zones.yaml", "mask.pgm", "1", "11, 20, 0"), FILE_OF("mask.pgm", "P2 1 1 2 0")),
        masked);
    check_cells(NAMED("depot.yaml", "speed_mask.yaml"), UNMASKED);
    check_warned(NAMED("depot.yaml", "speed_mask.yaml"), "speed_mask.yaml was not used");
    check_refused(NAMED("a.yaml", "b.yaml"), "b.yaml: this is a second map, beside a.yaml");
    check_refused(NAMED("mask1.yaml", "mask2.yaml"), "in its name, and not in the map's");
    check_warned(UPLOAD(MAP, FILE_OF("mask.pgm", "P2 1 1 2 0")), "needs a YAML file of its own");
}

START_TEST(a_damaged_mask_refuses_the_upload) {
    check_refused(UPLOAD(MAP, MASK("1", "0, 0, 0", "2 1 2 0")), "m.pgm, line 1: the file is cut short");
    check_refused(UPLOAD(MAP, YAML("mask.yaml", "m.pgm", "1", "0, 0, 0")),
                  "\"m.pgm\" is not among the files");
}

START_TEST(there_may_be_eight_masks) {
    MapFile files[12] = {MAP, MASK("1", "11, 20, 0", "1 1 2 0")};
    for (int i = 4; i < 12; i++) files[i] = (MapFile)YAML("mask2.yaml", "m.pgm", "1", "12, 20, 0");
    Scene scene = {0};
    ValidationError error;
    ck_assert(map_files_read(files, 11, (MapOptions){0}, &scene, (Stop){0}, &error));
    ck_assert_mem_eq(scene.world->grid.cells, "\0\0\0\2\1\1\1\0", 8);
    scene_free(&scene);
    ck_assert(!map_files_read(files, 12, (MapOptions){0}, &scene, (Stop){0}, &error));
    ck_assert(strstr(error.detail, "at most 8 masks"));
}

static const MapFile without_yaw[] = {
    YAML("a.yaml", "a.pgm", "1", "1, 2, nan"),
    YAML("a.yaml", "a.pgm", "1", "1, 2, -nan"),
    YAML("a.yaml", "a.pgm", "1", "1, 2, .NaN"),
    YAML("a.yaml", "a.pgm", "1", "1, 2, -nan(ind)"),
};

START_TEST(a_yaw_of_nan_is_zero) {
    Scene scene = accepted(UPLOAD(without_yaw[_i], MAP_IMAGE));
    ck_assert(scene.world->origin.x == 1 && scene.world->origin.y == 2 && scene.world->origin.heading == 0);
    scene_free(&scene);
    check_warned(UPLOAD(without_yaw[_i], MAP_IMAGE), "yaw as nan, so it was taken as 0");
}

START_TEST(no_other_part_of_the_origin_may_be_nan) {
    check_refused(UPLOAD(YAML("a.yaml", "a.pgm", "1", "nan, 2, 0"), MAP_IMAGE), "not \"nan\"");
    check_refused(UPLOAD(YAML("a.yaml", "a.pgm", "1", "1, 2, inf"), MAP_IMAGE), "not \"inf\"");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_occupied_cells_of_a_mask_count);
    tcase_add_test(tests, a_mask_has_its_own_frame);
    tcase_add_test(tests, a_thin_line_of_a_finer_mask_is_kept);
    tcase_add_test(tests, the_names_tell_the_mask_from_the_map);
    tcase_add_test(tests, a_damaged_mask_refuses_the_upload);
    tcase_add_test(tests, there_may_be_eight_masks);
    tcase_add_loop_test(tests, a_yaw_of_nan_is_zero, 0, sizeof without_yaw / sizeof *without_yaw);
    tcase_add_test(tests, no_other_part_of_the_origin_may_be_nan);
}
