// Tables of numbers, as people print and save them.
#include <math.h>
#include <string.h>

#include "engine/support/random.h"
#include "server/arrays/array.h"
#include "server/support/buffer.h"
#include "tests/support/suite.h"

enum { MAX_SIDE = 40 };

typedef struct Table {
    Array array;
    double values[MAX_SIDE][MAX_SIDE];
    int count;
} Table;

static bool keep(void *context, const ArrayValue *value) {
    Table *table = context;
    table->values[value->row][value->column] = value->number;
    table->count++;
    return true;
}

static bool read_table(const char *bytes, size_t length, Table *table) {
    *table = (Table){0};
    return array_read((Slice){bytes, bytes + length}, (ArrayVisitor){keep, table, .accepts_words = true},
                      &table->array);
}

static Table accepted(const char *bytes, size_t length, int rows, int columns) {
    Table table;
    ck_assert_msg(read_table(bytes, length, &table), "%.*s\n%s", (int)length, bytes, table.array.error);
    ck_assert_msg(table.array.rows == rows && table.array.columns == columns && table.count == rows * columns,
                  "%.*s\nis %d × %d", (int)length, bytes, table.array.rows, table.array.columns);
    return table;
}

static const struct {
    const char *text, *form;
} same_tables[] = {
    {"1.5,-2,0\n3,4000,1", "columns"},
    {"Run 3\r\n\r\nx (m);y (m);yaw\r\n1,5;-2;0\r\n;;\r\n3;4000;1\r\n", "columns"},
    {"1,5 -2,0 0\n3 4000 1,0", "columns"},
    {"\"1.5,-2,0\"\n\"3,4000,1\"\n", "columns"},
    {"x\ty\tyaw\n1.5\t\t-2\t\t0\n3\t\t4000\t1", "columns"},
    {"| x | y | yaw |\n|---|---|---|\n| 1.5 | -2 | 0 |\n| 3 | 4000 | 1 |", "columns"},
    {"# x y yaw\n1.5e0 -2 0 # start\n3. 4e3 1\n", "columns"},
    {"path = [(1.5, -2, 0), (3., 4000, 1),]", "python"},
    {"[(np.float64(1.5), np.int64(-2), False), (np.float32(3.0), 4000, np.True_)]", "python"},
    {"```csv\n1.5,-2,0\n3,4000,1\n```\n", "columns"},
    {"```python\n[[1.5, -2, 0], [3, 4000, 1]]\n```\n", "python"},
    {"(1.5, -2, 0)\n(3, 4000, 1)\n", "python"},
    {"{{1.5, -2, 0}, {3, 4000, 1}};", "python"},
    {">>> a\narray([[ 1.5e+00, -2.0e+00,  0.0e+00],\n       [ 3.0e+00,  4.0e+03,  1.0e+00]], "
     "dtype=float32)\n>>> ",
     "numpy"},
    {"[array([1.5, -2, 0]), array([3, 4000, 1])]", "numpy"},
    {"[[ 1.5 -2.\n  0. ]\n [ 3. 4000.\n  1. ]]", "numpy"},
    {"p = [1.5 -2 0; 3 4000 1];", "matlab"},
    {"p = [1.5 -2 ...\n 0 % start\n 3 4000 1];", "matlab"},
    {"p =\n\n   1.0e+03 *\n\n    0.0015   -0.0020         0\n    0.0030    4.0000    0.0010\n\n>> ",
     "matlab"},
    {"ans =\n  Columns 1 through 2\n 1.5 -2\n 3 4000\n  Column 3\n 0\n 1\n", "matlab"},
};

START_TEST(a_table_reads_the_same_in_every_form) {
    Table table = accepted(same_tables[_i].text, strlen(same_tables[_i].text), 2, 3);
    const double expected[2][3] = {{1.5, -2, 0}, {3, 4000, 1}};
    for (int i = 0; i < 6; i++) ck_assert_double_eq(table.values[i / 3][i % 3], expected[i / 3][i % 3]);
    ck_assert_str_eq(array_form_name(table.array.form), same_tables[_i].form);
}

static const char *const tables_with_gaps[] = {
    "x,note,y,more\n1,start,2,a\n3,,4,\n",
    "x,note,y,more\n1,start,2\n3,,4,a\n",
    "x\tnote\ty\tmore\n1\tstart\t2\t7\n3\t\t4\t\n",
};

START_TEST(an_empty_cell_under_a_header_shifts_nothing) {
    Table table = accepted(tables_with_gaps[_i], strlen(tables_with_gaps[_i]), 2, 4);
    ck_assert(table.array.name_count == 4 && table.array.header_line == 1 && table.array.title_line == 0);
    ck_assert(table.values[0][2] == 2 && isnan(table.values[1][1]) && table.values[1][2] == 4);
}

static const struct {
    const char *text;
    int line;
    const char *error;
} faults[] = {
    {"[[1 2]\n [3 4]\n ...\n [5 6]]", 3, "left out"},
    {"array([[1, 2, ..., 3],\n [1, 2, ..., 3]], shape=(2, 2000))", 1, "left out"},
    {"   x  y\n0  1  2\n..  ...  ...\n9  1  2", 3, "left out"},
    {"1,2,3\n4,5\n", 2, "row 2 has 2 values, but the first has 3"},
    {"1,2,3\n4,,6\n", 2, "value 2 is empty"},
    {"1,2,3\n4,nan,6\n", 2, "\"nan\""},
    {"1;2,5\n1.000;2", 2, "one decimal mark"},
    {"[[1, 2], [3, 4]", 1, "lacks its \"]\""},
    {"[[1, 2], [3, 4]]\n[[1, 2], [3, 4]]", 2, "more than one table"},
    {"goal: (9, 3)\n(4, 3)\n(9, 3)", 1, "only this list has a label"},
    {"2\n1 2 3\n4 5 6", 2, "the table's size"},
    {"0 [1, 2]\n1 [3, 4]", 1, "numbers outside any list"},
    {"[[1, 2], 3]", 1, "mixed"},
    {"[1 2; 3 4]'", 1, "transpose"},
    {"{(1, 2), (3, 4)}", 1, "a set"},
    {"[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]", 1, "deeper than the limit"},
    {"Columns 1 through 2\n1 2\nColumn 4\n3", 3, "column 3 should come next"},
    {"\x80\x04\x95", 0, "pickle"},
    {"PK\x03\x04", 0, ".npz"},
    {"MATLAB 5.0 MAT-file", 0, ".mat"},
};

