#include "engine/geometry/body.h"

Body body_around(const Outline *outline) {
    Body box = {.rear = -INFINITY, .front = -INFINITY};
    for (int i = 0; i < outline->count; i++) {
        Vec vertex = outline->vertices[i];
        box.rear = max_of(box.rear, -vertex.x);
        box.front = max_of(box.front, vertex.x);
        box.half_width = max_of(box.half_width, fabs(vertex.y));
    }
    return box;
}

double body_depth_at(Body body, Vec point) {
    if (body.outline) {
        // A vertex of a polygon that has shrunk may have moved √2 times as far as its sides.
        return polygon_depth_at(body.outline->vertices, body.outline->count, point) +
               body.padding * (body.padding < 0 ? sqrt(2) : 1);
    }
    if (body.is_disc) return body.half_width - vec_distance(point, (Vec){body_centre_offset(body), 0});
    double x = min_of(point.x + body.rear, body.front - point.x), y = body.half_width - fabs(point.y);
    return (x < 0 && y < 0 ? -vec_length((Vec){x, y}) : min_of(x, y)) + body.padding;
}

void body_as_polygon(Body body, RoundedPolygon *polygon) {
    const Outline *outline = body.outline;
    polygon->radius = body.is_disc ? body.half_width : max_of(body.padding, 0);
    polygon->count = outline ? outline->count : body.is_disc ? 1 : 4;
    if (outline) {
        for (int i = 0; i < outline->count; i++)
            polygon->vertices[outline->is_clockwise ? outline->count - 1 - i : i] =
                outline_vertex(outline, i, max_of(-body.padding, 0));
    } else if (body.is_disc) {
        polygon->vertices[0] = (Vec){body_centre_offset(body), 0};
    } else {
        polygon->vertices[0] = (Vec){body.front, body.half_width};
        polygon->vertices[1] = (Vec){-body.rear, body.half_width};
        polygon->vertices[2] = (Vec){-body.rear, -body.half_width};
        polygon->vertices[3] = (Vec){body.front, -body.half_width};
    }
}
