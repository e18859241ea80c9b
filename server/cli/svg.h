// Drawing a world, and what happens in it, as SVG. Places are in the engine's frame. All words are our own,
// so none is escaped.
#pragma once

#include "engine/robot/trajectory.h"
#include "engine/world/world.h"
#include "server/support/buffer.h"

// Okabe and Ito's colours, which people with colour blindness tell apart too.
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
    double legend_x; // where its next entry goes
} Svg;

// Draws the obstacles. Under them come a scale bar, the legend, and the caption that svg_end takes.
Svg svg_begin(const World *world, Buffer *out);
void svg_end(Svg *svg, const char *format, ...) __attribute__((format(printf, 2, 3)));
void svg_legend(Svg *svg, const char *colour, const char *label);

// Fills the cells of the world's grid that `holds` picks.
typedef bool CellTest(const void *context, Cell cell);
void svg_cells(Svg *svg, CellTest *holds, const void *context, const char *colour);

void svg_dot(Svg *svg, Vec centre, double radius_in_pixels, const char *colour);
void svg_line(Svg *svg, Samples way, double width_in_pixels, const char *colour);

// A line that shows where the vehicle reverses, with the vehicle's outline along it. Without a vehicle, a
// line.
void svg_way(Svg *svg, const Vehicle *vehicle, Samples way);

// Without a vehicle, a dot. Adds it to the legend.
void svg_vehicle(Svg *svg, const Vehicle *vehicle, VehicleState state, const char *colour, const char *label);
