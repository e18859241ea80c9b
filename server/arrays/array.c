// Finds where the values start, and chooses the reader for their form.
#include <limits.h>
#include <string.h>

#include "server/arrays/reader.h"

static const struct {
    const char *signature, *description;
} refused_files[] = {
    {"\x80", "a Python pickle, which is never loaded; save the array with numpy.save or numpy.savetxt"},
    {"(lp", "a Python pickle, which is never loaded; save the array with numpy.save or numpy.savetxt"},
    {"(dp", "a Python pickle, which is never loaded; save the array with numpy.save or numpy.savetxt"},
    {"cnumpy", "a Python pickle, which is never loaded; save the array with numpy.save or numpy.savetxt"},
    {"PK\x03\x04", "a zip archive, such as .npz or a workbook; save one array with numpy.save, or as CSV"},
    {"MATLAB 5.0 MAT", "a MATLAB .mat file; save the matrix with writematrix"},
    {"MATLAB 7.3 MAT", "a MATLAB .mat file; save the matrix with writematrix"},
};

// Where the values start, and what stands above them.
typedef struct Start {
    Lines lines;         // the next line is the first with values
    Slice line;          // that line
    const char *literal; // where its list in brackets starts, if it has one
    Slice title;         // the last line of text
    int title_line, earlier_title_line;
    Slice comment;   // the last comment below that
    bool has_answer; // a line such as "ans =", with which MATLAB starts a display
} Start;

static bool starts_with(Slice bytes, const char *signature) {
    return slice_length(bytes) >= strlen(signature) && memcmp(bytes.begin, signature, strlen(signature)) == 0;
}

static const char *describe_refused_file(Slice bytes) {
    for (size_t i = 0; i < sizeof refused_files / sizeof *refused_files; i++) {
        if (starts_with(bytes, refused_files[i].signature)) return refused_files[i].description;
    }
    return NULL;
}

bool array_is_npy(Slice bytes) {
    return starts_with(bytes, "\x93NUMPY");
}

bool array_is_binary(Slice bytes) {
    return array_is_npy(bytes) || describe_refused_file(bytes);
}

const char *array_form_name(ArrayForm form) {
    return (const char *const[]){"columns", "python", "numpy", "matlab", "npy"}[form];
}

static bool consists_of(Slice text, const char *characters) {
    while (text.begin < text.end && *text.begin && strchr(characters, *text.begin)) text.begin++;
    return text.begin == text.end;
}

// Whether the text is a name and an equals sign, such as "path =".
static bool is_assignment(Slice text) {
    const char *sign = memchr(text.begin, '=', slice_length(text));
    Words words = {.rest = {text.begin, sign}};
    Slice word;
    return sign && consists_of((Slice){sign + 1, text.end}, " \t") && words_next(&words, &word) &&
           !words_next(&words, &word);
}

// Whether the line is what print(a.shape) writes, and `below` is the print of the array itself.
static bool is_shape_above_array(Slice line, Lines below) {
    Slice next;
    if (!starts_with(line, "(") || !consists_of(line, "(0123456789, )") || !lines_next(&below, &next))
        return false;
    return starts_with(next, "[[") || starts_with(next, "array([[");
}

static bool find_start(Slice text, Start *start) {
    *start = (Start){.lines.rest = text, .title = {text.begin, text.begin}};
    int titles = 0;
    for (Lines ahead = start->lines; lines_take(&ahead, &start->line); start->lines = ahead) {
        Slice line = {array_skip_spaces(start->line.begin, start->line.end), start->line.end};
        if (consists_of(line, " \t,;|\"-=+:\x1a")) continue; // an empty row, or a rule under a header
        if (starts_with(line, "```")) continue;              // the start of Markdown's code block
        if (slice_starts_comment(line) || starts_with(line, "%") || starts_with(line, "//")) {
            start->comment = line;
            continue;
        }
        start->literal = is_shape_above_array(line, ahead) ? NULL : literal_find(line, text.end);
        if (start->literal || columns_start_at(line, start->title)) return true;
        if (++titles > MAX_TITLE_LINES) return false;
        start->comment = (Slice){0};
        if (is_assignment(line)) {
            start->has_answer = true;
            continue;
        }
        start->title = line;
        start->earlier_title_line = start->title_line;
        start->title_line = ahead.number;
    }
    return false;
}

