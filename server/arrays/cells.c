// The cells of one line of a table.
#include "server/arrays/cells.h"

#include <string.h>

#include "server/arrays/reader.h"

static bool is_delimiter(char character) {
    return character == ',' || character == ';' || character == '|';
}

static bool starts_comment(const char *at, const char *end) {
    if (*at == '#') return slice_starts_comment((Slice){at, end});
    return *at == '%' || (*at == '/' && end - at > 1 && at[1] == '/');
}

// Moves to the next cell, or to the end of the line. Returns the number of commas, semicolons and bars.
static int skip_separator(Cells *cells) {
    const char *at = cells->rest.begin, *end = cells->rest.end;
    int delimiters = 0;
    while (at < end) {
        if (is_delimiter(*at) || (*at == '\t' && cells->tabs_are_delimiters)) {
            delimiters++;
            at++;
        } else if (array_space_at(at, end)) {
            at += array_space_at(at, end);
        } else if (*at == '"' && end - at > 1 && at[1] == '"') {
            at += 2;
        } else {
            // In the middle of a row, "#REF" or "%" is a bad value rather than a comment.
            bool may_comment = at == cells->rest.begin ? !cells->has_cell : !is_delimiter(at[-1]);
            if (may_comment && starts_comment(at, end)) at = end;
            break;
        }
    }
    cells->rest.begin = at;
    return delimiters;
}

// Whether spaces separate several numbers, and each has at most one comma and no point: 1,5 -2 0,25.
static bool has_spaced_decimal_commas(Slice line) {
    if (!memchr(line.begin, ',', slice_length(line))) return false;
    bool has_space = false, word_has_comma = false;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == ' ') {
            has_space = true;
            word_has_comma = false;
        } else if (*at == ',') {
            if (word_has_comma || at == line.begin || at + 1 == line.end || !array_is_digit(at[-1]) ||
                !array_is_digit(at[1]))
                return false;
            word_has_comma = true;
        } else if (!array_is_digit(*at) && *at != '-' && *at != '+' && *at != 'e' && *at != 'E') {
            return false;
        }
    }
    return has_space;
}

// A spreadsheet puts quotes around a whole line that was pasted into one of its cells.
static Slice without_outer_quotes(Slice line) {
    if (slice_length(line) < 3 || *line.begin != '"' ||
        memchr(line.begin + 1, '"', slice_length(line) - 1) != line.end - 1)
        return line;
    return (Slice){line.begin + 1, line.end - 1};
}

Cells cells_of(Slice line, bool tabs_are_delimiters) {
    Cells cells = {.rest = without_outer_quotes(line), .tabs_are_delimiters = tabs_are_delimiters};
    cells.indent = skip_separator(&cells);
    Slice inner = cells.rest;
    // Only what stands before a comment decides the decimal mark.
    for (const char *mark = "#%/"; *mark; mark++) {
        const char *found = memchr(inner.begin, *mark, slice_length(inner));
        if (found && found > inner.begin && array_space_at(found - 1, found)) inner.end = found;
    }
    while (inner.end > inner.begin &&
           (is_delimiter(inner.end[-1]) || array_space_at(inner.end - 1, inner.end)))
        inner.end--;
    for (const char *mark = ";\t|"; *mark; mark++)
        cells.decimal_comma |= memchr(inner.begin, *mark, slice_length(inner)) != NULL;
    cells.decimal_comma |= has_spaced_decimal_commas(inner);
    return cells;
}

static Slice take_cell(Cells *cells) {
    const char *begin = cells->rest.begin, *at = begin, *end = cells->rest.end;
    const char *quote = *at == '"' || *at == '\'' ? memchr(at + 1, *at, (size_t)(end - at - 1)) : NULL;
    if (quote) {
        cells->rest.begin = quote + 1;
        Slice cell = {array_skip_spaces(begin + 1, quote), quote};
        while (cell.end > cell.begin && cell.end[-1] == ' ') cell.end--;
        return cell;
    }
    for (at++; at < end && !array_space_at(at, end); at++) {
        if (is_delimiter(*at) && !(cells->decimal_comma && *at == ',' && array_is_digit(at[-1]) &&
                                   end - at > 1 && array_is_digit(at[1])))
            break;
    }
    cells->rest.begin = at;
    return (Slice){begin, at};
}

static void note_separator(Cells *cells, Slice separator, int delimiters) {
    bool has_tab = false;
    for (const char *at = separator.begin; at < separator.end; at++) {
        has_tab |= *at == '\t';
        cells->has_semicolon |= *at == ';';
    }
    cells->has_delimiter |= delimiters > 0 || has_tab;
    cells->has_bare_space |= delimiters == 0 && !has_tab;
    cells->has_comma_between_digits |=
        array_is_digit(separator.begin[-1]) && *separator.begin == ',' && array_is_digit(separator.begin[1]);
    cells->empty_pending = delimiters > 1 ? delimiters - 1 : 0;
}

bool cells_next(Cells *cells, Slice *cell) {
    if (cells_are_over(cells)) return false;
    if (cells->empty_pending > 0) {
        cells->empty_pending--;
        *cell = (Slice){cells->rest.begin, cells->rest.begin};
        return true;
    }
    *cell = take_cell(cells);
    cells->has_cell = true;
    const char *after = cells->rest.begin;
    int delimiters = skip_separator(cells);
    if (!cells_are_over(cells)) note_separator(cells, (Slice){after, cells->rest.begin}, delimiters);
    return true;
}