START_TEST(the_error_names_the_line_and_the_cause) {
    Table table;
    ck_assert(!read_table(faults[_i].text, strlen(faults[_i].text), &table));
    ck_assert_msg(strstr(table.array.error, faults[_i].error), "%s", table.array.error);
    ck_assert_int_eq(table.array.error_line, faults[_i].line);
}

static Buffer npy_file(const char *type, const char *order, const char *shape, const char *values,
                       size_t length) {
    char header[128];
    int size = snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", type,
                        order, shape);
    Buffer file = {0};
    buffer_append(&file, "\x93NUMPY\1\0", 8);
    buffer_append(&file, (char[]){(char)size, 0}, 2);
    buffer_append(&file, header, (size_t)size);
    buffer_append(&file, values, length);
    return file;
}

START_TEST(a_damaged_or_pickled_npy_file_is_refused) {
    static const char *const files[][3] = {
        {"'|O'", "(2, 1)", "never loaded"},  {"'<c8'", "(1, 1)", "<c8"},
        {"[('x', '<f8')]", "(1,)", "named"}, {"'|u1'", "(3, 3)", "cut short"},
        {"'|u1'", "(2, 2)", "second array"}, {"'|u1'", "(2, 2, 2)", "3 dim"},
        {"'<f8'", "(1, 1)", "not a finite"}, {"'|u1'", "(1e300, 1e300)", "cut short"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        Buffer file = npy_file(files[i][0], "False", files[i][1], "\xff\xff\xff\xff\xff\xff\xff\xff", 8);
        Table table;
        ck_assert(!read_table(file.data, file.length, &table));
        ck_assert_msg(strstr(table.array.error, files[i][2]), "%s", table.array.error);
        buffer_free(&file);
    }
}

START_TEST(an_npy_file_in_fortran_order_is_not_transposed) {
    Buffer file = npy_file("'>i2'", "True", "(2, 3)", "\0\1\0\4\0\2\0\5\1\0\xff\xfa", 12);
    Table table = accepted(file.data, file.length, 2, 3);
    const double expected[2][3] = {{1, 2, 256}, {4, 5, -6}};
    for (int i = 0; i < 6; i++) ck_assert_double_eq(table.values[i / 3][i % 3], expected[i / 3][i % 3]);
    buffer_free(&file);
}

// What stands before all, before a row, between values, after a row, between rows and after all.
static const char *const styles[][6] = {
    {"", "", ",", "", "\n", "\n"},
    {"My table\r\n", " ", "\t", "", "\r\n", ""},
    {"a = [", "(", ", ", ")", ", ", ",]"},
    {"[", "[", "  ", "]", "\n ", "]"},
    {"array([", "[", ",\n", "]", ",\n", "])"},
    {"a = [", "", " ", "", "; ", "];"},
    {"", "[", ", ", "]", "\n", ""},
};

START_TEST(random_tables_come_back_exactly) {
    Random random = random_from_seed((uint64_t)_i);
    const char *const *style = styles[_i];
    for (int round = 0; round < 100; round++) {
        int rows = 1 + random_below(&random, 12), columns = 2 + random_below(&random, 20);
        double values[MAX_SIDE][MAX_SIDE] = {0};
        Buffer text = {0};
        buffer_format(&text, "%s", style[0]);
        for (int row = 0; row < rows; row++) {
            buffer_format(&text, "%s%s", row ? style[4] : "", style[1]);
            for (int column = 0; column < columns; column++) {
                double value = ldexp(random_between(&random, -1, 1), random_below(&random, 60) - 30);
                values[row][column] = random_below(&random, 3) ? value : trunc(value);
                buffer_format(&text, "%s%.17g", column ? style[2] : "", values[row][column]);
            }
            buffer_format(&text, "%s", style[3]);
        }
        buffer_format(&text, "%s", style[5]);
        Table table = accepted(text.data, text.length, rows, columns);
        for (int i = 0; i < rows * columns; i++) {
            if (table.values[i / columns][i % columns] != values[i / columns][i % columns])
                ck_abort_msg("value %d of round %d", i, round);
        }
        buffer_free(&text);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_table_reads_the_same_in_every_form, 0,
                        sizeof same_tables / sizeof *same_tables);
    tcase_add_loop_test(tests, an_empty_cell_under_a_header_shifts_nothing, 0,
                        sizeof tables_with_gaps / sizeof *tables_with_gaps);
    tcase_add_loop_test(tests, the_error_names_the_line_and_the_cause, 0, sizeof faults / sizeof *faults);
    tcase_add_test(tests, a_damaged_or_pickled_npy_file_is_refused);
    tcase_add_test(tests, an_npy_file_in_fortran_order_is_not_transposed);
    tcase_add_loop_test(tests, random_tables_come_back_exactly, 0, sizeof styles / sizeof *styles);
}
