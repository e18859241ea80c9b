// Values, rows and errors, for the readers of all forms of arrays.
#include "server/arrays/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool array_fail(ArrayReader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reader->array->error, sizeof reader->array->error, format, arguments);
    va_end(arguments);
    reader->array->error_line = reader->value.line;
    return false;
}

bool array_refuse_word(ArrayReader *reader, Slice word) {
    if (slice_equals_nocase(word, "...") || slice_equals_nocase(word, "..") || slice_equals_nocase(word, "…"))
        return array_fail(reader, "\"...\" stands for values that were left out of the print; print a NumPy "
                                  "array whole with print(a.tolist()), or save it with numpy.save");
    if (word.begin < word.end && (*word.begin == '[' || *word.begin == '('))
        return array_fail(reader,
                          "a list starts at \"%.*s\", after numbers outside any list; remove those numbers",
                          SLICE_ARGS(word));
    if (word.begin == word.end) return array_fail(reader, "value %d is empty", reader->value.column + 1);
    return array_fail(reader, "value %d is \"%.*s\", which is not a finite number", reader->value.column + 1,
                      SLICE_ARGS(word));
}

bool array_end_row(ArrayReader *reader) {
    Array *array = reader->array;
    int count = reader->value.column;
    if (reader->value.row == 0) array->columns = count;
    bool may_be_size = reader->value.row == 1 && array->columns <= 2 && count > array->columns;
    if (count != array->columns)
        return array_fail(reader, "row %d has %d value%s, but the first has %d%s", reader->value.row + 1,
                          count, count == 1 ? "" : "s", array->columns,
                          may_be_size ? "; if the first gives the table's size, remove it" : "");
    array->rows = ++reader->value.row;
    reader->value.column = 0;
    return true;
}

static bool is_zeroes_and_ones(Slice word) {
    const char *at = word.begin;
    while (at < word.end && (*at == '0' || *at == '1')) at++;
    return at == word.end && slice_length(word) > 1;
}

bool array_is_packed_row(const ArrayReader *reader, Slice word) {
    return reader->visitor.splits_digits && is_zeroes_and_ones(word);
}

bool array_add_packed_row(ArrayReader *reader, Slice word) {
    for (const char *at = word.begin; at < word.end; at++) {
        if (!array_add(reader, *at - '0', (Slice){at, at + 1})) return false;
    }
    return true;
}

bool array_parse_number(Slice word, double *number) {
    if (slice_to_number(word, number)) return true;
    *number = slice_equals_nocase(word, "true") || slice_equals_nocase(word, "np.True_");
    return *number == 1 || slice_equals_nocase(word, "false") || slice_equals_nocase(word, "np.False_");
}

bool array_is_value(Slice word) {
    static const char *const missing[] = {"nan", "-nan", "inf", "-inf", "none", "null", "na", "#n/a"};
    double number;
    if (array_parse_number(word, &number) || is_zeroes_and_ones(word)) return true;
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++) {
        if (slice_equals_nocase(word, missing[i])) return true;
    }
    return false;
}
