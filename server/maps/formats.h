// A reader for each format. Each gives the upload's scene its world, or adds problems to it.
#pragma once

#include "server/maps/source.h"
#include "server/maps/yaml_file.h"

bool movingai_read(const Source *source);
bool plain_grid_read(const Source *source);
bool tpcap_read(const Source *source);
bool dynobench_read(Yaml *yaml);

// Picks the image that the YAML names from among the upload's images.
bool ros_read(Yaml *yaml, const Source *images, int image_count);
bool ros_read_image_alone(const Source *image);

// The scene already has the grid of `map`.
bool scenarios_read(const Source *source, const Source *map);
