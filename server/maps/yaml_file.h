// Loads a YAML document of limited size, and reads its values by key. A function that returns false has set
// the error, unless memory ran out or it was stopped.
#pragma once

#include <yaml.h>

#include "server/maps/input_file.h"

enum {
    YAML_MAX_BYTES = 4 << 20,
    YAML_MAX_TOKENS = 600000,
    YAML_MAX_DEPTH = 32,
    YAML_MAX_ANCHORS = 256,
    YAML_MAX_KEYS = 256, // in a mapping in which we look up a key
};

typedef const yaml_node_t *YamlNode;

// An alias is a pointer to the node that it names, so a small file cannot expand into a huge document.
typedef struct Yaml {
    const InputFile *file;
    yaml_document_t document;
    YamlNode root; // a mapping
} Yaml;

// Call yaml_close only if this succeeded.
bool yaml_open(Yaml *yaml, const InputFile *file);
void yaml_close(Yaml *yaml);

static inline int yaml_line(YamlNode node) {
    return (int)node->start_mark.line + 1;
}

// Empty unless the node is a scalar.
Slice yaml_text(YamlNode node);

// Keys match in any letter case. A key without a value counts as absent.
bool yaml_has(Yaml *yaml, const char *key_of_root);
bool yaml_optional(Yaml *yaml, YamlNode mapping, const char *key, YamlNode *value); // NULL when absent
bool yaml_required(Yaml *yaml, YamlNode mapping, const char *key, YamlNode *value);

bool yaml_number(Yaml *yaml, YamlNode mapping, const char *key, double min, double max, double *value);

// A list of x, y and yaw. The yaw is NAN if the file says so.
bool yaml_pose(Yaml *yaml, YamlNode mapping, const char *key, Pose *pose);

// A list of exactly `count` coordinates.
bool yaml_numbers(Yaml *yaml, YamlNode mapping, const char *key, int count, double *values);

// Checks that the node is a list of at most `max` items, and gives their count. NULL is an empty list.
bool yaml_list(Yaml *yaml, YamlNode list, const char *key, int max, int *count);
YamlNode yaml_item(Yaml *yaml, YamlNode list, int index);
