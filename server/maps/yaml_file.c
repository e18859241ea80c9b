#include "server/maps/yaml_file.h"

typedef struct Statistic {
    int tokens, depth, anchors;
    bool has_keys;
    int past_document; // the line of a --- that follows them, or 0
} Statistic;

static bool start_parser(yaml_parser_t *parser, const InputFile *source) {
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_input_string(parser, (const unsigned char *)source->bytes.begin,
                                 slice_length(source->bytes));
    return true;
}

static int line_at(Slice bytes, size_t offset) {
    Lines lines = {
        .rest = {bytes.begin, offset < slice_length(bytes) ? bytes.begin + offset + 1 : bytes.end}};
    for (Slice line; lines_next(&lines, &line);) continue;
    return lines.number;
}

static bool refuse_syntax(const InputFile *source, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return false;
    if (parser->error == YAML_READER_ERROR)
        return file_error(source, line_at(source->bytes, parser->problem_offset),
                          "%s; save the file as UTF-8 text", parser->problem);
    file_error(source, (int)parser->problem_mark.line + 1, "this is not valid YAML: %s", parser->problem);
    if (parser->context)
        error_append(source->upload->error, " (%s from line %d)", parser->context,
                     (int)parser->context_mark.line + 1);
    return false;
}

static bool tally_token(const InputFile *source, const yaml_token_t *token, Statistic *tally) {
    yaml_token_type_t type = token->type;
    int line = (int)token->start_mark.line + 1;
    tally->depth += type == YAML_BLOCK_SEQUENCE_START_TOKEN || type == YAML_BLOCK_MAPPING_START_TOKEN ||
                    type == YAML_FLOW_SEQUENCE_START_TOKEN || type == YAML_FLOW_MAPPING_START_TOKEN;
    tally->depth -=
        tally->depth > 0 && (type == YAML_BLOCK_END_TOKEN || type == YAML_FLOW_SEQUENCE_END_TOKEN ||
                             type == YAML_FLOW_MAPPING_END_TOKEN);
    tally->anchors += type == YAML_ANCHOR_TOKEN;
    if (type == YAML_TAG_DIRECTIVE_TOKEN)
        return file_error(source, line, "a map has no use for %%TAG; remove the line");
    if (tally->past_document && type != YAML_STREAM_END_TOKEN)
        return file_error(source, tally->past_document,
                          "a second document starts here; one upload is one world");
    if (type == YAML_DOCUMENT_START_TOKEN && tally->has_keys) tally->past_document = line;
    tally->has_keys |= type == YAML_KEY_TOKEN;
    if (tally->depth > YAML_MAX_DEPTH)
        return file_error(source, line, "it nests deeper than the limit of %d", YAML_MAX_DEPTH);
    if (tally->anchors > YAML_MAX_ANCHORS)
        return file_error(source, line, "there are more anchors than the limit of %d", YAML_MAX_ANCHORS);
    if (++tally->tokens > YAML_MAX_TOKENS)
        return file_error(source, line, "there are more YAML tokens than the limit of %d", YAML_MAX_TOKENS);
    return tally->tokens % 4096 != 0 || !source_is_stopped(source);
}

