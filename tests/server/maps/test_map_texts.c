// Moving AI maps and scenarios, plain grids and TPCAP cases.
#include "tests/server/maps/uploads.h"

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"
#define MAP FILE_OF("a.map", HEADER "@..\n..T\n")
#define CASE "100,-50,0.5,110,-48,-4,1,3,104,-52,106,-52,105,-51"

static const MapFile same_grids[] = {
    MAP,
    FILE_OF("A.MAP", "\xef\xbb\xbfTYPE Octile\r\n\r\nWidth\t3 \r\nHEIGHT  2\r\nMap\r\n oGs \r\n\r\nS.w"),
    FILE_OF("a.txt", "My maze\rtype octile\rheight 2\rwidth 3\rmap\r@ . .\r. . W\r"),
    FILE_OF("a.csv", "1,0,0\n0,0,1"),
    FILE_OF("a.map", "# savetxt\n1.000000000000000000e+00 0.000000000000000000e+00 0.0\n0 -0 1.\n"),
    FILE_OF("a.csv", "Room 12;;\r\na;b;c\r\n1,0;0,0;0,0\r\n;;\r\n\"0\";\"0\";\"1\"\r\n"),
    FILE_OF("a.txt", "[[1 0 0]\n [0 0 1]]\n"),
    FILE_OF("a.m", "[1,0,0;\n0,0,1]\n"),
    FILE_OF("", "100\n001\n"),
    FILE_OF("a.txt", "\xff\xfe"
                     "1\0\t\0"
                     "0\0\t\0"
                     "0\0\r\0\n\0"
                     "0\0\t\0"
                     "0\0\t\0"
                     "1\0"),
};

START_TEST(a_grid_reads_the_same_however_it_was_saved) {
    check_cells(UPLOAD(same_grids[_i]), "#../..#");
}

START_TEST(scenarios_become_problems_in_metres) {
    Files upload = {{FILE_OF("b.scen", "version 1\n0\ta.map\t3\t2\t0\t1\t1\t1\t0\n"), MAP,
                     FILE_OF("a.scen", "Version 1.0\r\n\r\n7 my maps/A.map 3 2 2 0 1 1 1.5")},
                    {.cell_size = 2}};
    Scene scene = accepted(upload);
    SceneProblem problems[] = {scene_problem(&scene, 0), scene_problem(&scene, 1)};
    ck_assert(scene_problem_count(&scene) == 2 && scene.warnings.length == 0 && scene.world->size.x == 6);
    ck_assert(cell_equals(problems[0].start_cell, (Cell){2, 0}) &&
              cell_equals(problems[0].goal_cell, (Cell){1, 1}));
    ck_assert(problems[0].start.pose.x == 5 && problems[0].start.pose.y == 3 && !problems[0].vehicle.kind);
    ck_assert(problems[0].optimal_length == 3 && isnan(problems[1].optimal_length));
    scene_free(&scene);
    check_warned(UPLOAD(MAP, FILE_OF("a.scen", "0 b.map 3 2 1 0 1 1 1")), "is for \"b.map\"");
    check_warned(UPLOAD(MAP, FILE_OF("a.scen", "0 a.map 3 2 0 0 1 1 1")), "blocked cell in 1 of");
}

static const MapFile same_cases[] = {
    FILE_OF("a.csv", CASE),
    FILE_OF("a.CSV",
            "\xef\xbb\xbf"
            "Case 1\r\n100, -50, .5\r\n110,-48,-4\r\n\r\n1\r\n3.0,,\r\n104,-52\r\n106,-52\r\n1.05E2,-51\r\n"),
    FILE_OF("a.csv", "100;-50;0,5;110;-48;-4;1;3;104;-52;106;-52;105;-51\n"),
    FILE_OF("a.csv", "100;−50;0,5;110;−48;−4;1;3;104;−52;106;−52;105;−51\n"),
    FILE_OF("a.txt", "100\n-50\n0.5\n110\n-48\n-4\n1\n3\n104\t-52\n106 -52\n105\n-51\n"),
};

