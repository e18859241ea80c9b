// Reads a table of 0 (free) and 1 (blocked), top row first, as numpy.savetxt or a spreadsheet writes it.
#include "server/maps/formats.h"

// `cells` has room for `width` cells. Further cells are only counted.
typedef struct Row {
    uint8_t *cells;
    int width, count;
} Row;

static void add_cell(Row *row, bool blocked) {
    if (row->count < row->width) row->cells[row->count] = blocked ? CELL_BLOCKED : CELL_FREE;
    row->count++;
}

// Reads a row such as "00101", with no separators. Returns false, and changes nothing, for any other row.
static bool add_packed_row(Row *row, Slice line) {
    Slice digits = words_of(line).rest;
    for (const char *at = digits.begin; at < digits.end; at++) {
        if (*at != '0' && *at != '1') return false;
    }
    for (const char *at = digits.begin; at < digits.end; at++) add_cell(row, *at == '1');
    return true;
}

// Two commas or semicolons in a row mean an empty cell. Ignoring it would shift all the cells after it.
static bool contains_empty_cell(Slice separator) {
    int delimiters = 0;
    for (; separator.begin < separator.end; separator.begin++)
        delimiters += *separator.begin == ',' || *separator.begin == ';';
    return delimiters > 1;
}

static bool read_row(const InputFile *file, int number, Slice line, Row *row) {
    if (add_packed_row(row, line)) return true;
    Words words = words_of(line);
    for (Slice word, separator = {words.rest.begin, NULL}; words_next(&words, &word);
         separator.begin = word.end) {
        separator.end = word.begin;
        if (contains_empty_cell(separator))
            return file_error(file, number, "cell %d is empty; write 0 for a free cell", row->count + 1);
        double value;
        if (!slice_to_number(word, &value) || (value != 0 && value != 1))
            return file_error(file, number,
                              "cell %d is \"%.*s\", but a plain grid holds only 0 (free) and 1 (blocked)",
                              row->count + 1, SLICE_ARGS(word));
        add_cell(row, value == 1);
    }
    return true;
}

// The first row gives the width, and the number of lines gives the height.
static World *create_grid(const InputFile *file, Lines lines) {
    Row first = {0};
    int rows = 0, first_line = NO_LINE;
    for (Slice line; lines_next(&lines, &line); rows++) {
        if (rows > 0) continue;
        first_line = lines.number;
        if (!read_row(file, first_line, line, &first)) return NULL;
    }
    return input_file_create_grid(file, first_line, first.count, rows, input_file_cell_size(file));
}

bool plain_grid_read(const InputFile *file) {
    Lines lines = input_file_table(file);
    World *world = create_grid(file, lines);
    if (!world) return false;
    Row row = {.cells = world->grid.cells, .width = world->grid.columns};
    for (Slice line; lines_next(&lines, &line); row.cells += row.width) {
        row.count = 0;
        if (input_file_is_stopped(file) || !read_row(file, lines.number, line, &row)) return false;
        if (row.count != row.width)
            return file_error(file, lines.number, "the row has %d cells, but the first has %d", row.count,
                              row.width);
    }
    return true;
}
