// Writes the SVG text of a picture.
#include "server/worlds/svg.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// In pixels.
enum { LONGER_SIDE = 720, MIN_WIDTH = 720, MARGIN = 12, FOOTER = 54, LETTER_WIDTH = 7, SCALE_BAR = 90 };

// A finer grid is drawn in blocks of cells, each filled if any of its cells is.
enum { MAX_BLOCKS_A_SIDE = 2048 };
enum { MAX_OUTLINES = 400, CAPTION_BYTES = 200 };

static Vec to_pixels(const Svg *svg, Vec point) {
    return (Vec){point.x * svg->scale, svg->size.y - point.y * svg->scale};
}

// One command of an SVG path, such as "M10 20".
static void write_point(Svg *svg, char command, Vec point) {
    Vec at = to_pixels(svg, point);
    buffer_format(svg->out, "%c%.2f %.2f", command, at.x, at.y);
}

static double width_of(const Svg *svg) {
    return max_of(svg->size.x, MIN_WIDTH);
}

static bool any_in_block(const Grid *grid, CellTest *test, const void *context, Cell corner, int side) {
    for (int row = corner.row; row < corner.row + side && row < grid->rows; row++)
        for (int column = corner.column; column < corner.column + side && column < grid->columns; column++)
            if (test(context, (Cell){column, row})) return true;
    return false;
}

// All cells go into one SVG path, as horizontal runs. Separate shapes would show thin lines between them.
void svg_cells(Svg *svg, CellTest *test, const void *context, const char *colour) {
    const Grid *grid = &svg->world->grid;
    int side = (int)ceil(max_of(grid->columns, grid->rows) / MAX_BLOCKS_A_SIDE);
    buffer_format(svg->out, "<path fill=\"%s\" transform=\"scale(%.8g)\" d=\"", colour,
                  svg->scale * grid->cell_size);
    for (int row = 0; row < grid->rows; row += side) {
        for (int column = 0; column < grid->columns; column += side) {
            int first = column;
            while (any_in_block(grid, test, context, (Cell){column, row}, side)) column += side;
            if (column > first) buffer_format(svg->out, "M%d %dH%dv%dH%dz", first, row, column, side, first);
        }
    }
    buffer_text(svg->out, "\"/>\n");
}

static bool is_blocked(const void *grid, Cell cell) {
    return ((const Grid *)grid)->cells[grid_index(grid, cell)] == CELL_BLOCKED;
}

static bool is_unknown(const void *grid, Cell cell) {
    return ((const Grid *)grid)->cells[grid_index(grid, cell)] == CELL_UNKNOWN;
}

// The cells whose cost is above `least`.
typedef struct CostlyCells {
    const Grid *grid;
    double least;
} CostlyCells;

static bool is_costly(const void *context, Cell cell) {
    const CostlyCells *costly = context;
    return grid_is_free(costly->grid, cell) && grid_cost(costly->grid, cell) > costly->least;
}

static double highest_cost(const Grid *grid) {
    double highest = 1;
    for (int i = 0; grid->costs && i < grid_cell_count(grid); i++)
        if (grid->cells[i] == CELL_FREE) highest = max_of(highest, grid->costs[i]);
    return highest;
}

static const char *const cost_shades[] = {"#faf0dc", "#f3e0b8", "#ebcf96", "#e0bb76", "#d1a55c"};
enum { COST_SHADES = sizeof cost_shades / sizeof *cost_shades };

// Darker is more expensive. Each shade covers the same ratio of costs.
static void draw_costs(Svg *svg, double highest) {
    for (int i = 0; i < COST_SHADES; i++)
        svg_cells(svg, is_costly, &(CostlyCells){&svg->world->grid, pow(highest, (double)i / COST_SHADES)},
                  cost_shades[i]);
}

static void draw_obstacles(Svg *svg) {
    const World *world = svg->world;
    if (world_is_grid(world)) {
        svg_cells(svg, is_unknown, &world->grid, "#dde0e4");
        svg_cells(svg, is_blocked, &world->grid, SVG_OBSTACLE);
    }
    for (const Polygon *polygon = world->polygons;
         polygon && polygon < world->polygons + world->polygon_count; polygon++) {
        buffer_text(svg->out, "<path fill=\"" SVG_OBSTACLE "\" fill-rule=\"evenodd\" d=\"");
        for (int i = 0; i < polygon->count; i++) write_point(svg, i ? 'L' : 'M', polygon->vertices[i]);
        buffer_text(svg->out, "z\"/>\n");
    }
}

