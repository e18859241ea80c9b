// Reads a grid of 0 and 1 that has a row on each line, whatever brackets and separators stand around them.
#include <string.h>

#include "server/arrays/reader.h"

static int count_of(Slice text, char character) {
    int count = 0;
    for (const char *at = text.begin; at < text.end; at++) count += *at == character;
    return count;
}

// Whether a title may be a damaged first row, as in "nan,0" or "grid = [[0, 1],".
static bool may_be_row(Slice title, int columns) {
    const char *bracket = memchr(title.begin, '[', slice_length(title));
    Words words = words_of(title);
    Slice word;
    int count = 0;
    bool starts_as_row = false, has_listed_value = false;
    for (; words_next(&words, &word); count++) {
        if (count == 0)
            starts_as_row =
                array_is_value(word) || (bracket && bracket < word.begin && word.end < words.rest.end);
        has_listed_value |= bracket && word.begin > bracket && array_is_value(word);
    }
    return (starts_as_row && count == columns) ||
           (has_listed_value && count_of(title, '[') > count_of(title, ']'));
}

static bool read_row(ArrayReader *reader, Slice line) {
    Words words = words_of(line);
    if (array_is_packed_row(reader, words.rest)) return array_add_packed_row(reader, words.rest);
    int gaps = 0, with_bracket = 0, with_semicolon = 0;
    for (Slice word, gap = {0}; words_next(&words, &word); gap.begin = word.end) {
        double number;
        if (!slice_to_number(word, &number) || (number != 0 && number != 1)) return false;
        if (gap.begin) {
            gap.end = word.begin;
            if (count_of(gap, ',') + count_of(gap, ';') > 1) return false; // an empty cell
            gaps++;
            with_bracket += count_of(gap, '[') + count_of(gap, ']') > 0;
            with_semicolon += count_of(gap, ';') > 0;
        }
        if (!array_add(reader, number, word)) return false;
    }
    // Brackets or semicolons between only some of the values separate several rows.
    return (with_bracket == 0 || with_bracket == gaps) && (with_semicolon == 0 || with_semicolon == gaps);
}

bool array_read_loose_rows(Slice text, ArrayVisitor visitor, Array *array) {
    *array = (Array){.form = ARRAY_COLUMNS};
    ArrayReader reader = {.array = array, .visitor = visitor};
    Lines lines = {.rest = text}, above = lines;
    int titles = lines_skip_titles(&lines), opened_rows = 0;
    bool is_nested = false;
    if (titles > MAX_TITLE_LINES) return false;
    if (titles > 0) array->title_line = lines.number;
    for (Slice line; lines_next(&lines, &line);) {
        reader.value.line = lines.number;
        int opened = count_of((Slice){line.begin, words_of(line).rest.begin}, '[');
        if (array->rows > 0 && opened > 1 && count_of(line, '[') == opened) return false; // a second table
        is_nested = opened > 1 && count_of(line, '[') > opened;
        opened_rows += array->rows > 0 && opened > 0;
        if (!read_row(&reader, line) || !array_end_row(&reader)) return false;
    }
    for (Slice title; titles-- > 0 && lines_next(&above, &title);) {
        if (may_be_row(title, array->columns)) return false;
    }
    if (array->rows == 1 && is_nested) return false; // [[0], [1]] is a column
    // If only some lines open a list, the others continue a wrapped row.
    return array->rows > 0 && (opened_rows == 0 || opened_rows == array->rows - 1);
}
