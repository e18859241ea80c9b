// Reads YAML with libyaml, in two passes: the first checks the limits, and the second builds the document.
#include "server/maps/yaml_file.h"

typedef struct TokenCounts {
    int tokens, depth, anchors;
    bool has_keys;
    int second_document_line; // the line of a "---" after the first keys, or 0
} TokenCounts;

static bool start_parser(yaml_parser_t *parser, const InputFile *file) {
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_input_string(parser, (const unsigned char *)file->bytes.begin, slice_length(file->bytes));
    return true;
}

static int line_at(Slice bytes, size_t offset) {
    Lines lines = {
        .rest = {bytes.begin, offset < slice_length(bytes) ? bytes.begin + offset + 1 : bytes.end}};
    for (Slice line; lines_next(&lines, &line);) continue;
    return lines.number;
}

static bool syntax_error(const InputFile *file, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return false;
    if (parser->error == YAML_READER_ERROR)
        return file_error(file, line_at(file->bytes, parser->problem_offset),
                          "%s; save the file as UTF-8 text", parser->problem);
    file_error(file, (int)parser->problem_mark.line + 1, "this is not valid YAML: %s", parser->problem);
    if (parser->context)
        error_append(file->context->error, " (%s from line %d)", parser->context,
                     (int)parser->context_mark.line + 1);
    return false;
}

static bool count_token(const InputFile *file, const yaml_token_t *token, TokenCounts *counts) {
    yaml_token_type_t type = token->type;
    int line = (int)token->start_mark.line + 1;
    counts->depth += type == YAML_BLOCK_SEQUENCE_START_TOKEN || type == YAML_BLOCK_MAPPING_START_TOKEN ||
                     type == YAML_FLOW_SEQUENCE_START_TOKEN || type == YAML_FLOW_MAPPING_START_TOKEN;
    counts->depth -=
        counts->depth > 0 && (type == YAML_BLOCK_END_TOKEN || type == YAML_FLOW_SEQUENCE_END_TOKEN ||
                              type == YAML_FLOW_MAPPING_END_TOKEN);
    counts->anchors += type == YAML_ANCHOR_TOKEN;
    if (type == YAML_TAG_DIRECTIVE_TOKEN)
        return file_error(file, line, "a map has no use for %%TAG; remove the line");
    if (counts->second_document_line && type != YAML_STREAM_END_TOKEN)
        return file_error(file, counts->second_document_line,
                          "a second document starts here; one upload is one world");
    if (type == YAML_DOCUMENT_START_TOKEN && counts->has_keys) counts->second_document_line = line;
    counts->has_keys |= type == YAML_KEY_TOKEN;
    if (counts->depth > YAML_MAX_DEPTH)
        return file_error(file, line, "it nests deeper than the limit of %d", YAML_MAX_DEPTH);
    if (counts->anchors > YAML_MAX_ANCHORS)
        return file_error(file, line, "there are more anchors than the limit of %d", YAML_MAX_ANCHORS);
    if (++counts->tokens > YAML_MAX_TOKENS)
        return file_error(file, line, "there are more YAML tokens than the limit of %d", YAML_MAX_TOKENS);
    return counts->tokens % 4096 != 0 || !input_file_is_stopped(file);
}

