#include "server/codec/values.h"

#include <stdio.h>
#include <stdlib.h>

enum { POSE_DECIMALS = 4, SKETCH_DECIMALS = 2 };

void value_separate(Buffer *out) {
    if (out->length == 0) return;
    char last = out->data[out->length - 1];
    if (last != '{' && last != '[') buffer_char(out, ',');
}

void value_write_key(const char *key, Buffer *out) {
    value_separate(out);
    buffer_char(out, '"');
    buffer_text(out, key);
    buffer_append(out, "\":", 2);
}

void member_write_text(const char *key, const char *text, Buffer *out) {
    value_write_key(key, out);
    if (text)
        buffer_json_string(out, text);
    else
        buffer_text(out, "null");
}

void member_write_integer(const char *key, int64_t value, Buffer *out) {
    value_write_key(key, out);
    buffer_integer(out, value);
}

void member_write_decimal(const char *key, double value, int decimals, Buffer *out) {
    value_write_key(key, out);
    buffer_decimal(out, value, decimals);
}

// 15 digits give back what a person typed (0.1), and 17 suffice for any double.
void value_write_exact(double value, Buffer *out) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) (void)snprintf(text, sizeof text, "%.17g", value);
    buffer_text(out, text);
}

void value_write_speed(double speed, Buffer *out) {
    if (isinf(speed))
        buffer_text(out, "\"max\"");
    else
        value_write_exact(speed, out);
}

void value_write_cell(Cell cell, Buffer *out) {
    buffer_char(out, '[');
    buffer_integer(out, cell.column);
    buffer_char(out, ',');
    buffer_integer(out, cell.row);
    buffer_char(out, ']');
}

static void write_decimals(const double *numbers, int count, int decimals, Buffer *out) {
    for (int i = 0; i < count; i++) {
        buffer_char(out, i ? ',' : '[');
        buffer_decimal(out, numbers[i], decimals);
    }
    buffer_char(out, ']');
}

void value_write_point(Vec point, Buffer *out) {
    write_decimals((double[]){point.x, point.y}, 2, POSE_DECIMALS, out);
}

void value_write_pose(Pose pose, Buffer *out) {
    write_decimals((double[]){pose.x, pose.y, pose.heading}, 3, POSE_DECIMALS, out);
}

void value_write_segments(Path path, Buffer *out) {
    buffer_char(out, '[');
    for (int i = 0; i < path.count; i++) {
        value_separate(out);
        buffer_text(out, "{\"length\":");
        value_write_exact(path.segments[i].length, out);
        value_write_key("curvature", out);
        value_write_exact(path.segments[i].curvature, out);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_samples(Pose pose, Path path, double step, void (*write)(Pose, Buffer *), Buffer *out) {
    buffer_char(out, '[');
    if (path.count > 0) write(pose, out);
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        int pieces = (int)greater(1, ceil(fabs(segment.length) / step));
        for (int piece = 1; piece <= pieces; piece++) {
            buffer_char(out, ',');
            write(segment_end(pose, segment_part(segment, (double)piece / pieces)), out);
        }
        pose = segment_end(pose, segment);
    }
    buffer_char(out, ']');
}

void value_write_path(Pose start, Path path, double step, Buffer *out) {
    write_samples(start, path, greater(step, path_length(path) / VALUE_MAX_PATH_SAMPLES), value_write_pose,
                  out);
}

void value_write_grid_world(const World *world, Buffer *out) {
    static const char symbols[] = {[CELL_FREE] = '.', [CELL_BLOCKED] = '#', [CELL_UNKNOWN] = '?'};
    const Grid *grid = &world->grid;
    buffer_text(out, "{\"cell_size\":");
    value_write_exact(grid->cell_size, out);
    buffer_text(out, ",\"rows\":[");
    for (int row = 0; row < grid->rows; row++) {
        buffer_text(out, row ? ",\"" : "\"");
        for (int column = 0; column < grid->columns; column++)
            buffer_char(out, symbols[grid->cells[grid_index(grid, (Cell){column, row})]]);
        buffer_char(out, '"');
    }
    buffer_text(out, "],\"origin\":");
    value_write_pose(world->origin, out);
    buffer_char(out, '}');
}

static void write_sketch_point(Pose pose, Buffer *out) {
    write_decimals((double[]){pose.x, pose.y}, 2, SKETCH_DECIMALS, out);
}

static void write_edge(const Roadmap *roadmap, int from, int to, Buffer *out) {
    Curve curve = roadmap_curve(roadmap, from, to);
    // A chord of a quarter of the radius strays from its arc by less than 1% of the radius.
    double step = greater(roadmap->vehicle.turning_radius / 4, path_length(curve_path(&curve)) / 16);
    value_separate(out);
    buffer_char(out, '{');
    member_write_integer("from", from, out);
    member_write_integer("to", to, out);
    value_write_key("path", out);
    write_samples(roadmap->nodes[from], curve_path(&curve), step, write_sketch_point, out);
    buffer_char(out, '}');
}

void value_write_roadmap(const Roadmap *roadmap, Buffer *out) {
    buffer_text(out, "{\"nodes\":[");
    for (int node = 0; node < roadmap->node_count; node++) {
        value_separate(out);
        value_write_pose(roadmap->nodes[node], out);
    }
    buffer_text(out, "],\"edges\":[");
    int edge_count = 0;
    for (int from = 0; from < roadmap->node_count; from++) {
        for (int link = roadmap->link_starts[from]; link < roadmap->link_starts[from + 1]; link++) {
            int to = roadmap->links[link].node;
            if (from < to && edge_count++ < VALUE_MAX_ROADMAP_EDGES) write_edge(roadmap, from, to, out);
        }
    }
    buffer_char(out, ']');
    member_write_integer("edge_count", edge_count, out);
    buffer_char(out, '}');
}