// Its length is the largest 1, 2 or 5 times a power of ten that fits.
static void draw_scale_bar(Svg *svg) {
    double max_metres = SCALE_BAR / svg->scale, power = pow(10, floor(log10(max_metres)));
    double metres = power * (max_metres >= 5 * power ? 5 : max_metres >= 2 * power ? 2 : 1);
    double length = metres * svg->scale, y = svg->size.y + 22;
    buffer_format(svg->out,
                  "<path fill=\"none\" stroke=\"" SVG_INK "\" d=\"M0 %.2fv6h%.2fv-6\"/>"
                  "<text x=\"%.2f\" y=\"%.2f\">%g m</text>\n",
                  y - 7, length, length + 6, y, metres);
    svg->legend_x = length + 70;
}

Svg svg_begin(const World *world, Buffer *out) {
    double scale = LONGER_SIDE / max_of(world->size.x, world->size.y);
    Svg svg = {out, world, scale, .size = vec_scale(world->size, scale)};
    double width = width_of(&svg) + 2 * MARGIN, height = ceil(svg.size.y) + MARGIN + FOOTER;
    buffer_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"%d %d %g %g\" "
        "font-family=\"sans-serif\" font-size=\"13\" fill=\"" SVG_INK "\" stroke-linejoin=\"round\">\n"
        "<rect x=\"%d\" y=\"%d\" width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n",
        width, height, -MARGIN, -MARGIN, width, height, -MARGIN, -MARGIN, width, height);
    // Polygons may reach beyond the wall.
    buffer_format(out,
                  "<clipPath id=\"wall\"><rect width=\"%.2f\" height=\"%.2f\"/></clipPath>\n"
                  "<g clip-path=\"url(#wall)\">\n",
                  svg.size.x, svg.size.y);
    double highest = highest_cost(&world->grid);
    if (highest > 1) draw_costs(&svg, highest);
    draw_obstacles(&svg);
    buffer_format(out, "</g>\n<rect width=\"%.2f\" height=\"%.2f\" fill=\"none\" stroke=\"" SVG_INK "\"/>\n",
                  svg.size.x, svg.size.y);
    draw_scale_bar(&svg);
    if (highest > 1) {
        char label[CAPTION_BYTES];
        (void)snprintf(label, sizeof label, "costs up to %.7g", highest);
        svg_legend(&svg, cost_shades[COST_SHADES - 1], label);
    }
    return svg;
}

