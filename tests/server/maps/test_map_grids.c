// Plain grids in their printed forms, and how they are told from TPCAP cases and paths.
#include "tests/server/maps/uploads.h"

static const struct {
    MapFile file;
    const char *warning;
} same_grids[] = {
    {FILE_OF("a.txt", "[[1, 0, 0], [0, 0, 1]]"), "a.txt was read as a Python list of 2 rows and 3 columns"},
    {FILE_OF("a.py", "grid = [\n  [True, False, False],  # top\n  [False, False, True],\n]"),
     "a Python list"},
    {FILE_OF("a.py", "['100', '001']"), "a Python list"},
    {FILE_OF("a.txt", "array([[1, 0, 0], [0, 0, 1]], dtype=uint8)"), "a printed NumPy array"},
    {FILE_OF("a.m", "map = [1 0 0; 0 0 1];"), "a MATLAB matrix"},
    {FILE_OF("a.txt", "map =\n\n  2×3 logical array\n\n   1   0   0\n   0   0   1\n"), "a MATLAB matrix"},
    {FILE_OF("a.txt", "map =\n Columns 1 through 2\n 1 0\n 0 0\n Column 3\n 0\n 1\n"), "a MATLAB matrix"},
    {FILE_OF("a.txt", "Out[3]: [[1, 0, 0], [0, 0, 1]]"), "a Python list"},
    {FILE_OF("a.txt", "My grid\n1 0 0\n0 0 1"), "a title"},
    {FILE_OF("a.txt", "[100]\n[001]"), "2 rows and 3 columns"},
    {FILE_OF("a.txt", "[1][0][0]\n[0][0][1]"), "2 rows and 3 columns"},
    {FILE_OF("a.txt", "(2, 3)\n1 0 0\n0 0 1"), "a title"},
    {FILE_OF("a.txt", "(2, 3)\n[[1 0 0] [0 0 1]]"), "a title"},
    {FILE_OF("a.txt", "Floor: [1]\n1,0,0\n0,0,1"), "a title"},
    {FILE_OF("a.txt", "[[1, 0, 0],\n [0, 0, 1]"), "2 rows and 3 columns"},
    {FILE_OF("a.txt", "[1;0;0]\n[0;0;1]"), "2 rows and 3 columns"},
    {FILE_OF("a.csv", "100,0,0\n0,0,100\n"), "100 blocks"},
};

START_TEST(the_answer_says_how_a_grid_was_read) {
    check_cells(UPLOAD(same_grids[_i].file), "#../..#");
    check_warned(UPLOAD(same_grids[_i].file), same_grids[_i].warning);
}

START_TEST(only_a_true_index_is_left_out) {
    MapFile indexed = FILE_OF("a.csv", ",a,b\n0,1,0\n1,0,0\n2,0,1\n");
    check_cells(UPLOAD(indexed), "#./../.#");
    check_warned(UPLOAD(indexed), "after the rows' numbers");
    check_cells(UPLOAD(FILE_OF("a.txt", "My grid\n0 1 0\n1 0 0")), ".#./#..");
    check_cells(UPLOAD(FILE_OF("a.txt", "Out[3]: [[0, 1], [1, 0]]")), ".#/#.");
}

START_TEST(a_single_row_or_column_keeps_its_shape) {
    check_cells(UPLOAD(FILE_OF("a", "[0,1,0]")), ".#.");
    check_cells(UPLOAD(FILE_OF("a", "[001]")), "..#");
    check_cells(UPLOAD(FILE_OF("a", "[0][0][1]")), "..#");
    check_cells(UPLOAD(FILE_OF("a", "start = (0, 1)\n[1, 0]")), "#.");
    check_cells(UPLOAD(FILE_OF("a", "10\n10\n10\n10\n11\n10\n00")), "#./#./#./#./##/#./..");
    check_cells(UPLOAD(FILE_OF("a", "[[0], [1], [0]]")), "./#/.");
    check_cells(UPLOAD(FILE_OF("a", "[001]\n[000]")), "..#/...");
}

