// A reader for each format. Each gives the upload's scene its world, or adds problems to it.
#pragma once

#include "server/maps/input_file.h"
#include "server/maps/yaml_file.h"

bool movingai_read(const InputFile *source);
bool plain_grid_read(const InputFile *source);
bool tpcap_read(const InputFile *source);
bool dynobench_read(Yaml *yaml);

// Picks the image that the YAML names from among the upload's images.
bool ros_read(Yaml *yaml, const InputFile *images, int image_count);
bool ros_read_image_alone(const InputFile *image);

// The scene already has the grid of `map`.
bool scenarios_read(const InputFile *source, const InputFile *map);
