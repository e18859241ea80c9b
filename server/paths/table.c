// Reads a path from columns of text, a printed array or a .npy file.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/referee/referee.h"
#include "server/arrays/array.h"
#include "server/paths/reader.h"

// The values that are kept: those of a layout's meanings, or all if there is no layout.
typedef struct Table {
    PathReader *reader;
    const Layout *layout;
    int width;
    double *values;
    int *lines;
} Table;

static bool keep(Table *table, const ArrayValue *value, int place) {
    table->values[(size_t)value->row * (size_t)table->width + (size_t)place] = value->number;
    if (!table->lines[value->row]) table->lines[value->row] = value->line;
    if (!isnan(value->number)) return true;
    if (slice_length(value->text) == 0)
        return file_error(&table->reader->file, value->line, "a number is missing in column %d",
                          value->column + 1);
    return file_error(&table->reader->file, value->line, "\"%.*s\" in column %d is not a number",
                      SLICE_ARGS(value->text), value->column + 1);
}

static bool visit(void *context, const ArrayValue *value) {
    Table *table = context;
    if (!table->layout) return keep(table, value, value->column);
    for (int meaning = 0; meaning < MEANING_COUNT; meaning++)
        if (table->layout->columns[meaning] == value->column) return keep(table, value, meaning);
    return true;
}

static bool scan(PathReader *reader, ArrayVisitor visitor, Array *array) {
    visitor.accepts_words = true;
    if (array_read(reader->file.bytes, visitor, array)) return true;
    return array->error[0] && file_error(&reader->file, array->error_line, "%s", array->error);
}

static bool read_values(PathReader *reader, Array *array, const Layout *layout) {
    Table table = {reader, layout, .width = layout ? MEANING_COUNT : array->columns};
    table.values = calloc((size_t)array->rows * (size_t)table.width, sizeof *table.values);
    table.lines = calloc((size_t)array->rows, sizeof *table.lines);
    bool is_read =
        table.values && table.lines && scan(reader, (ArrayVisitor){visit, .context = &table}, array);
    for (int row = 0; is_read && layout && row < array->rows; row++)
        is_read =
            reader_add_pose(reader, layout, table.values + (size_t)row * MEANING_COUNT, table.lines[row]);
    if (is_read && !layout)
        is_read = unnamed_table_read(reader, &(Numbers){table.values, table.lines, array->rows,
                                                        array->columns, array->form != ARRAY_COLUMNS});
    free(table.values);
    free(table.lines);
    return is_read;
}

static int line_of(Slice text, const char *at) {
    int line = 1;
    for (const char *byte = text.begin; byte < at && byte < text.end; byte++)
        line += *byte == '\n' || (*byte == '\r' && byte + 1 < text.end && byte[1] != '\n');
    return line;
}

static void add_name(ColumnNames *header, Slice name) {
    (void)snprintf(header->names[header->count++], COLUMN_NAME_BYTES, "%.*s", SLICE_ARGS(name));
}

static bool read_named(PathReader *reader, Array *array, const ColumnNames *header) {
    int line = line_of(reader->file.bytes, array->names[header->count - 1].begin);
    Layout layout;
    return layout_from_names(reader, header, line, &layout) && read_values(reader, array, &layout);
}

// Text above a table without names is a title or a comment, unless it names x and y in a way that does not
// fit the table.
static bool check_titles(PathReader *reader, int last_line, int columns) {
    Lines lines = {.rest = reader->file.bytes};
    for (Slice line; lines_take(&lines, &line) && lines.number <= last_line;) {
        if (lines.number <= last_line - MAX_TITLE_LINES) continue;
        ColumnNames words = {.count = 0};
        for (const char *at = line.begin; at < line.end && words.count < ARRAY_MAX_NAMES; at++) {
            Slice word = {at, at};
            while (word.end < line.end && !strchr(" \t,;|[(", *word.end)) at = ++word.end;
            if (slice_length(word) > 0) add_name(&words, word);
            if (at == line.end) break;
        }
        bool is_sentence = words.count > columns + 2; // such as "x and y are in metres"
        bool fits = names_are_in_order(&words, columns) || (is_sentence && names_are_in_order(&words, 2));
        if (names_hold_position(&words) && !fits)
            return file_error(&reader->file, lines.number,
                              "these names do not fit the %d columns. Put one name above each column, "
                              "in the last line before the numbers",
                              columns);
    }
    return true;
}