// libyaml's time grows with the square of the depth and of the anchors, and it copies a %TAG's prefix into
// every node. So the tokens are counted before a document is built.
static bool check_size(const InputFile *source) {
    if (slice_length(source->bytes) > YAML_MAX_BYTES)
        return file_error(source, NO_LINE, "a YAML file may have at most %d MB", YAML_MAX_BYTES >> 20);
    yaml_parser_t parser;
    if (!start_parser(&parser, source)) return false;
    Statistic tally = {0};
    bool fits = true;
    for (bool ended = false; fits && !ended;) {
        yaml_token_t token;
        fits = yaml_parser_scan(&parser, &token) ? tally_token(source, &token, &tally)
                                                 : refuse_syntax(source, &parser);
        ended = token.type == YAML_STREAM_END_TOKEN;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return fits;
}

bool yaml_open(Yaml *yaml, const InputFile *source) {
    yaml_parser_t parser;
    if (!check_size(source) || !start_parser(&parser, source)) return false;
    yaml->source = source;
    bool loaded = yaml_parser_load(&parser, &yaml->document) || refuse_syntax(source, &parser);
    yaml_parser_delete(&parser);
    if (!loaded) return false;
    yaml->root = yaml_document_get_root_node(&yaml->document);
    if (yaml->root && yaml->root->type == YAML_MAPPING_NODE) return true;
    file_error(source, yaml->root ? yaml_line(yaml->root) : 1,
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
        return file_error(yaml->source, yaml_line(mapping), "keys such as \"%s\" belong here", key);
    const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start, *end = mapping->data.mapping.pairs.top;
    if (end - pair > YAML_MAX_KEYS)
        return file_error(yaml->source, yaml_line(mapping), "there are more keys than the limit of %d",
                          YAML_MAX_KEYS);
    for (; pair < end; pair++) {
        YamlNode name = node_at(yaml, pair->key);
        if (!slice_equals_nocase(yaml_text(name), key)) continue;
        if (*value)
            return file_error(yaml->source, yaml_line(name), "\"%s\" was already given on line %d", key,
                              yaml_line(*value));
        *value = node_at(yaml, pair->value);
    }
    if (*value && is_null(*value)) *value = NULL;
    return true;
}

bool yaml_required(Yaml *yaml, YamlNode mapping, const char *key, YamlNode *value) {
    if (!yaml_optional(yaml, mapping, key, value)) return false;
    if (*value) return true;
    file_error(yaml->source, yaml_line(mapping),
               "\"%s\" is missing from the keys that start here, or has no value", key);
    return false;
}

static bool read_number(Yaml *yaml, YamlNode node, const char *key, double least, double most,
                        double *value) {
    Slice text = yaml_text(node);
    if (slice_to_number(text, value) && *value >= least && *value <= most) return true;
    return file_error(yaml->source, yaml_line(node), "\"%s\" takes a number from %g to %g, not \"%.*s\"", key,
                      least, most, SLICE_ARGS(text));
}

bool yaml_number(Yaml *yaml, YamlNode mapping, const char *key, double least, double most, double *value) {
    YamlNode node;
    return yaml_required(yaml, mapping, key, &node) && read_number(yaml, node, key, least, most, value);
}

static int length_of(YamlNode list) {
    return (int)(list->data.sequence.items.top - list->data.sequence.items.start);
}

bool yaml_numbers(Yaml *yaml, YamlNode mapping, const char *key, int count, double *values) {
    YamlNode list;
    if (!yaml_required(yaml, mapping, key, &list)) return false;
    if (list->type != YAML_SEQUENCE_NODE || length_of(list) != count)
        return file_error(yaml->source, yaml_line(list),
                          "\"%s\" must be a list of %d numbers, in brackets and separated by commas", key,
                          count);
    for (int i = 0; i < count; i++) {
        if (!read_number(yaml, yaml_item(yaml, list, i), key, -WORLD_MAX_COORDINATE, WORLD_MAX_COORDINATE,
                         &values[i]))
            return false;
    }
    return true;
}

bool yaml_list(Yaml *yaml, YamlNode list, const char *key, int most, int *count) {
    *count = 0;
    if (!list) return true;
    if (list->type != YAML_SEQUENCE_NODE)
        return file_error(yaml->source, yaml_line(list), "\"%s\" must be a list", key);
    *count = length_of(list);
    return *count <= most || file_error(yaml->source, yaml_line(list), "there are %d %s, and the limit is %d",
                                        *count, key, most);
}

YamlNode yaml_item(Yaml *yaml, YamlNode list, int index) {
    return node_at(yaml, list->data.sequence.items.start[index]);
}
