// A scene's id is the BLAKE2b hash of its numbers, each as a double.
#include "server/worlds/scene_json.h"

#include <sodium.h>
#include <string.h>

typedef crypto_generichash_state Hash;

static void hash_numbers(Hash *hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double number = isnan(numbers[i]) ? -1 : numbers[i] + 0.0; // the sum turns -0 into 0
        crypto_generichash_update(hash, (const unsigned char *)&number, sizeof number);
    }
}

#define HASH(hash, ...)                                                                                      \
    hash_numbers(hash, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))

static void hash_world(Hash *hash, const World *world) {
    const Grid *grid = &world->grid;
    HASH(hash, world->origin.x, world->origin.y, world->origin.heading, world->size.x, world->size.y,
         grid->columns, grid->rows, world->polygon_count);
    if (world_is_grid(world)) crypto_generichash_update(hash, grid->cells, (unsigned)grid_cell_count(grid));
    if (grid->costs) hash_numbers(hash, grid->costs, (size_t)grid_cell_count(grid));
    for (int i = 0; i < world->polygon_count; i++) {
        Polygon polygon = world->polygons[i];
        HASH(hash, polygon.count);
        for (int corner = 0; corner < polygon.count; corner++)
            HASH(hash, polygon.vertices[corner].x, polygon.vertices[corner].y);
    }
}

// Rounded to nanometres, because `front` is a difference whose last bit depends on how it was computed.
static void hash_body(Hash *hash, Body body) {
    HASH(hash, rint(body.rear * 1e9), rint(body.front * 1e9), rint(body.half_width * 1e9));
}

static void hash_problem(Hash *hash, const SceneProblem *problem) {
    const Vehicle *vehicle = &problem->vehicle;
    const char *kind = vehicle->kind ? vehicle->kind->name : "";
    crypto_generichash_update(hash, (const unsigned char *)kind, strlen(kind) + 1);
    HASH(hash, problem->optimal_length);
    if (!vehicle->kind) {
        HASH(hash, problem->start_cell.column, problem->start_cell.row, problem->goal_cell.column,
             problem->goal_cell.row);
        return;
    }
    Pose start = problem->start.pose, goal = problem->goal.pose;
    HASH(hash, start.x, start.y, start.heading, goal.x, goal.y, goal.heading, vehicle->turning_radius,
         vehicle->speed, vehicle->turn_rate);
    hash_body(hash, vehicle->body);
    // These are hashed only where they are set, so that the ids of earlier worlds stay the same.
    if (vehicle->forward_only) HASH(hash, true);
    if (vehicle->body.is_disc && !vehicle->kind->ignores_heading) HASH(hash, vehicle->body.half_width, true);
    for (int i = 0; i < vehicle->outline.count; i++)
        HASH(hash, i, vehicle->outline.vertices[i].x, vehicle->outline.vertices[i].y);
    if (!vehicle_trailer(vehicle)) return;
    const Trailer *trailer = &vehicle->trailer;
    HASH(hash, problem->start.trailer_heading, problem->goal.trailer_heading, trailer->hitch_to_axle,
         trailer->hitch_offset, trailer->max_hitch_angle);
    hash_body(hash, trailer->body);
}

void scene_identify(const Scene *scene, char id[SCENE_ID_BYTES]) {
    unsigned char digest[crypto_generichash_BYTES_MIN];
    Hash hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof digest);
    hash_world(&hash, scene->world);
    for (int i = 0; i < scene_problem_count(scene); i++) {
        SceneProblem problem = scene_problem(scene, i);
        hash_problem(&hash, &problem);
    }
    crypto_generichash_final(&hash, digest, sizeof digest);
    sodium_bin2hex(id, SCENE_ID_BYTES, digest, SCENE_ID_BYTES / 2);
}
