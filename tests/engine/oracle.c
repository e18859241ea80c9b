#include "tests/engine/oracle.h"

#include <check.h>
#include <stdlib.h>

// A hair more than the rules allow, so that rounding cannot decide.
#define ALLOWED_OVERLAP 1.2e-6

Pose oracle_segment_end(Pose start, Segment segment) {
    long double s = segment.length, k = segment.curvature, from = start.heading, to = from + s * k;
    bool is_straight = fabsl(s * k) < 1e-6;
    long double x = is_straight ? s * cosl((from + to) / 2) : (sinl(to) - sinl(from)) / k;
    long double y = is_straight ? s * sinl((from + to) / 2) : (cosl(from) - cosl(to)) / k;
    return (Pose){start.x + (double)x, start.y + (double)y, (double)to + segment.turn};
}

// The trailer turns with the part of the hitch's velocity that lies across it.
static double trailer_turn_rate(const Trailer *trailer, double curvature, double fold) {
    return (sin(fold) - trailer->hitch_offset * curvature * cos(fold)) / trailer->hitch_to_axle;
}

VehicleState oracle_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    const Trailer *trailer = &vehicle->trailer;
    int steps = vehicle_trailer(vehicle) ? 1 + (int)(fabs(segment.length) / trailer->hitch_to_axle * 400) : 0;
    for (int i = 0; i < steps; i++) {
        double h = segment.length / steps, k = segment.curvature;
        double fold = state.pose.heading + i * h * k - state.trailer_heading;
        double a = trailer_turn_rate(trailer, k, fold);
        double b = trailer_turn_rate(trailer, k, fold + h / 2 * (k - a));
        double c = trailer_turn_rate(trailer, k, fold + h / 2 * (k - b));
        double d = trailer_turn_rate(trailer, k, fold + h * (k - c));
        state.trailer_heading += h * (a + 2 * b + 2 * c + d) / 6;
    }
    state.pose = oracle_segment_end(state.pose, segment);
    return state;
}

double pose_difference(Pose a, Pose b) {
    return fmax(hypot(a.x - b.x, a.y - b.y), fabs(remainder(a.heading - b.heading, 2 * M_PI)));
}

static GEOSGeometry *polygon_of(const Vec *vertices, int count) {
    GEOSCoordSequence *ring = GEOSCoordSeq_create((unsigned)count + 1, 2);
    for (int i = 0; i <= count; i++)
        GEOSCoordSeq_setXY(ring, (unsigned)i, vertices[i < count ? i : 0].x, vertices[i < count ? i : 0].y);
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

static GEOSGeometry *rectangle(double left, double bottom, double right, double top) {
    return polygon_of((Vec[]){{left, bottom}, {right, bottom}, {right, top}, {left, top}}, 4);
}

static GEOSGeometry *obstacles_of(const World *world) {
    const Grid *grid = &world->grid;
    GEOSGeometry **pieces =
        calloc(4 + (size_t)world->polygon_count + (size_t)grid_cell_count(grid), sizeof *pieces);
    ck_assert_ptr_nonnull(pieces);
    double far = 1e6, width = world->size.x, height = world->size.y, size = grid->cell_size;
    unsigned count = 0;
    pieces[count++] = rectangle(-far, -far, 0, far);
    pieces[count++] = rectangle(-far, -far, far, 0);
    pieces[count++] = rectangle(width, -far, far, far);
    pieces[count++] = rectangle(-far, height, far, far);
    for (int i = 0; i < world->polygon_count; i++)
        pieces[count++] = polygon_of(world->polygons[i].vertices, world->polygons[i].count);
    for (int i = 0; i < grid_cell_count(grid); i++) {
        int column = i % grid->columns, level = grid->rows - 1 - i / grid->columns;
        if (grid->cells[i] != CELL_FREE)
            pieces[count++] = rectangle(column * size, level * size, (column + 1) * size, (level + 1) * size);
    }
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, pieces, count);
    GEOSGeometry *merged = GEOSUnaryUnion(all);
    GEOSGeom_destroy(all);
    free(pieces);
    return merged;
}