// libyaml's time grows with the square of the depth and of the number of anchors, and it copies the prefix of
// a %TAG into every node. So these are limited before it builds a document.
static bool check_size(const InputFile *file) {
    if (slice_length(file->bytes) > YAML_MAX_BYTES)
        return file_error(file, NO_LINE, "a YAML file may have at most %d MB", YAML_MAX_BYTES >> 20);
    yaml_parser_t parser;
    if (!start_parser(&parser, file)) return false;
    TokenCounts counts = {0};
    bool fits = true;
    for (bool ended = false; fits && !ended;) {
        yaml_token_t token;
        fits = yaml_parser_scan(&parser, &token) ? count_token(file, &token, &counts)
                                                 : syntax_error(file, &parser);
        ended = token.type == YAML_STREAM_END_TOKEN;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return fits;
}

bool yaml_open(Yaml *yaml, const InputFile *file) {
    yaml_parser_t parser;
    if (!check_size(file) || !start_parser(&parser, file)) return false;
    yaml->file = file;
    bool loaded = yaml_parser_load(&parser, &yaml->document) || syntax_error(file, &parser);
    yaml_parser_delete(&parser);
    if (!loaded) return false;
    yaml->root = yaml_document_get_root_node(&yaml->document);
    if (yaml->root && yaml->root->type == YAML_MAPPING_NODE) return true;
    file_error(file, yaml->root ? yaml_line(yaml->root) : 1,
               "a map's YAML is lines of \"key: value\", with a space after the colon");
    yaml_close(yaml);
    return false;
}

void yaml_close(Yaml *yaml) {
    yaml_document_delete(&yaml->document);
}

Slice yaml_text(YamlNode node) {
    if (node->type != YAML_SCALAR_NODE) return slice_of("");
    const char *text = (const char *)node->data.scalar.value;
    return (Slice){text, text + node->data.scalar.length};
}

static bool is_null(YamlNode node) {
    Slice text = yaml_text(node);
    return node->type == YAML_SCALAR_NODE &&
           (slice_equals_nocase(text, "") || slice_equals_nocase(text, "~") ||
            slice_equals_nocase(text, "null"));
}

static YamlNode node_at(Yaml *yaml, int id) {
    return yaml_document_get_node(&yaml->document, id);
}

bool yaml_has(Yaml *yaml, const char *key_of_root) {
    for (yaml_node_pair_t *pair = yaml->root->data.mapping.pairs.start;
         pair < yaml->root->data.mapping.pairs.top; pair++) {
        if (slice_equals_nocase(yaml_text(node_at(yaml, pair->key)), key_of_root)) return true;
    }
    return false;
}

bool yaml_optional(Yaml *yaml, YamlNode mapping, const char *key, YamlNode *value) {
    *value = NULL;
    if (mapping->type != YAML_MAPPING_NODE)
        return file_error(yaml->file, yaml_line(mapping), "keys such as \"%s\" belong here", key);
    const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start, *end = mapping->data.mapping.pairs.top;
    if (end - pair > YAML_MAX_KEYS)
        return file_error(yaml->file, yaml_line(mapping), "there are more keys than the limit of %d",
                          YAML_MAX_KEYS);
    for (; pair < end; pair++) {
        YamlNode name = node_at(yaml, pair->key);
        if (!slice_equals_nocase(yaml_text(name), key)) continue;
        if (*value)
            return file_error(yaml->file, yaml_line(name), "\"%s\" was already given on line %d", key,
                              yaml_line(*value));
        *value = node_at(yaml, pair->value);
    }
    if (*value && is_null(*value)) *value = NULL;
    return true;
}

bool yaml_required(Yaml *yaml, YamlNode mapping, const char *key, YamlNode *value) {
    if (!yaml_optional(yaml, mapping, key, value)) return false;
    if (*value) return true;
    file_error(yaml->file, yaml_line(mapping),
               "\"%s\" is missing from the keys that start here, or has no value", key);
    return false;
}

static bool read_number(Yaml *yaml, YamlNode node, const char *key, double min, double max, double *value) {
    Slice text = yaml_text(node);
    if (slice_to_number(text, value) && *value >= min && *value <= max) return true;
    return file_error(yaml->file, yaml_line(node), "\"%s\" takes a number from %g to %g, not \"%.*s\"", key,
                      min, max, SLICE_ARGS(text));
}

bool yaml_number(Yaml *yaml, YamlNode mapping, const char *key, double min, double max, double *value) {
    YamlNode node;
    return yaml_required(yaml, mapping, key, &node) && read_number(yaml, node, key, min, max, value);
}

static int length_of(YamlNode list) {
    return (int)(list->data.sequence.items.top - list->data.sequence.items.start);
}

static bool find_list(Yaml *yaml, YamlNode mapping, const char *key, int count, YamlNode *list) {
    if (!yaml_required(yaml, mapping, key, list)) return false;
    return ((*list)->type == YAML_SEQUENCE_NODE && length_of(*list) == count) ||
           file_error(yaml->file, yaml_line(*list),
                      "\"%s\" must be a list of %d numbers, in brackets and separated by commas", key, count);
}

static bool read_coordinate(Yaml *yaml, YamlNode list, int index, const char *key, double *value) {
    return read_number(yaml, yaml_item(yaml, list, index), key, -WORLD_MAX_COORDINATE, WORLD_MAX_COORDINATE,
                       value);
}

// As C's printf writes it, on Windows too, or as YAML does.
static bool is_nan(Slice text) {
    if (text.begin < text.end && (*text.begin == '-' || *text.begin == '+')) text.begin++;
    return slice_equals_nocase(text, "nan") || slice_equals_nocase(text, "nan(ind)") ||
           slice_equals_nocase(text, ".nan");
}

bool yaml_pose(Yaml *yaml, YamlNode mapping, const char *key, Pose *pose) {
    YamlNode list;
    pose->heading = NAN;
    return find_list(yaml, mapping, key, 3, &list) && read_coordinate(yaml, list, 0, key, &pose->x) &&
           read_coordinate(yaml, list, 1, key, &pose->y) &&
           (is_nan(yaml_text(yaml_item(yaml, list, 2))) ||
            read_coordinate(yaml, list, 2, key, &pose->heading));
}

bool yaml_numbers(Yaml *yaml, YamlNode mapping, const char *key, int count, double *values) {
    YamlNode list;
    if (!find_list(yaml, mapping, key, count, &list)) return false;
    for (int i = 0; i < count; i++) {
        if (!read_coordinate(yaml, list, i, key, &values[i])) return false;
    }
    return true;
}

bool yaml_list(Yaml *yaml, YamlNode list, const char *key, int max, int *count) {
    *count = 0;
    if (!list) return true;
    if (list->type != YAML_SEQUENCE_NODE)
        return file_error(yaml->file, yaml_line(list), "\"%s\" must be a list", key);
    *count = length_of(list);
    return *count <= max ||
           file_error(yaml->file, yaml_line(list), "there are %d %s, and the limit is %d", *count, key, max);
}

YamlNode yaml_item(Yaml *yaml, YamlNode list, int index) {
    return node_at(yaml, list->data.sequence.items.start[index]);
}