START_TEST(a_tpcap_case_is_moved_to_the_origin) {
    Scene scene = accepted(UPLOAD(same_cases[_i]));
    const World *world = scene.world;
    ck_assert(world->origin.x == 92 && world->origin.y == -58 && world->size.x == 26 && world->size.y == 18);
    ck_assert(world->polygon_count == 1);
    check_corners(world->polygons[0], (Vec[]){{12, 6}, {14, 6}, {13, 7}}, 3);
    SceneProblem problem = scene_problem(&scene, 0);
    ck_assert(problem.start.pose.x == 100 && problem.start.pose.heading == 0.5 &&
              problem.goal.pose.heading == -4);
    ck_assert_double_eq_tol(body_length(problem.vehicle.body), 4.689, 1e-12);
    ck_assert_double_eq_tol(problem.vehicle.turning_radius, 2.8 / tan(0.75), 1e-12);
    scene_free(&scene);
}

static const struct {
    MapFile files[2];
    const char *error;
} faults[] = {
    {{FILE_OF("dir/a.map", HEADER "...\n")}, "a.map, line 5: the file ends after 1 of its 2 rows"},
    {{FILE_OF("a.map", HEADER "...\r\n\r\n..")}, "line 7: the row has 2 cells, but the width is 3"},
    {{FILE_OF("a.map", HEADER "....\n...")}, "line 5: the row has 4 cells"},
    {{FILE_OF("a.map", HEADER "...\n...\n...")}, "line 7: there are more rows"},
    {{FILE_OF("a.map", HEADER "...\n.x.")}, "line 6: \"x\" in column 2"},
    {{FILE_OF("a.map", "type octile\nheight 2\nwi")}, "line 3: the file ends without a whole header"},
    {{FILE_OF("a.map", "type octile\nheight 2\nmap\n")}, "states no width"},
    {{FILE_OF("a.map", "type octile\nheight 2.5\n")}, "line 2: height must be a whole number"},
    {{FILE_OF("a.map", "type octile\nheight\n")}, "line 2: height must be a whole number"},
    {{FILE_OF("a.map", "type octile\nheight 8193\nwidth 16384\nmap\n")}, "16384 × 8193 cells is too large"},
    {{FILE_OF("a.map", "type octile\nheight 1\nwidth 1e99\nmap\n")}, "too large"},
    {{FILE_OF("a.map", "type octile\nheight -1\nwidth 2\nmap\n")}, "has no cells"},
    {{FILE_OF("a.map", "\x80\x04\x95")}, "a.map: this is a Python pickle"},
    {{FILE_OF("a.map", "\x7f"
                       "ELF\0")},
     "a binary file"},
    {{FILE_OF("a.map", "\n\x1b[2Jhello")}, "line 2: \" [2Jhello\" is not the start of a known map format"},
    {{FILE_OF("a.map", "")}, "the file is empty"},
    {{FILE_OF("a.map", "\xff\xfe"
                       "1\0"
                       "1")},
     "UTF-16"},
    {{MAP, FILE_OF("b.csv", CASE)}, "b.csv: this is a second map, beside a.map"},
    {{FILE_OF("a.scen", "version 1\n0 a.map 3 2 1 0 1 1 1")}, "scenarios need their map"},
    {{MAP, FILE_OF("a.scen", "version 1\n")}, "ends before its first scenario"},
    {{MAP, FILE_OF("a.scen", "version 1\n0 a.map 3 2 1 0 1")}, "a.scen, line 2: a scenario has 9 fields"},
    {{MAP, FILE_OF("a.scen", "version 1\nx a.map 3 2 1 0 1 1 1\n0 a.map 3 2 1 0 1 1 1")},
     "line 2: the bucket"},
    {{MAP, FILE_OF("a.scen", "0 a.map 2 3 1 0 1 1 1")}, "for a map of 2 × 3, but a.map is 3 × 2"},
    {{MAP, FILE_OF("a.scen", "0 a.map 3 2 1 0 1 2 1")}, "the goal y is 2, and must be from 0 to 1"},
    {{MAP, FILE_OF("a.scen", "0 a.map 3 2 1 0 1 1 nan")}, "optimal length must be a number"},
    {{MAP, FILE_OF("a.scen", "0 a.map 3 2 1 0 1 1 1\n0 b.map 3 2 1 0 1 1 1")},
     "line 2: this scenario is for \"b.map\""},
    {{FILE_OF("a.csv", CASE), FILE_OF("a.scen", "version 1")}, "scenarios need a grid"},
    {{FILE_OF("a.csv", "0,1,0\n0,1\n")}, "line 2: row 2 has 2 values, but the first has 3"},
    {{FILE_OF("a.csv", "0,1,x\n0,1,0\n")}, "line 1: value 3 is \"x\""},
    {{FILE_OF("a.csv", "#DIV/0!,0,1\n0,1,0")}, "line 1: value 1 is \"#DIV/0!\""},
    {{FILE_OF("a.csv", "0,1,0\n#N/A,0,1")}, "line 2: value 1 is \"#N/A\""},
    {{FILE_OF("a.csv", "0,,1\n0,1,\n")}, "line 1: value 2 is empty"},
    {{FILE_OF("a.csv", "0,1,0\n0,1,0\n0,0,2")}, "line 3: value 3 of row 3 is 2"},
    {{FILE_OF("a.csv", "0,255,0\n0,255,0\n")}, "send the image"},
    {{FILE_OF("a.csv", "100,-50,0.5,110,-48,-4,1,3,104,-52")}, "line 1: the file ends after 10 numbers"},
    {{FILE_OF("a.csv", CASE "\n7")}, "line 2: \"7\" follows the last of the 3 vertices"},
    {{FILE_OF("a.csv", "5,0,0,9,0,0,1e9")}, "from 0 to 20000, not 1000000000"},
    {{FILE_OF("a.csv", "5,0,0,9,0,0,1,2,0,0,1,1")}, "value 8 (an obstacle's number of vertices)"},
    {{FILE_OF("a.csv", "5,0,0,9,0,0,2,150000,150000")}, "more vertices than the limit"},
    {{FILE_OF("a.csv", "5,0,inf,9,0,0,0")}, "value 3 (the start) must be a number"},
    {{FILE_OF("a.csv", "5,0,0,9e9,0,0,0")}, "each side must be from"},
};

