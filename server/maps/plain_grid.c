// A table of 0 (free) and 1 (blocked), top row first, as numpy.savetxt or a spreadsheet writes it.
#include "server/maps/formats.h"

// Room for `width` cells. Any further ones are only counted.
typedef struct Row {
    uint8_t *cells;
    int width, count;
} Row;

static void add_cell(Row *row, bool blocked) {
    if (row->count < row->width) row->cells[row->count] = blocked ? CELL_BLOCKED : CELL_FREE;
    row->count++;
}

// A row may be one word, with nothing between its digits. False, and the row unchanged, if this is not one.
static bool add_packed_row(Row *row, Slice line) {
    Slice digits = words_of(line).rest;
    for (const char *at = digits.begin; at < digits.end; at++) {
        if (*at != '0' && *at != '1') return false;
    }
    for (const char *at = digits.begin; at < digits.end; at++) add_cell(row, *at == '1');
    return true;
}

// Two commas or semicolons with nothing between them would shift the cells that follow.
static bool hides_empty_cell(Slice gap) {
    int marks = 0;
    for (; gap.begin < gap.end; gap.begin++) marks += *gap.begin == ',' || *gap.begin == ';';
    return marks > 1;
}

static bool read_row(const InputFile *source, int number, Slice line, Row *row) {
    if (add_packed_row(row, line)) return true;
    Words words = words_of(line);
    for (Slice word, gap = {words.rest.begin, NULL}; words_next(&words, &word); gap.begin = word.end) {
        gap.end = word.begin;
        if (hides_empty_cell(gap))
            return file_error(source, number, "cell %d is empty; write 0 for a free cell", row->count + 1);
        double value;
        if (!slice_to_number(word, &value) || (value != 0 && value != 1))
            return file_error(source, number,
                              "cell %d is \"%.*s\", but a plain grid holds only 0 (free) and 1 (blocked)",
                              row->count + 1, SLICE_ARGS(word));
        add_cell(row, value == 1);
    }
    return true;
}

static World *create_to_fit(const InputFile *source, Lines lines) {
    Row first = {0};
    int rows = 0, first_line = NO_LINE;
    for (Slice line; lines_next(&lines, &line); rows++) {
        if (rows > 0) continue;
        first_line = lines.number;
        if (!read_row(source, first_line, line, &first)) return NULL;
    }
    return source_create_grid(source, first_line, first.count, rows, source_cell_size(source));
}

bool plain_grid_read(const InputFile *source) {
    Lines lines = source_table(source);
    World *world = create_to_fit(source, lines);
    if (!world) return false;
    Row row = {.cells = world->grid.cells, .width = world->grid.columns};
    for (Slice line; lines_next(&lines, &line); row.cells += row.width) {
        row.count = 0;
        if (source_is_stopped(source) || !read_row(source, lines.number, line, &row)) return false;
        if (row.count != row.width)
            return file_error(source, lines.number, "the row has %d cells, but the first has %d", row.count,
                              row.width);
    }
    return true;
}
