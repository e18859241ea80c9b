// Draws a world, and paths and vehicles in it, as SVG. Coordinates are in the engine's frame. Texts are not
// escaped, so they must not come from a user.
#pragma once

#include "engine/robot/trajectory.h"
#include "engine/world/world.h"
#include "server/support/buffer.h"

// Okabe and Ito's palette, which people with colour blindness can also tell apart.
#define SVG_BLUE "#0072b2"
#define SVG_SKY "#56b4e9"
#define SVG_GREEN "#009e73"
#define SVG_ORANGE "#e69f00"
#define SVG_RED "#d55e00"
#define SVG_PURPLE "#cc79a7"
#define SVG_INK "#222222"
#define SVG_OBSTACLE "#767d86"

typedef struct Svg {
    Buffer *out;
    const World *world;
    double scale;    // pixels per metre
    Vec size;        // of the world, in pixels
    double legend_x; // where the legend's next entry goes
} Svg;

// svg_begin draws the obstacles. Below the world come a scale bar, the legend, and the caption given to
// svg_end.
Svg svg_begin(const World *world, Buffer *out);
void svg_end(Svg *svg, const char *format, ...) __attribute__((format(printf, 2, 3)));
void svg_legend(Svg *svg, const char *colour, const char *label); // nothing if the label is NULL

// Fills the cells of the world's grid for which `test` is true.
typedef bool CellTest(const void *context, Cell cell);
void svg_cells(Svg *svg, CellTest *test, const void *context, const char *colour);

void svg_dot(Svg *svg, Vec centre, double radius_in_pixels, const char *colour);
void svg_line(Svg *svg, Samples path, double width_in_pixels, const char *colour);

// A line that has another colour where the vehicle reverses, with the vehicle's outline along it. If
// `vehicle` is NULL, only a line.
void svg_path(Svg *svg, const Vehicle *vehicle, Samples path);

// Draws the vehicle, or a dot if it is NULL, and adds an entry to the legend.
void svg_vehicle(Svg *svg, const Vehicle *vehicle, VehicleState state, const char *colour, const char *label);