START_TEST(the_error_names_the_cause) {
    check_refused(UPLOAD(faults[_i].files[0], faults[_i].files[1]), faults[_i].error);
}

START_TEST(options_are_checked) {
    check_refused((Files){{MAP}, {.cell_size = NAN}}, "cell_size must be from");
    check_refused((Files){0}, "no file");
    check_warned((Files){{FILE_OF("a.csv", CASE)}, {.cell_size = 2}}, "cell_size was not used");
    check_warned(UPLOAD(FILE_OF("a.csv", "Hall\n\n0,1")), "down to line 1 was taken for a title");
}

static bool after_countdown(void *calls_left) {
    return --*(int *)calls_left < 0;
}

START_TEST(a_stop_leaves_no_scene_and_no_error) {
    Scene scene = {0};
    ValidationError error;
    int calls = 0;
    while (!map_files_read(&same_grids[_i], 1, (MapOptions){0}, &scene,
                           (Stop){after_countdown, &(int){calls++}}, &error))
        ck_assert(!scene.world && !*error.detail);
    ck_assert_int_gt(calls, 2);
    scene_free(&scene);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_grid_reads_the_same_however_it_was_saved, 0,
                        sizeof same_grids / sizeof *same_grids);
    tcase_add_test(tests, scenarios_become_problems_in_metres);
    tcase_add_loop_test(tests, a_tpcap_case_is_moved_to_the_origin, 0,
                        sizeof same_cases / sizeof *same_cases);
    tcase_add_loop_test(tests, the_error_names_the_cause, 0, sizeof faults / sizeof *faults);
    tcase_add_test(tests, options_are_checked);
    tcase_add_loop_test(tests, a_stop_leaves_no_scene_and_no_error, 2, 4);
}
