// Reads a table of 0 (free) and 1 (blocked), or of ROS's 0, 100 and -1, top row first. The table may have any
// of the forms of server/arrays.
#include <string.h>

#include "server/arrays/array.h"
#include "server/maps/formats.h"

enum { ROS_OCCUPIED = 100, ROS_UNKNOWN = -1, CELLS_BETWEEN_STOPS = 4096, MAX_PATH_COLUMNS = 16 };

#define GRID_VALUES "a grid holds 0 (free) and 1 (blocked), or ROS's 0, 100 (blocked) and -1 (unknown)"

typedef struct GridReader {
    const InputFile *file;
    Array array;
    bool is_loose;        // array_read_loose_rows reads it
    bool has_other_value; // one that has no meaning in a grid
    int index_columns;    // 1 if the first column holds the rows' numbers, as pandas writes them
    const Grid *grid;
    int ones, hundreds, unknowns;
} GridReader;

bool plain_grid_has_meaning_for(double value) {
    return value == 0 || value == 1 || value == ROS_OCCUPIED || value == ROS_UNKNOWN;
}

static bool goes_on(void *context, const ArrayValue *value) {
    const GridReader *reader = context;
    return value->column % CELLS_BETWEEN_STOPS != 0 || !input_file_is_stopped(reader->file);
}

static bool inspect_cell(void *context, const ArrayValue *value) {
    GridReader *reader = context;
    reader->has_other_value |= !plain_grid_has_meaning_for(value->number);
    return goes_on(reader, value);
}

static bool refuse_value(const GridReader *reader, const ArrayValue *value) {
    const char *advice = "";
    if (plain_grid_has_meaning_for(value->number))
        advice = ". This one mixes the two";
    else if (value->line && memchr(value->text.begin, ',', slice_length(value->text)))
        advice = ". Its comma was taken for a decimal mark; if semicolons end the rows, put [ and ] around "
                 "the matrix";
    else if (value->row == 0 && value->number == 2 && (value->column == 1 || value->column == 2))
        advice =
            ". If the first row numbers the columns, remove it; in pandas, use header=False, index=False";
    else if (value->number == UINT8_MAX || value->number == UINT8_MAX - 1)
        advice = ". If these are an image's greys, send the image";
    else if (reader->array.columns <= MAX_PATH_COLUMNS)
        advice = ". If this is a path: " PATH_ADVICE;
    return file_error(reader->file, value->line, "value %d of row %d is %.15g, but " GRID_VALUES "%s",
                      value->column + 1, value->row + 1, value->number, advice);
}

static bool store_cell(void *context, const ArrayValue *value) {
    GridReader *reader = context;
    if (value->column < reader->index_columns) return goes_on(reader, value);
    uint8_t cell = CELL_FREE;
    if (value->number != 0) {
        reader->ones += value->number == 1;
        reader->hundreds += value->number == ROS_OCCUPIED;
        reader->unknowns += value->number == ROS_UNKNOWN;
        // To ROS, 1 is nearly free. So a grid that has both kinds of values could mean either.
        if (!plain_grid_has_meaning_for(value->number) ||
            (reader->ones && reader->hundreds + reader->unknowns))
            return refuse_value(reader, value);
        if (value->number != ROS_UNKNOWN)
            cell = CELL_BLOCKED;
        else if (!reader->file->context->options.unknown_is_free)
            cell = CELL_UNKNOWN;
    }
    reader->grid->cells[value->row * reader->grid->columns + value->column - reader->index_columns] = cell;
    return goes_on(reader, value);
}

static bool read_array(GridReader *reader, bool (*visit)(void *, const ArrayValue *), Array *array) {
    return (reader->is_loose ? array_read_loose_rows : array_read)(
        reader->file->bytes, (ArrayVisitor){visit, reader, .splits_digits = true}, array);
}

// Whether so many values could be several rows of several columns.
static bool has_divisor(int count) {
    for (int divisor = 2; divisor <= count / divisor; divisor++) {
        if (count % divisor == 0) return true;
    }
    return false;
}

