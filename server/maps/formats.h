// The readers of the map formats. Each puts a world into the scene of its file's ReadContext, or adds
// problems to that scene. Each returns false on failure, as map_files_read does.
#pragma once

#include "server/maps/input_file.h"
#include "server/maps/yaml_file.h"

bool movingai_read(const InputFile *file);
bool plain_grid_read(const InputFile *file);
bool tpcap_read(const InputFile *file);
bool dynobench_read(Yaml *yaml);

// Whether the value stands for a kind of cell.
bool plain_grid_has_meaning_for(double value);

// Whether the text is a TPCAP case, whole or damaged, rather than a grid or another table of numbers.
bool tpcap_detect(Slice text);

// `files` are `yaml_count` YAML files, and then images. The YAML files describe one map and its masks.
// `first` is the first of them, already open.
bool ros_read(Yaml *first, const InputFile *files, int yaml_count, int count);
bool ros_read_image_alone(const InputFile *image);

// The scene must already have the grid that was read from `map`.
bool scenarios_read(const InputFile *file, const InputFile *map);
