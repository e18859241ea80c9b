// Map files on disk, for tests and benchmarks. The public samples are in ../shared/maps, if that is there.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/maps/map_files.h"

#define SAMPLES "../shared/maps/"

// Reports a skip if they are not.
static inline bool samples_are_present(void) {
    if (access(SAMPLES, F_OK) == 0) return true;
    printf("skipped: needs " SAMPLES "\n");
    return false;
}

// The caller frees the data. Ends the program if the file cannot be read.
static inline MapFile map_file_load(const char *path) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    char *data = length > 0 ? malloc((size_t)length) : NULL;
    if (!data || fseek(file, 0, SEEK_SET) != 0 || fread(data, (size_t)length, 1, file) != 1) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return (MapFile){path, data, (size_t)length};
}

// `second` may be NULL. Ends the program if the sample is refused.
static inline Scene sample_read(const char *first, const char *second) {
    char paths[2][256];
    MapFile files[2];
    int count = second ? 2 : 1;
    for (int i = 0; i < count; i++) {
        snprintf(paths[i], sizeof paths[i], SAMPLES "%s", i ? second : first);
        files[i] = map_file_load(paths[i]);
    }
    Scene scene = {0};
    ValidationError error;
    if (!map_files_read(files, count, (MapOptions){0}, &scene, (Stop){0}, &error)) {
        fprintf(stderr, "cannot read %s: %s\n", first, error.detail);
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < count; i++) free((char *)files[i].data);
    return scene;
}

static const struct {
    const char *map, *scenarios;
    int count;
} movingai_samples[] = {
    {"movingai/arena.map", "movingai/arena.map.scen", 160},
    {"movingai/random-64-64-20.map", "movingai/random-64-64-20-random-1.scen", 1000},
    {"movingai/warehouse-10-20-10-2-1.map", "movingai/warehouse-10-20-10-2-1-random-1.scen", 1000},
    {"movingai/Berlin_1_256.map", "movingai/Berlin_1_256-random-1.scen", 1000},
    {"movingai/Boston_2_256.map", "movingai/Boston_2_256.map.scen", 860},
    {"movingai/maze512-32-9.map", "movingai/maze512-32-9.map.scen", 8010},
};

static const struct {
    const char *file;
    int polygons, vertices;
} tpcap_samples[] = {
    {"tpcap/Case1.csv", 3, 12},    {"tpcap/Case3.csv", 3, 12},  {"tpcap/Case5.csv", 53, 212},
    {"tpcap/Case7.csv", 3, 12},    {"tpcap/Case9.csv", 2, 8},   {"tpcap/Case11.csv", 5, 25},
    {"tpcap/Case13.csv", 4, 16},   {"tpcap/Case15.csv", 4, 16}, {"tpcap/Case17.csv", 10, 67},
    {"tpcap/Case19.csv", 37, 353},
};

// The published solutions are iDb-A*'s (Ortiz-Haro, Hönig, Hartmann and Toussaint), and minimise time.
static const struct {
    const char *file;
    int polygons;
    double published_length, published_seconds; // to a first solution, on other hardware; 0 if not known
} dynobench_samples[] = {
    {"dynobench/envs/car1_v0/bugtrap_0.yaml", 5, 9.50, 3.5},
    {"dynobench/envs/car1_v0/parallelpark_0.yaml", 2, 1.73, 0.8},
    {"dynobench/envs/unicycle1_v0/bugtrap_0.yaml", 5, 10.00, 0},
    {"dynobench/envs/unicycle1_v0/parallelpark_0.yaml", 3, 1.51, 0},
};

enum {
    MOVINGAI_SAMPLES = sizeof movingai_samples / sizeof *movingai_samples,
    TPCAP_SAMPLES = sizeof tpcap_samples / sizeof *tpcap_samples,
    DYNOBENCH_SAMPLES = sizeof dynobench_samples / sizeof *dynobench_samples,
};

// From the map's own coordinates to the engine's.
static inline VehicleState state_within(const World *world, VehicleState state) {
    return (VehicleState){pose_relative_to(state.pose, world->origin),
                          state.trailer_heading - world->origin.heading};
}
