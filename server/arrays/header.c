// Reads the names above the columns of a table.
#include <string.h>

#include "server/arrays/cells.h"
#include "server/arrays/reader.h"

// Names may hold spaces, so a header is split only at its strongest kind of separator.
static char find_separator(Slice line) {
    for (const char *mark = ";\t|,"; *mark; mark++) {
        if (memchr(line.begin, *mark, slice_length(line))) return *mark;
    }
    return ' ';
}

static Slice trim(Slice name) {
    while (name.begin < name.end && *name.begin && strchr(" \t\"',", *name.begin)) name.begin++;
    while (name.begin < name.end && name.end[-1] && strchr(" \t\"',", name.end[-1])) name.end--;
    return name;
}

// Returns the number of names, or 0 if there are too many.
static int split_names(Slice line, Slice *names) {
    char separator = find_separator(line);
    int count = 0;
    for (const char *at = line.begin; at < line.end;) {
        const char *begin = at;
        for (bool quoted = false; at < line.end && (quoted || *at != separator); at++) quoted ^= *at == '"';
        Slice name = trim((Slice){begin, at});
        if (at < line.end) at++;
        if (name.begin == name.end) continue;
        if (separator == ' ' && count > 0 && (*name.begin == '(' || *name.begin == '[')) {
            names[count - 1].end = name.end; // a unit, as in "x (m)"
        } else {
            if (count == ARRAY_MAX_NAMES) return 0;
            names[count++] = name;
        }
    }
    return count;
}

// pandas writes the rows' numbers in a first column that has no name.
static bool starts_with_index(Lines rows) {
    int count = 0;
    double first = 0, number;
    for (Slice line, cell; lines_take(&rows, &line);) {
        Cells cells = cells_of(line, false);
        if (!cells_next(&cells, &cell)) continue;
        if (!slice_to_number(cell, &number) || memchr(cell.begin, '.', slice_length(cell))) return false;
        if (count == 0) first = number;
        if (number != first + count++) return false;
    }
    return count > 0 && (first == 0 || first == 1);
}

int header_count_fields(Slice line, char separator) {
    int count = 1;
    bool is_quoted = false;
    for (const char *at = line.begin; at < line.end; at++) {
        is_quoted ^= *at == '"';
        count += !is_quoted && *at == separator;
    }
    return count;
}

int header_find_width(Slice line, Lines rows) {
    char separator = find_separator(line);
    int width = separator == ' ' ? 0 : split_names(line, (Slice[ARRAY_MAX_NAMES]){0});
    for (Slice row; width > 1 && lines_next(&rows, &row);) {
        if (header_count_fields(row, separator) == width) return width;
    }
    return 0;
}

bool header_read(Array *array, Slice line, Lines rows) {
    int count = split_names(line, array->names);
    if (count > 1 && count == array->columns - 1 && count < ARRAY_MAX_NAMES && starts_with_index(rows)) {
        memmove(array->names + 1, array->names, (size_t)count++ * sizeof *array->names);
        array->names[0] = (Slice){line.begin, line.begin};
    }
    array->name_count = count == array->columns ? count : 0;
    return array->name_count > 0;
}
