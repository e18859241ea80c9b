// Reads a world of polygons.
#include "server/worlds/world_json.h"

#include "server/motion/geometry_json.h"
#include "server/worlds/scene.h"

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

static bool read_bounds(const json_t *value, Vec *corner, Vec *size, ValidationError *error) {
    double numbers[4];
    if (!read_coordinates(value, 4, numbers))
        return error_set_wrong_value(error, "bounds", "the numbers [x0, y0, x1, y1], each within ±1e11",
                                     value);
    *corner = (Vec){numbers[0], numbers[1]};
    *size = vec_sub((Vec){numbers[2], numbers[3]}, *corner);
    if (min_of(size->x, size->y) >= WORLD_MIN_EXTENT && max_of(size->x, size->y) <= WORLD_MAX_EXTENT)
        return true;
    return error_set(error,
                     "\"bounds\" is [x0, y0, x1, y1], and must be from %g to %g m each way, not %g by %g.",
                     WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, size->x, size->y);
}

static bool read_polygon(const json_t *value, Vec corner, Polygon *polygon, ValidationError *error) {
    if (polygon->count < 3)
        return error_set_wrong_value(error, "polygons", "made of lists of at least three vertices [x, y]",
                                     value);
    for (size_t i = 0; i < (size_t)polygon->count; i++) {
        double numbers[2];
        if (!read_coordinates(json_array_get(value, i), 2, numbers)) {
            error_set_wrong_value(error, "polygons", "made of vertices [x, y], each within ±1e11",
                                  json_array_get(value, i));
            return error_in_item(error, i);
        }
        polygon->vertices[i] = vec_sub((Vec){numbers[0], numbers[1]}, corner);
    }
    return true;
}

static World *read_polygons(const json_t *polygons, Vec corner, Vec size, ValidationError *error) {
    size_t count = json_array_size(polygons), vertices = 0;
    for (size_t i = 0; i < count; i++) vertices += json_array_size(json_array_get(polygons, i));
    if (vertices > WORLD_MAX_VERTICES) {
        error_set(error, "A world holds up to %d vertices, not %zu.", WORLD_MAX_VERTICES, vertices);
        return NULL;
    }
    World *world = world_create_polygons(size, (int)count, (int)vertices);
    for (size_t i = 0, used = 0; world && i < count; i++) {
        const json_t *polygon = json_array_get(polygons, i);
        world->polygons[i] = (Polygon){&world->vertices[used], (int)json_array_size(polygon)};
        used += json_array_size(polygon);
        if (read_polygon(polygon, corner, &world->polygons[i], error)) continue;
        error_in_item(error, i);
        world_release(world);
        return NULL;
    }
    return world;
}

World *polygon_world_read(const json_t *object, ValidationError *error) {
    PolygonForm form = {0};
    Vec corner = {0}, size = {0};
    if (!fields_read(polygon_fields, object, &form, error)) return NULL;
    if (!read_bounds(form.bounds, &corner, &size, error)) {
        error_in_field(error, "bounds");
        return NULL;
    }
    World *world = read_polygons(form.polygons, corner, size, error);
    if (world)
        world->origin = (Pose){corner.x, corner.y, 0};
    else
        error_in_field(error, "polygons");
    return world;
}