// What the values are like, to tell a map from a path.
typedef struct Census {
    bool has_fraction, has_other_than_cells;
    int first_line;
} Census;

static bool count_value(void *context, const ArrayValue *value) {
    Census *census = context;
    double number = value->number;
    if (!census->first_line) census->first_line = value->line;
    census->has_fraction |= number != rint(number);
    census->has_other_than_cells |=
        number != 0 && number != 1 && number != 100 && number != -1 && number != 255;
    return true;
}

// A TPCAP case has two poses, the number of obstacles, each obstacle's number of vertices, and the vertices.
// One on a single line counts even if it is cut short, so that the reader of maps can say so.
static bool is_parking_case(Slice text) {
    enum { POSE_NUMBERS = 6 };
    WordStream stream = {.lines.rest = text};
    lines_skip_titles(&stream.lines);
    double count = 0, obstacles = 0, vertices = 0, value;
    int first_line = 0, last_line = 0;
    for (Slice word; word_stream_next(&stream, &word); count++) {
        if (!slice_to_number(word, &value)) return false;
        last_line = stream.lines.number;
        if (count == 0) first_line = last_line;
        if (count < POSE_NUMBERS || count > POSE_NUMBERS + obstacles) continue;
        if (value != rint(value) || value < (count == POSE_NUMBERS ? 0 : 3)) return false;
        *(count == POSE_NUMBERS ? &obstacles : &vertices) += value;
    }
    double counts_end = POSE_NUMBERS + 1 + obstacles;
    return count == counts_end + 2 * vertices || (first_line == last_line && obstacles > 0 &&
                                                  count > counts_end && count < counts_end + 2 * vertices);
}

static bool consists_of(Slice word, const char *bytes) {
    while (word.begin < word.end && *word.begin && strchr(bytes, *word.begin)) word.begin++;
    return word.begin == word.end;
}

// Rows such as 00100 or ..#.., and a grid with a row that is too short.
static bool is_drawn_grid(Slice text) {
    Lines lines = {.rest = text};
    int widest = 0, packed_rows = 0;
    for (Slice line; lines_next(&lines, &line);) {
        Words words = words_of(line);
        int cells = 0;
        for (Slice word; words_next(&words, &word); cells++) {
            if (!consists_of(word, "01") && !consists_of(word, ".#@")) return false;
            packed_rows += slice_length(word) > 1;
        }
        if (cells > widest) widest = cells;
    }
    return widest > UNNAMED_MAX_WIDTH || (widest == 1 && packed_rows > 1);
}

bool table_read_path(PathReader *reader) {
    Slice bytes = reader->file.bytes;
    Array array;
    Census census = {0};
    bool is_table = scan(reader, (ArrayVisitor){count_value, .context = &census}, &array);
    bool has_pose_width = is_table && array.columns >= 2 && array.columns <= 4;
    if (!has_pose_width && !array_is_binary(bytes) && (is_parking_case(bytes) || is_drawn_grid(bytes)))
        return reader_refuse_map(reader);
    if (!is_table) return false;

    reader->form = array_form_name(array.form);
    ColumnNames header = {.count = 0};
    while (header.count < array.name_count) add_name(&header, array.names[header.count]);
    // A title or a comment may have a word for each column by chance.
    bool is_named = names_hold_position(&header) || names_contradict_order(&header);
    int title_line = is_named || !array.header_line ? array.title_line : array.header_line;
    if (title_line) reader_warn(reader, "The text down to line %d was taken for a title.", title_line);
    bool is_wide = array.rows > UNNAMED_MAX_WIDTH && array.columns > UNNAMED_MAX_WIDTH;
    if (!is_named && is_wide && !census.has_fraction) return reader_refuse_map(reader);
    if (array.rows > REFEREE_MAX_STEPS || array.columns > REFEREE_MAX_STEPS)
        return file_error(&reader->file, NO_LINE,
                          "it has %d × %d values, and a path may have at most %d poses", array.rows,
                          array.columns, REFEREE_MAX_STEPS);
    if (is_named) return read_named(reader, &array, &header);
    if (!check_titles(reader, census.first_line - 1, array.columns)) return false;
    if (is_wide)
        return file_error(&reader->file, array.form == ARRAY_NPY ? NO_LINE : title_line + 1,
                          "it has %d columns, and a pose has 2 to 4. Name the columns x, y and heading in a "
                          "first row",
                          array.columns);
    reader->result->may_be_grid = !census.has_other_than_cells;
    return read_values(reader, &array, NULL);
}
