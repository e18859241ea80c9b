// The readers of the map formats. Each puts a world into the scene of its file's ReadContext, or adds
// problems to that scene. Each returns false on failure, as map_files_read does.
#pragma once

#include "server/maps/input_file.h"
#include "server/maps/yaml_file.h"

bool movingai_read(const InputFile *file);
bool plain_grid_read(const InputFile *file);
bool tpcap_read(const InputFile *file);
bool dynobench_read(Yaml *yaml);

// `images` are all uploaded images. It reads the one that the YAML names.
bool ros_read(Yaml *yaml, const InputFile *images, int image_count);
bool ros_read_image_alone(const InputFile *image);

// The scene must already have the grid that was read from `map`.
bool scenarios_read(const InputFile *file, const InputFile *map);
