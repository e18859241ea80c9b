// ROS maps and dynobench problems.
#include "tests/server/maps/uploads.h"

#define IMAGE FILE_OF("a.pgm", "P2 8 1 255 0 51 65 100 101 204 205 255")
#define FRAME "image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\n"
#define THRESHOLDS "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
#define ROS(text) FILE_OF("a.yaml", FRAME text), IMAGE
#define BOUNDS "environment:\n  min: [0, 0]\n  max: [4, 3]\n"

START_TEST(greys_follow_the_thresholds_and_the_mode) {
    check_cells(UPLOAD(ROS(THRESHOLDS "negate: 0")), "###????.");
    check_cells(UPLOAD(ROS(THRESHOLDS "negate: True")), ".????###");
    check_cells(UPLOAD(ROS("occupied_thresh: 0.8\nfree_thresh: 0.2")), "##???...");
    check_cells(UPLOAD(ROS("occupied_thresh: 1\nfree_thresh: 0\nmode: Scale")), "#??????.");
    check_cells(UPLOAD(ROS(THRESHOLDS "mode: RAW\nnegate: 1")), ".?##????");
    check_cells((Files){{ROS(THRESHOLDS)}, {.unknown_is_free = true}}, "###.....");
}

// The levels of the greys 51, 65, 100, 101, 204 and 205 are 100, 91, 68, 67, 1 and 0.
START_TEST(scale_mode_gives_costs_only_when_asked) {
    Files upload = {{ROS("occupied_thresh: 0.801\nfree_thresh: 0.195\nmode: scale\nnegate: 0")},
                    {.max_cost = 11}};
    check_cells(upload, "##......");
    Scene scene = accepted(upload);
    const double expected[] = {1, 1, 10.1, 7.8, 7.7, 1.1, 1, 1};
    for (int i = 0; i < 8; i++) ck_assert_double_eq(scene.world->grid.costs[i], expected[i]);
    ck_assert(!scene.warnings.length);
    scene_free(&scene);

    upload.options.max_cost = 0;
    check_cells(upload, "#??????.");
    check_warned(upload, "give max_cost");
    Files trinary = {{ROS(THRESHOLDS)}, {.max_cost = 11}};
    check_cells(trinary, "###????.");
    check_warned(trinary, "max_cost was not used");
}

START_TEST(the_frame_and_the_image_come_from_the_yaml) {
    Files upload = UPLOAD(
        FILE_OF("b.pgm", "P2 1 1 1 0"), IMAGE,
        FILE_OF("A.YML",
                "\xef\xbb\xbf# saved\r\nFree_Thresh: 0.25\r\n\r\nORIGIN:\r\n- -1e3\r\n- 2\r\n- 0.5\r\n"
                "image: C:\\maps\\A.PGM\r\nother: {a: b}\r\nresolution:\t'0.5'\r\noccupied_thresh: .65"));
    Scene scene = accepted(upload);
    const World *world = scene.world;
    ck_assert(world->origin.x == -1000 && world->origin.y == 2 && world->origin.heading == 0.5 &&
              world->size.x == 4);
    scene_free(&scene);
    check_warned(upload, "1 cells have the usual grey for unknown");
    check_warned(upload, "yaw of 0.5");
    check_warned(upload, "b.pgm was not used");
    check_warned(upload, "does not give negate");
}

START_TEST(dynobench_gives_boxes_and_robots) {
    MapFile file = map_file_load(SEEDS "dynobench/small.yaml");
    Scene scene = accepted(UPLOAD(file));
    const World *world = scene.world;
    ck_assert(world->origin.x == -1 && world->origin.y == 2 && world->size.x == 5 && world->size.y == 4);
    ck_assert(world->polygon_count == 2 && scene_problem_count(&scene) == 2);
    check_corners(world->polygons[1], (Vec[]){{2.75, 2.5}, {3.25, 2.5}, {3.25, 3.5}, {2.75, 3.5}}, 4);
    SceneProblem rig = scene_problem(&scene, 0), unicycle = scene_problem(&scene, 1);
    ck_assert(rig.vehicle.kind == &trailer_kind && rig.start.pose.y == 4 && rig.goal.trailer_heading == 1.5);
    ck_assert_double_eq_tol(rig.vehicle.turning_radius, 0.25 / tan(PI / 3), 1e-12);
    ck_assert(unicycle.vehicle.kind == &diff_drive_kind && unicycle.goal.pose.heading == -1);
    scene_free(&scene);
    free((char *)file.data);
    check_warned(UPLOAD(FILE_OF("a.yaml", BOUNDS "robots: [{type: quad, goal: [1]}]")),
                 "\"quad\" was left out");
}