void svg_end(Svg *svg, const char *format, ...) {
    char caption[CAPTION_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(caption, sizeof caption, format, arguments);
    va_end(arguments);
    buffer_format(svg->out, "<text y=\"%.2f\">%s</text>\n</svg>\n", svg->size.y + 44, caption);
}

void svg_legend(Svg *svg, const char *colour, const char *label) {
    if (!label) return;
    double x = svg->legend_x, y = svg->size.y + 22;
    buffer_format(svg->out,
                  "<rect x=\"%.2f\" y=\"%.2f\" width=\"10\" height=\"10\" fill=\"%s\"/>"
                  "<text x=\"%.2f\" y=\"%.2f\">%s</text>\n",
                  x, y - 10, colour, x + 14, y, label);
    svg->legend_x += 30 + LETTER_WIDTH * (double)strlen(label);
}

void svg_dot(Svg *svg, Vec centre, double radius_in_pixels, const char *colour) {
    Vec at = to_pixels(svg, centre);
    buffer_format(svg->out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"%s\"/>\n", at.x, at.y,
                  radius_in_pixels, colour);
}

void svg_line(Svg *svg, Samples path, double width_in_pixels, const char *colour) {
    buffer_format(svg->out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" d=\"", colour,
                  width_in_pixels);
    for (int i = 0; i < path.count; i++) write_point(svg, i ? 'L' : 'M', pose_position(path.states[i].pose));
    buffer_text(svg->out, "\"/>\n");
}

static void write_body_point(Svg *svg, char command, Pose pose, double ahead, double left) {
    write_point(svg, command, pose_position(pose_placed_at((Pose){ahead, left, 0}, pose)));
}

// The front of a disc or a polygon is marked inside the disc that fits in it.
static void write_front_mark(Svg *svg, Pose pose, Disc disc) {
    write_body_point(svg, 'M', pose, disc.centre.x, disc.centre.y - disc.radius);
    write_body_point(svg, 'L', pose, disc.centre.x + disc.radius, disc.centre.y);
    write_body_point(svg, 'L', pose, disc.centre.x, disc.centre.y + disc.radius);
}

// A V shape marks the front.
static void draw_part(Svg *svg, VehiclePart part, bool marks_front) {
    Body body = part.body;
    if (body.is_disc) {
        Pose centre = pose_placed_at((Pose){body_centre_offset(body), 0, 0}, part.pose);
        svg_dot(svg, pose_position(centre), body.half_width * svg->scale, "inherit");
        if (!marks_front) return;
    }
    buffer_text(svg->out, "<path d=\"");
    if (!body.is_disc) {
        RoundedPolygon polygon;
        body_as_polygon(body, &polygon);
        for (int i = 0; i < polygon.count; i++)
            write_body_point(svg, i ? 'L' : 'M', part.pose, polygon.vertices[i].x, polygon.vertices[i].y);
        buffer_char(svg->out, 'z');
    }
    if (marks_front && (body.is_disc || body.outline)) {
        write_front_mark(svg, part.pose, body_inner_disc(body));
    } else if (marks_front) {
        double back = body.front - body_inner_radius(body);
        write_body_point(svg, 'M', part.pose, back, -body.half_width);
        write_body_point(svg, 'L', part.pose, body.front, 0);
        write_body_point(svg, 'L', part.pose, back, body.half_width);
    }
    buffer_text(svg->out, "\"/>\n");
}

static void draw_parts(Svg *svg, const Vehicle *vehicle, VehicleState state, bool marks_front) {
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    for (int i = 0; i < count; i++) draw_part(svg, parts[i], marks_front && i == 0);
}

void svg_vehicle(Svg *svg, const Vehicle *vehicle, VehicleState state, const char *colour,
                 const char *label) {
    if (vehicle && vehicle->margin > 0) {
        // A round stroke covers exactly the points within the margin.
        buffer_format(
            svg->out,
            "<g opacity=\".15\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%.2f\" stroke-linejoin=\"round\">\n",
            colour, colour, 2 * vehicle->margin * svg->scale);
        draw_parts(svg, vehicle, state, false);
        buffer_text(svg->out, "</g>\n");
    }
    if (vehicle) {
        buffer_format(svg->out, "<g fill=\"%s\" fill-opacity=\".3\" stroke=\"%s\" stroke-width=\"1.5\">\n",
                      colour, colour);
        draw_parts(svg, vehicle, state, !vehicle->kind->ignores_heading);
        buffer_text(svg->out, "</g>\n");
    }
    bool is_large = vehicle && body_length(vehicle->body) * svg->scale > 12;
    svg_dot(svg, pose_position(state.pose), is_large ? 2.5 : 5, colour);
    svg_legend(svg, colour, label);
}

// The vector from sample i to the next.
static Vec step_of(Samples path, int i) {
    return vec_sub(pose_position(path.states[i + 1].pose), pose_position(path.states[i].pose));
}

static bool reverses(const Vehicle *vehicle, Samples path, int i) {
    return vehicle && !vehicle->kind->ignores_heading &&
           vec_dot(step_of(path, i), angle_direction(path.states[i].pose.heading)) < 0;
}

// Draws the vehicle at regular distances, and at each change of direction.
static void draw_outlines(Svg *svg, const Vehicle *vehicle, Samples path) {
    double spacing =
               max_of(body_length(vehicle->body) * (vehicle_trailer(vehicle) ? 1 : 0.6), 8 / svg->scale),
           driven = 0;
    buffer_text(svg->out,
                "<g fill=\"none\" stroke=\"" SVG_BLUE "\" stroke-opacity=\".35\" stroke-width=\".8\">\n");
    for (int i = 1, drawn = 0; i + 1 < path.count && drawn < MAX_OUTLINES; i++) {
        driven += vec_length(step_of(path, i - 1));
        if (driven < spacing && reverses(vehicle, path, i - 1) == reverses(vehicle, path, i)) continue;
        draw_parts(svg, vehicle, path.states[i], false);
        driven = 0;
        drawn++;
    }
    buffer_text(svg->out, "</g>\n");
}

void svg_path(Svg *svg, const Vehicle *vehicle, Samples path) {
    if (path.count < 2) return;
    if (vehicle) draw_outlines(svg, vehicle, path);
    bool has_reversed = false;
    for (int first = 0, last = 1; last < path.count; last++) {
        bool is_reverse = reverses(vehicle, path, first);
        if (last + 1 < path.count && reverses(vehicle, path, last) == is_reverse) continue;
        svg_line(svg, (Samples){path.states + first, last - first + 1}, 2,
                 is_reverse ? SVG_ORANGE : SVG_BLUE);
        has_reversed |= is_reverse;
        first = last;
    }
    svg_legend(svg, SVG_BLUE, has_reversed ? "forward" : "path");
    if (has_reversed) svg_legend(svg, SVG_ORANGE, "reverse");
}
