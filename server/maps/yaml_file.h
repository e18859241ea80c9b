// A YAML document of bounded size, and its values by key. Whatever returns false has complained.
#pragma once

#include <yaml.h>

#include "server/maps/input_file.h"

enum {
    YAML_MAX_BYTES = 4 << 20,
    YAML_MAX_TOKENS = 600000,
    YAML_MAX_DEPTH = 32,
    YAML_MAX_ANCHORS = 256,
    YAML_MAX_KEYS = 256, // of a mapping that is looked into
};

typedef const yaml_node_t *YamlNode;

// An alias is the very node that it names, so nothing is ever expanded.
typedef struct Yaml {
    const InputFile *source;
    yaml_document_t document;
    YamlNode root; // a mapping
} Yaml;

// Close it only if it opened.
bool yaml_open(Yaml *yaml, const InputFile *source);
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

bool yaml_number(Yaml *yaml, YamlNode mapping, const char *key, double least, double most, double *value);

// A list of exactly `count` coordinates.
bool yaml_numbers(Yaml *yaml, YamlNode mapping, const char *key, int count, double *values);

// The length of a list of at most `most` items. NULL is an empty list.
bool yaml_list(Yaml *yaml, YamlNode list, const char *key, int most, int *count);
YamlNode yaml_item(Yaml *yaml, YamlNode list, int index);
