#include "tests/bench/peer_setup.h"

#include <dlfcn.h>

const Peer *peer_load(void) {
    const char *file = getenv("PEER");
    if (!file || !*file) {
        puts("Skipped: the comparison with OMPL 1.7. To install it and compare, run\n"
             "  micromamba create -p build/ompl -c conda-forge ompl=1.7 libboost-devel eigen\n"
             "and then `make bench` again, or name another place with `make bench OMPL=DIR`.");
        return NULL;
    }
    void *library = dlopen(file, RTLD_NOW);
    const Peer *(*peer_open)(void) = library ? dlsym(library, "peer_open") : NULL;
    require(peer_open, dlerror());
    return peer_open();
}

PeerScene peer_scene_of(const Task *task) {
    const Grid *grid = &task->world->grid;
    Body body = task->vehicle->body;
    return (PeerScene){grid->cells, grid->columns, grid->rows,      grid->cell_size,
                       body.rear,   body.front,    body.half_width, task->vehicle->turning_radius};
}

PeerPolygons peer_polygons_of(const World *world) {
    require(world->polygon_count <= PEER_MAX_POLYGONS, "too many polygons for the peer");
    PeerPolygons polygons = {world->size, .count = world->polygon_count};
    for (int i = 0; i < world->polygon_count; i++) {
        polygons.vertices[i] = world->polygons[i].vertices;
        polygons.vertex_counts[i] = world->polygons[i].count;
    }
    return polygons;
}