Scene scene_create(World *world, Body body) {
    static _Alignas(16) unsigned char memory[1 << 16];
    Arena scratch = arena_from_memory(memory, sizeof memory);
    initGEOS(NULL, NULL);
    Scene scene = {.obstacles = obstacles_of(world)};
    collision_map_create(world, collision_map_spacing(world, body), &scratch, (Stop){0}, &scene.map);
    ck_assert(scene.map && scene.obstacles);
    scene.prepared = GEOSPrepare(scene.obstacles);
    world_release(world);
    return scene;
}

void scene_destroy(Scene scene) {
    GEOSPreparedGeom_destroy(scene.prepared);
    GEOSGeom_destroy(scene.obstacles);
    collision_map_destroy(scene.map);
}

static World *random_grid(Random *random, double side) {
    int columns = 15 + random_below(random, 30);
    World *world = world_create_grid(columns, columns - 3, side / columns);
    for (int i = 0; i < 20; i++) {
        int cell = random_below(random, grid_cell_count(&world->grid) - columns - 1);
        world->grid.cells[cell] = CELL_BLOCKED;
        world->grid.cells[cell + random_below(random, 2) * columns + random_below(random, 2)] = CELL_UNKNOWN;
    }
    return world;
}

static World *random_stars(Random *random, double side) {
    enum { STARS = 14, MOST_POINTS = 9 };
    World *world = world_create_polygons((Vec){side, 0.9 * side}, STARS, STARS * MOST_POINTS);
    for (int i = 0; i < STARS; i++) {
        Polygon *star = &world->polygons[i];
        *star = (Polygon){&world->vertices[i * MOST_POINTS], 3 + random_below(random, MOST_POINTS - 2)};
        Pose centre = random_pose(random, world);
        for (int n = 0; n < star->count; n++) {
            double angle = centre.heading + (i % 2 ? 2 : -2) * M_PI * n / star->count;
            double radius = side * random_between(random, 0.002, 0.12);
            star->vertices[n] = (Vec){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        }
    }
    return world;
}

World *random_world(uint64_t seed, double side) {
    Random random = random_from_seed(~seed);
    return seed % 2 ? random_stars(&random, side) : random_grid(&random, side);
}

Pose random_pose(Random *random, const World *world) {
    double x = random_between(random, 0, world->size.x), y = random_between(random, 0, world->size.y);
    return (Pose){x, y, random_between(random, -M_PI, M_PI)};
}

static Vec placed(Pose pose, double ahead, double left) {
    double cosine = cos(pose.heading), sine = sin(pose.heading);
    return (Vec){pose.x + ahead * cosine - left * sine, pose.y + ahead * sine + left * cosine};
}

static GEOSGeometry *shrunk_outline(const Outline *outline, Pose pose, double depth) {
    Vec vertices[OUTLINE_MAX_VERTICES] = {0};
    for (int i = 0; i < outline->count; i++)
        vertices[i] = placed(pose, outline->vertices[i].x, outline->vertices[i].y);
    GEOSGeometry *whole = polygon_of(vertices, outline->count);
    if (depth == 0) return whole;
    GEOSGeometry *shrunk = GEOSBuffer(whole, -depth, 8);
    GEOSGeom_destroy(whole);
    return shrunk;
}

// From a box or a polygon that is shrunk by `depth`, a box at most to a sliver, or from a disc's centre.
static double distance_from_core(const Scene *scene, Body body, Pose pose, double depth) {
    double front = body.front - depth, rear = depth - body.rear, side = fmax(body.half_width - depth, 1e-9);
    Vec corners[] = {placed(pose, front, side), placed(pose, rear, side), placed(pose, rear, -side),
                     placed(pose, front, -side)};
    Vec centre = placed(pose, (body.front - body.rear) / 2, 0);
    GEOSGeometry *core = body.outline   ? shrunk_outline(body.outline, pose, depth)
                         : body.is_disc ? GEOSGeom_createPointFromXY(centre.x, centre.y)
                                        : polygon_of(corners, 4);
    double distance = 0;
    if (!GEOSPreparedIntersects(scene->prepared, core))
        GEOSPreparedDistance(scene->prepared, core, &distance);
    GEOSGeom_destroy(core);
    return distance;
}

double oracle_distance(const Scene *scene, Body body, Pose pose) {
    return fmax(distance_from_core(scene, body, pose, 0) - (body.is_disc ? body.half_width : 0), 0);
}

bool oracle_overlaps(const Scene *scene, Body body, Pose pose, double depth) {
    return distance_from_core(scene, body, pose, depth) <= (body.is_disc ? body.half_width - depth : 0);
}

static double room_of(const Scene *scene, Body body, Pose pose) {
    double distance = oracle_distance(scene, body, pose);
    return distance == 0 && oracle_overlaps(scene, body, pose, ALLOWED_OVERLAP) ? -1 : distance;
}

double oracle_room(const Scene *scene, const Vehicle *vehicle, VehicleState state) {
    double room = room_of(scene, vehicle_body(vehicle), state.pose);
    if (!vehicle_trailer(vehicle)) return room;

    const Trailer *trailer = &vehicle->trailer;
    if (fabs(remainder(state.pose.heading - state.trailer_heading, 2 * M_PI)) >
        trailer->max_hitch_angle + 1e-7)
        return -1;
    Vec hitch = placed(state.pose, -trailer->hitch_offset, 0);
    Vec axle = placed((Pose){hitch.x, hitch.y, state.trailer_heading}, -trailer->hitch_to_axle, 0);
    Pose pose = {axle.x, axle.y, state.trailer_heading};
    return fmin(room, fmin(room_of(scene, trailer->body, pose),
                           room_of(scene, (Body){.front = trailer->hitch_to_axle}, pose)));
}

// A generous bound on how far any point of the vehicle moves.
static double travel_of(const Vehicle *vehicle, Segment segment) {
    const Trailer *trailer = &vehicle->trailer;
    double reach = body_bounding_radius(vehicle->body) + fabs(trailer->hitch_offset);
    double travel = fabs(segment.length) + reach * fabs(segment.length * segment.curvature + segment.turn);
    return vehicle_trailer(vehicle)
               ? travel * (1 + body_bounding_radius(trailer->body) / trailer->hitch_to_axle)
               : travel;
}

double oracle_least_room(const Scene *scene, const Vehicle *vehicle, VehicleState state, Path path,
                         double fineness) {
    double room = oracle_room(scene, vehicle, state), least = room;
    for (int i = 0; i < path.count; i++) {
        double travel = travel_of(vehicle, path.segments[i]);
        for (double left = travel; left > 0 && least >= 0;) {
            double step = fmin(left, fmax(room - least, fineness));
            state = oracle_advance(vehicle, state, segment_part(path.segments[i], step / travel));
            room = oracle_room(scene, vehicle, state);
            least = fmin(least, room);
            left -= step;
        }
    }
    return least;
}

void oracle_expect_solution(const Scene *scene, const Vehicle *vehicle, const Problem *problem, Path path) {
    VehicleState start = problem->start.vehicle, goal = problem->goal.vehicle, end = start;
    for (int i = 0; i < path.count; i++) {
        ck_assert(fabs(path.segments[i].curvature) * vehicle->turning_radius <= 1 + 1e-9);
        ck_assert(path.segments[i].turn == 0 || vehicle->turning_radius == 0);
        ck_assert(path.segments[i].length >= 0 || !vehicle->forward_only);
        end = oracle_advance(vehicle, end, path.segments[i]);
    }
    if (vehicle->kind->ignores_heading) end.pose.heading = goal.pose.heading;
    ck_assert_double_le(pose_difference(end.pose, goal.pose), 1e-6);
    if (vehicle_trailer(vehicle))
        ck_assert_double_le(fabs(remainder(end.trailer_heading - goal.trailer_heading, 2 * PI)),
                            problem->tolerance.trailer_heading + 1e-7);
    double fineness = 0.1 + body_bounding_radius(vehicle->body) / 10;
    ck_assert_double_ge(oracle_least_room(scene, vehicle, start, path, fineness),
                        fmax(vehicle->margin - ALLOWED_OVERLAP, 0));
}
