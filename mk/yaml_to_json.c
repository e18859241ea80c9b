// A filter for the build: openapi.yaml as JSON, which a browser can read without a parser of its own.
#include <jansson.h>
#include <stdbool.h>
#include <yaml.h>

// YAML's null, booleans and numbers are spelt as JSON's are, in the ways that openapi.yaml uses.
static json_t *convert_scalar(const yaml_node_t *node) {
    const char *text = (const char *)node->data.scalar.value;
    bool is_plain = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    json_t *literal = is_plain ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    return literal ? literal : json_string(text);
}

static json_t *convert(yaml_document_t *document, int id) {
    const yaml_node_t *node = yaml_document_get_node(document, id);
    if (node->type == YAML_SCALAR_NODE) return convert_scalar(node);
    if (node->type == YAML_SEQUENCE_NODE) {
        json_t *array = json_array();
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top; item++)
            json_array_append_new(array, convert(document, *item));
        return array;
    }
    json_t *object = json_object();
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const char *key = (const char *)yaml_document_get_node(document, pair->key)->data.scalar.value;
        json_object_set_new(object, key, convert(document, pair->value));
    }
    return object;
}

int main(void) {
    enum { ROOT = 1 };
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser)) return EXIT_FAILURE;
    yaml_parser_set_input_file(&parser, stdin);
    if (!yaml_parser_load(&parser, &document) || !yaml_document_get_root_node(&document)) {
        fprintf(stderr, "YAML, line %zu: %s\n", parser.problem_mark.line + 1,
                parser.problem ? parser.problem : "empty");
        return EXIT_FAILURE;
    }
    return json_dumpf(convert(&document, ROOT), stdout, JSON_COMPACT) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