// Whether it is one list that may hold several rows.
static bool lacks_width(const GridReader *reader) {
    const Array *array = &reader->array;
    Slice bytes = reader->file->bytes;
    bool is_list = array->form == ARRAY_MATLAB ? memchr(bytes.begin, '[', slice_length(bytes)) != NULL
                                               : array->form != ARRAY_COLUMNS;
    return array->is_flat && is_list && has_divisor(array->columns);
}

// Whether array_read may have taken a title for a row, a row for a title, or [011] for a number.
static bool is_doubtful(const GridReader *reader) {
    const Array *array = &reader->array;
    if (reader->has_other_value) return true;
    if (array->is_flat) return !lacks_width(reader);
    return array->columns == 1 || array->title_line ||
           lines_skip_titles(&(Lines){.rest = reader->file->bytes}) > 0;
}

// Takes each line for a row, if that makes a grid and array_read made none or another.
static bool try_loose_rows(GridReader *reader, bool was_read) {
    if (was_read && !is_doubtful(reader)) return false;
    Array loose;
    reader->is_loose = true;
    reader->is_loose =
        read_array(reader, goes_on, &loose) &&
        (!was_read || loose.rows != reader->array.rows || loose.columns != reader->array.columns);
    if (reader->is_loose) reader->array = loose;
    return reader->is_loose;
}

static bool find_size(GridReader *reader) {
    // A .npy file states its size, so its values need not be visited to learn it.
    bool is_npy = array_is_npy(reader->file->bytes);
    const Array *array = &reader->array;
    bool was_read = read_array(reader, is_npy ? NULL : inspect_cell, &reader->array);
    if (!was_read && !*array->error) return false;
    if ((!is_npy && try_loose_rows(reader, was_read)) || was_read) return true;
    return file_error(reader->file, array->error_line, "%s", array->error);
}

// Several rows of 0 and 1 in plain columns can be read in only one way, so they need no remark.
static void describe(const GridReader *reader) {
    static const char *const forms[] = {[ARRAY_COLUMNS] = "a table",
                                        [ARRAY_PYTHON] = "a Python list",
                                        [ARRAY_NUMPY] = "a printed NumPy array",
                                        [ARRAY_MATLAB] = "a MATLAB matrix",
                                        [ARRAY_NPY] = "a saved NumPy array"};
    const Array *array = &reader->array;
    const Grid *grid = reader->grid;
    input_file_warn_of_title(reader->file, array->header_line ? array->header_line : array->title_line);
    bool is_ros = reader->hundreds || reader->unknowns;
    if (array->form == ARRAY_COLUMNS && !is_ros && !reader->is_loose && !reader->index_columns &&
        grid->rows > 1 && grid->columns > 1)
        return;
    scene_warn(
        reader->file->context->scene, "%s was read as %s of %d row%s and %d column%s%s, top row first: %s",
        reader->file->name, forms[array->form], grid->rows, grid->rows == 1 ? "" : "s", grid->columns,
        grid->columns == 1 ? "" : "s", reader->index_columns ? " after the rows' numbers" : "",
        is_ros ? "0 is free, 100 blocks and -1 is unknown. The data of an OccupancyGrid starts with the "
                 "bottom row, so flip it first"
               : "0 is free and 1 blocks");
}

bool plain_grid_read(const InputFile *file) {
    GridReader reader = {.file = file};
    const Array *array = &reader.array;
    if (!find_size(&reader)) return false;
    if (lacks_width(&reader))
        return file_error(
            file, NO_LINE,
            "this is one list of %d values, so the grid's width is not known; give a list of rows, "
            "as numpy.reshape(values, (height, width)) makes, or [[...]] for a single row",
            array->columns);
    // With only two rows, a first column of 0 and 1 may as well be cells.
    reader.index_columns = array->rows > 2 && array->name_count > 0 && slice_length(array->names[0]) == 0;
    World *world = input_file_create_grid(file, NO_LINE, array->columns - reader.index_columns, array->rows,
                                          input_file_cell_size(file));
    if (!world) return false;
    reader.grid = &world->grid;
    Array again;
    if (!read_array(&reader, store_cell, &again))
        return *again.error && file_error(file, again.error_line, "%s", again.error);
    describe(&reader);
    return true;
}