START_TEST(minus_one_is_unknown) {
    MapFile file = FILE_OF("a.csv", "-1,0,100\n0,-1,0");
    check_cells(UPLOAD(file), "?.#/.?.");
    check_cells((Files){{file}, {.unknown_is_free = true}}, "..#/...");
}

START_TEST(a_case_that_starts_like_a_grid_is_a_case) {
    Scene scene = accepted(UPLOAD(FILE_OF("a.csv", "0,0,0,100,0,0,1,3,4,4,6,4,5,5")));
    ck_assert(scene.world->polygon_count == 1 && scene_problem(&scene, 0).goal.pose.x == 100);
    scene_free(&scene);
    scene = accepted(UPLOAD(FILE_OF("a.csv", "0,0,0,100,0,0,0")));
    ck_assert(scene.world->polygon_count == 0 && scene_problem(&scene, 0).goal.pose.x == 100);
    scene_free(&scene);
}

static const struct {
    MapFile file;
    const char *error;
    bool names_tpcap;
} faults[] = {
    {FILE_OF("a", "[0, 1, 0, 0]"), "one list of 4 values", false},
    {FILE_OF("a", "0,1,0;1,0,0"), "put [ and ] around", false},
    {FILE_OF("a", "[[0, 1], [1, 0]"), "lacks its", false},
    {FILE_OF("a", "[[0 1\n 0 0]\n [1 0\n 0 0]"), "lacks its", false},
    {FILE_OF("a", "a = [[0, 1],\n[1, 0],\n[1, 1]"), "lacks its", false},
    {FILE_OF("a", "[[0 1]\n [1 0]]\n[[0 1]\n [1 0]]"), "more than one table", false},
    {FILE_OF("a", "nan,0\n0,1\n1,0"), "nan", false},
    {FILE_OF("a", "[0 1 0 0;]"), "one list of 4 values", false},
    {FILE_OF("a", "0100;0010"), "each row on its own line", false},
    {FILE_OF("a", "0 1 0; 0 0 1"), "put [ and ] around", false},
    {FILE_OF("a", "[[0 0 ... 0 0]\n ...\n [0 0 ... 0 0]]"), "left out", false},
    {FILE_OF("a", "0,1,0\n0,100,0"), "line 2: value 2 of row 2 is 100", false},
    {FILE_OF("a", ",0,1,2\n0,0,1,0\n1,1,0,0"), "index=False", false},
    {FILE_OF("a", "0,1;1,0"), "is 0.1", false},
    {FILE_OF("a", "0,-1,0\n0,1,0"), "mixes the two", false},
    {FILE_OF("a", "0,1,2\n0,1,0"), "numbers the columns", false},
    {FILE_OF("a", "0,1\n0,1"
                  "\n\n[[0,1]]"),
     "line 4", false},
    {FILE_OF("a", "x,y,yaw\n4,3,0\n5,3,0\n6,3,0\n"), "If this is a path", false},
    {FILE_OF("a", "[(4, 3, 0), (5, 3, 0), (6, 3, 0)]"), "If this is a path", false},
    {FILE_OF("a", "4,3,0\n5,3,0\n6,3\n"), "line 3: row 3 has 2 values", false},
    {FILE_OF("a", "5,0,0\n9,0,0\n1\n3\n4,4\n6,4\n"), "ends after 12 numbers", true},
};

START_TEST(no_other_format_is_blamed) {
    Scene scene = {0};
    ValidationError error;
    ck_assert(!read_upload(UPLOAD(faults[_i].file), &scene, &error));
    ck_assert_msg(strstr(error.detail, faults[_i].error), "%s", error.detail);
    ck_assert_msg((strstr(error.detail, "TPCAP") != NULL) == faults[_i].names_tpcap, "%s", error.detail);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_answer_says_how_a_grid_was_read, 0,
                        sizeof same_grids / sizeof *same_grids);
    tcase_add_test(tests, only_a_true_index_is_left_out);
    tcase_add_test(tests, a_single_row_or_column_keeps_its_shape);
    tcase_add_test(tests, minus_one_is_unknown);
    tcase_add_test(tests, a_case_that_starts_like_a_grid_is_a_case);
    tcase_add_loop_test(tests, no_other_format_is_blamed, 0, sizeof faults / sizeof *faults);
}
