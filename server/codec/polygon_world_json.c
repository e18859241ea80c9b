// Reads a world of polygons.
#include "server/codec/world_json.h"

#include "server/codec/scene.h"

typedef struct PolygonForm {
    const json_t *bounds, *polygons;
} PolygonForm;

static const Field polygon_fields[] = {
    {"bounds", &field_any, offsetof(PolygonForm, bounds), .unit = "the numbers [x0, y0, x1, y1]",
     .required = true},
    {"polygons", &field_array, offsetof(PolygonForm, polygons), .max = WORLD_MAX_POLYGONS,
     .unit = "polygons"},
    {0},
};

static bool read_coordinates(const json_t *value, size_t count, double *numbers) {
    bool fits = numbers_read(value, count, count, numbers);
    for (size_t i = 0; fits && i < count; i++) fits = fabs(numbers[i]) <= WORLD_MAX_COORDINATE;
    return fits;
}

static bool read_bounds(const json_t *value, Vec *corner, Vec *size, Complaint *complaint) {
    double numbers[4];
    if (!read_coordinates(value, 4, numbers))
        return complain_of_value(complaint, "bounds", "the numbers [x0, y0, x1, y1], each within ±1e11",
                                 value);
    *corner = (Vec){numbers[0], numbers[1]};
    *size = vec_sub((Vec){numbers[2], numbers[3]}, *corner);
    if (min_of(size->x, size->y) >= WORLD_MIN_EXTENT && max_of(size->x, size->y) <= WORLD_MAX_EXTENT)
        return true;
    return complain(complaint,
                    "\"bounds\" is [x0, y0, x1, y1], and must be from %g to %g m each way, not %g by %g.",
                    WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, size->x, size->y);
}

static bool read_polygon(const json_t *value, Vec corner, Polygon *polygon, Complaint *complaint) {
    if (polygon->count < 3)
        return complain_of_value(complaint, "polygons", "made of lists of at least three vertices [x, y]",
                                 value);
    for (size_t i = 0; i < (size_t)polygon->count; i++) {
        double numbers[2];
        if (!read_coordinates(json_array_get(value, i), 2, numbers)) {
            complain_of_value(complaint, "polygons", "made of vertices [x, y], each within ±1e11",
                              json_array_get(value, i));
            return complaint_within_item(complaint, i);
        }
        polygon->vertices[i] = vec_sub((Vec){numbers[0], numbers[1]}, corner);
    }
    return true;
}

static World *read_polygons(const json_t *polygons, Vec corner, Vec size, Complaint *complaint) {
    size_t count = json_array_size(polygons), vertices = 0;
    for (size_t i = 0; i < count; i++) vertices += json_array_size(json_array_get(polygons, i));
    if (vertices > WORLD_MAX_VERTICES) {
        complain(complaint, "A world holds up to %d vertices, not %zu.", WORLD_MAX_VERTICES, vertices);
        return NULL;
    }
    World *world = world_create_polygons(size, (int)count, (int)vertices);
    for (size_t i = 0, used = 0; world && i < count; i++) {
        const json_t *polygon = json_array_get(polygons, i);
        world->polygons[i] = (Polygon){&world->vertices[used], (int)json_array_size(polygon)};
        used += json_array_size(polygon);
        if (read_polygon(polygon, corner, &world->polygons[i], complaint)) continue;
        complaint_within_item(complaint, i);
        world_release(world);
        return NULL;
    }
    return world;
}

World *polygon_world_read(const json_t *object, Complaint *complaint) {
    PolygonForm form = {0};
    Vec corner = {0}, size = {0};
    if (!fields_read(polygon_fields, object, &form, complaint)) return NULL;
    if (!read_bounds(form.bounds, &corner, &size, complaint)) {
        complaint_within(complaint, "bounds");
        return NULL;
    }
    World *world = read_polygons(form.polygons, corner, size, complaint);
    if (world)
        world->origin = (Pose){corner.x, corner.y, 0};
    else
        complaint_within(complaint, "polygons");
    return world;
}