static const struct {
    MapFile files[2];
    const char *error;
} faults[] = {
    {{FILE_OF("a.yaml", FRAME THRESHOLDS)}, "a.yaml, line 1: the image \"a.pgm\" is not among the files"},
    {{FILE_OF("a.yaml", FRAME THRESHOLDS), FILE_OF("b.pgm", "P2 1 1 1 0")}, "or name b.pgm here"},
    {{FILE_OF("a.yaml", "image: " SEEDS "pgm/text.pgm\nresolution: 1\norigin: [0, 0, 0]\n" THRESHOLDS)},
     "\"text.pgm\" is not among the files"},
    {{ROS("occupied_thresh: 0.65\n")}, "\"free_thresh\" is missing"},
    {{ROS("occupied_thresh: 65\n")}, "line 4: \"occupied_thresh\" takes a number from 0 to 1, not \"65\""},
    {{ROS(THRESHOLDS "mode: binary")}, "line 6: \"mode\" must be trinary, scale or raw"},
    {{ROS(THRESHOLDS "negate: 2")}, "line 6: \"negate\" must be"},
    {{ROS(THRESHOLDS "resolution: 1")}, "line 6: \"resolution\" was already given on line 2"},
    {{ROS(THRESHOLDS "x: \xe9t\xe9 ")}, "line 6: invalid"},
    {{ROS(THRESHOLDS "---\n" FRAME)}, "line 6: a second document"},
    {{FILE_OF("a.yaml", "image: a.pgm\nresolution: 0\n")},
     "line 2: \"resolution\" takes a number from 0.0001"},
    {{FILE_OF("a.yaml", "image: a.pgm\nresolution: 1\norigin: [0, 0]")},
     "line 3: \"origin\" must be a list of 3"},
    {{FILE_OF("a.yaml", "image: a.pgm\nresolution: 1\norigin: [0, 0")}, "not valid YAML"},
    {{FILE_OF("a.yaml", "image:a.pgm")}, "with a space after the colon"},
    {{FILE_OF("a.yaml", "dynamics: unicycle1")}, "this YAML is no map"},
    {{FILE_OF("a.yaml", "%TAG ! tag:long\n---\na: b")}, "%TAG"},
    {{FILE_OF("a.yaml", "environment: &a [*a]")}, "keys such as \"min\" belong here"},
    {{FILE_OF("a.yaml", BOUNDS)}, "\"robots\" is missing"},
    {{FILE_OF("a.yaml", BOUNDS "robots: []"), IMAGE}, "second map"},
    {{FILE_OF("a.yaml", BOUNDS "  obstacles: [{type: sphere}]")}, "line 4: an obstacle's type must be box"},
    {{FILE_OF("a.yaml", BOUNDS "  obstacles: [{type: box, center: [1, 1], size: [1, 0]}]")}, "above 0"},
    {{FILE_OF("a.yaml", BOUNDS "robots: [{type: car1_v0, start: [1, 1, 0], goal: [1]}]")},
     "\"start\" must be a list of 4"},
    {{FILE_OF("a.yaml", "environment: {min: [5, 0], max: [4, 3]}")}, "would measure -1 × 3 m"},
};

START_TEST(the_error_names_the_cause) {
    check_refused(UPLOAD(faults[_i].files[0], faults[_i].files[1]), faults[_i].error);
}

static void check_repeated(const char *start, const char *piece, int times, const char *end,
                           const char *expected) {
    Buffer text = {0};
    buffer_text(&text, start);
    for (int i = 0; i < times; i++) buffer_text(&text, piece);
    buffer_text(&text, end);
    check_refused(UPLOAD({"a.yaml", text.data, text.length}), expected);
    buffer_free(&text);
}

START_TEST(size_and_depth_are_bounded) {
    check_repeated("a: ", "[", 1000000, "", "nests deeper");
    check_repeated("", "- ", 1000000, "", "nests deeper");
    check_repeated("a: [", "&x 1,", 1000, "]", "more anchors");
    check_repeated("a: [", "1,", 400000, "]", "more YAML tokens");
    check_repeated("a: ", "long", 2000000, "", "at most 4 MB");
    check_repeated(FRAME, "k: v\n", 1000, "", "more keys");
    check_repeated(BOUNDS "  obstacles: [&a {}", ",*a", 20000, "]", "there are 20001 obstacles");
}

START_TEST(aliases_are_never_expanded) {
    Buffer text = {0};
    buffer_text(&text, FRAME THRESHOLDS "k0: &k0 ha\n");
    for (int i = 1; i < 100; i++) buffer_format(&text, "k%d: &k%d [*k%d, *k%d]\n", i, i, i - 1, i - 1);
    check_cells(UPLOAD({"a.yaml", text.data, text.length}, IMAGE), "###????.");
    buffer_free(&text);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, greys_follow_the_thresholds_and_the_mode);
    tcase_add_test(tests, scale_mode_gives_costs_only_when_asked);
    tcase_add_test(tests, the_frame_and_the_image_come_from_the_yaml);
    tcase_add_test(tests, dynobench_gives_boxes_and_robots);
    tcase_add_loop_test(tests, the_error_names_the_cause, 0, sizeof faults / sizeof *faults);
    tcase_add_test(tests, size_and_depth_are_bounded);
    tcase_add_test(tests, aliases_are_never_expanded);
}
