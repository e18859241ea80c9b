// Writes the distances from edges into a distance field, eight nodes at a time. Lengths here are in spacings.
// Single precision is enough, because the result is rounded to a sixteenth of a spacing.
#include "engine/world/distance_field.h"

#include "engine/support/simd.h"

static int first_in_range(double coordinate) {
    return (int)max_of(coordinate - DISTANCE_FIELD_RANGE + 1, 0);
}

static int last_in_range(double coordinate, int count) {
    return (int)clamp(coordinate + DISTANCE_FIELD_RANGE, -1, count - 1);
}

static void add_edge(DistanceField *field, Vec from, Vec to) {
    int first_row = first_in_range(min_of(from.y, to.y)),
        last_row = last_in_range(max_of(from.y, to.y), field->rows);
    int first_column = first_in_range(min_of(from.x, to.x)),
        last_column = last_in_range(max_of(from.x, to.x), field->columns);
    float along_x = (float)(to.x - from.x), along_y = (float)(to.y - from.y);
    float inverse_length_squared = 1 / (along_x * along_x + along_y * along_y + 1e-12F);
    ptrdiff_t stride = field->stride;

    for (int column = first_column; column <= last_column; column += FLOAT_LANES) {
        Floats x = floats_lane_numbers() + (float)(column - from.x),
               y = floats_broadcast((float)(first_row - from.y));
        int8_t *units = &field->units[first_row * stride + column];
        for (int row = first_row; row <= last_row; row++, y += 1, units += stride) {
            // (x, y) is the node relative to `from`. The nearest point of the edge is at the fraction t of
            // it.
            Floats t = floats_clamp(
                x * (along_x * inverse_length_squared) + y * (along_y * inverse_length_squared), 0, 1);
            Floats dx = x - t * along_x, dy = y - t * along_y;
            Floats distance =
                floats_min(floats_sqrt(dx * dx + dy * dy), floats_broadcast(DISTANCE_FIELD_RANGE));
            bytes_clamp(units, ints_from(distance * (float)DISTANCE_UNITS_PER_SPACING));
        }
    }
}

void KERNEL_DEFINE(distance_field_add_edges)(DistanceField *field, const Edge *edges, int count) {
    double scale = 1 / field->spacing;
    for (int i = 0; i < count; i++)
        add_edge(field, vec_scale(edges[i].from, scale), vec_scale(edges[i].to, scale));
}
