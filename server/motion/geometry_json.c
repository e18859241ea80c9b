#include "server/motion/geometry_json.h"
#include "server/json/fields.h"

#include <limits.h>

#include "engine/world/world.h"
#include "server/json/writer.h"

void cell_write(const char *key, Cell cell, Buffer *out) {
    json_begin_array(key, out);
    json_write_integer(NULL, cell.column, out);
    json_write_integer(NULL, cell.row, out);
    json_end_array(out);
}

void point_write(const char *key, Vec point, Buffer *out) {
    json_write_decimals(key, (double[]){point.x, point.y}, 2, POSE_DECIMALS, out);
}

void pose_write(const char *key, Pose pose, Buffer *out) {
    json_write_decimals(key, (double[]){pose.x, pose.y, pose.heading}, 3, POSE_DECIMALS, out);
}

bool numbers_read(const json_t *value, size_t least, size_t most, double *numbers) {
    size_t count = json_array_size(value);
    if (count < least || count > most) return false;
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(value, i))) return false;
        numbers[i] = json_number_value(json_array_get(value, i));
    }
    return true;
}

static bool read_pose(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double numbers[3] = {0};
    if (!numbers_read(value, 2, 3, numbers) ||
        max_of(fabs(numbers[0]), fabs(numbers[1])) > WORLD_MAX_COORDINATE)
        return field_refuse(field, value, error);
    *(Pose *)slot = (Pose){numbers[0], numbers[1], angle_wrap(numbers[2])};
    return true;
}

static void write_pose(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    const Pose *pose = slot;
    json_write_numbers(NULL, (double[]){pose->x, pose->y, pose->heading}, 3, out);
}

static void describe_pose(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "the numbers [x, y, heading]");
}

const FieldType field_pose = {read_pose, write_pose, describe_pose};

static bool is_index(double number) {
    return number >= 0 && number <= INT_MAX / 2.0 && number == floor(number);
}

static bool read_cell(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double numbers[2] = {0};
    if (!numbers_read(value, 2, 2, numbers) || !is_index(numbers[0]) || !is_index(numbers[1]))
        return field_refuse(field, value, error);
    *(Cell *)slot = (Cell){(int)numbers[0], (int)numbers[1]};
    return true;
}

static void write_cell(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    cell_write(NULL, *(const Cell *)slot, out);
}

static void describe_cell(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "the whole numbers [column, row], counted from 0");
}

const FieldType field_cell = {read_cell, write_cell, describe_cell};

Cell *cell_list_read(const char *name, const json_t *array, Arena *arena, ValidationError *error) {
    Cell *cells = ARENA_ALLOC(arena, Cell, json_array_size(array));
    for (size_t i = 0; cells && i < json_array_size(array); i++) {
        if (field_cell.read(&(Field){name, .type = &field_cell}, json_array_get(array, i), &cells[i], error))
            continue;
        error_in_item(error, i);
        return NULL;
    }
    return cells;
}

void cell_list_write(const char *key, const Cell *cells, int count, Buffer *out) {
    json_begin_array(key, out);
    for (int i = 0; i < count; i++) cell_write(NULL, cells[i], out);
    json_end_array(out);
}