bool array_has_values(Slice text) {
    return find_start(text, &(Start){0});
}

// In "goal: (9, 3)" above "(4, 3)", the first list may be a row, or may only be a remark.
static bool is_one_closed_list(Slice text) {
    int opened = 0;
    for (const char *at = text.begin; at < text.end; at++) opened += *at == '(' || *at == '[';
    return opened == 1 && (text.end[-1] == ')' || text.end[-1] == ']');
}

static bool read_literal(ArrayReader *reader, const Start *start, Slice text) {
    Slice before = {start->line.begin, start->literal};
    reader->value.line = start->lines.number + 1;
    if (array_skip_spaces(before.begin, before.end) < before.end && !is_assignment(before))
        reader->array->title_line = reader->value.line;
    if (!literal_read(reader, start->line, start->literal, text.end)) return false;
    if (array_skip_spaces(before.begin, before.end) < before.end && reader->array->rows > 1 &&
        reader->array->form != ARRAY_MATLAB && is_one_closed_list((Slice){start->literal, start->line.end})) {
        reader->value.line = start->lines.number + 1;
        return array_fail(
            reader,
            "only this list has a label, so it may not belong to those below; remove the label or the line");
    }
    if (start->title_line && reader->array->title_line == start->title_line &&
        !starts_with(start->title, "(") && header_read(reader->array, start->title, (Lines){0})) {
        reader->array->header_line = start->title_line;
        reader->array->title_line = start->earlier_title_line;
    }
    return true;
}

static bool read_columns(ArrayReader *reader, const Start *start) {
    Array *array = reader->array;
    array->form = start->has_answer ? ARRAY_MATLAB : ARRAY_COLUMNS;
    if (!start->title_line && !start->comment.begin) reader->visitor.accepts_words = false;
    int width = reader->visitor.accepts_words ? header_find_width(start->title, start->lines) : 0;
    if (!columns_read(reader, start->lines, width)) return false;
    array->is_flat = array->rows == 1;
    if (array->form == ARRAY_MATLAB) return true;
    if (start->title_line && header_read(array, start->title, start->lines)) {
        array->header_line = start->title_line;
        array->title_line = start->earlier_title_line;
    } else if (start->comment.begin) {
        Slice names = start->comment;
        while (names.begin < names.end && consists_of((Slice){names.begin, names.begin + 1}, "#%/ "))
            names.begin++;
        header_read(array, names, start->lines);
    }
    if (array->name_count || !reader->first_word.text.begin) return true;
    reader->value = reader->first_word;
    return array_refuse_word(reader, reader->value.text);
}

static bool read_text(ArrayReader *reader, Slice text) {
    Start start;
    if (find_start(text, &start)) {
        reader->array->title_line = start.title_line;
        return start.literal ? read_literal(reader, &start, text) : read_columns(reader, &start);
    }
    reader->value.line = start.title_line;
    if (!start.title_line) return array_fail(reader, "there are no numbers");
    return array_fail(reader, "there is no row of numbers down to here: \"%.*s\"", SLICE_ARGS(start.title));
}

bool array_read(Slice bytes, ArrayVisitor visitor, Array *array) {
    *array = (Array){0};
    ArrayReader reader = {.array = array, .visitor = visitor};
    if (bytes.begin == bytes.end) return array_fail(&reader, "the file is empty");
    if (slice_length(bytes) > INT_MAX / 2)
        return array_fail(&reader, "the file is larger than the limit of 1 GB");
    const char *refused = describe_refused_file(bytes);
    if (refused) return array_fail(&reader, "this is %s", refused);
    if (!(array_is_npy(bytes) ? npy_read : read_text)(&reader, bytes)) return false;
    return (array->rows > 0 && array->columns > 0) || array_fail(&reader, "the array has no values");
}
