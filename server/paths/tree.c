#include "server/paths/tree.h"

#include <string.h>
#include <strings.h>

// Offset 0 is the empty text.
static int add_text(Tree *tree, Slice text) {
    if (tree->texts.length == 0) buffer_char(&tree->texts, '\0');
    if (slice_length(text) == 0) return 0;
    int offset = (int)tree->texts.length;
    buffer_append(&tree->texts, text.begin,
                  slice_length(text) < COLUMN_NAME_BYTES ? slice_length(text) : COLUMN_NAME_BYTES - 1);
    buffer_char(&tree->texts, '\0');
    return offset;
}

static int node_count(const Tree *tree) {
    return (int)(tree->nodes.length / sizeof(Node));
}

static bool add_node(Tree *tree, Node node, Slice text) {
    if (node_count(tree) == TREE_MAX_NODES)
        return file_error(tree->file, node.line, "there are more values than the limit of %d",
                          TREE_MAX_NODES);
    node.size = 1;
    node.key = tree->next_key;
    node.text = add_text(tree, text);
    tree->next_key = 0;
    if (tree->depth > 0) tree_parent(tree)->count++;
    buffer_append(&tree->nodes, &node, sizeof node);
    return !tree->nodes.failed && !tree->texts.failed &&
           (node_count(tree) % 4096 != 0 || !input_file_is_stopped(tree->file));
}

void tree_set_key(Tree *tree, Slice key) {
    tree->next_key = add_text(tree, key);
}

bool tree_add_scalar(Tree *tree, Slice text, int line) {
    double number;
    if (slice_length(text) > 0 && !memchr(text.begin, ',', slice_length(text)) &&
        slice_to_number(text, &number))
        return add_node(tree, (Node){NODE_NUMBER, line, .number = number}, (Slice){0});
    return add_node(tree, (Node){NODE_TEXT, .line = line}, text);
}

bool tree_open(Tree *tree, NodeKind kind, int line) {
    if (tree->depth == TREE_MAX_DEPTH)
        return file_error(tree->file, line, "it nests deeper than the limit of %d", TREE_MAX_DEPTH);
    if (!add_node(tree, (Node){kind, .line = line}, (Slice){0})) return false;
    tree->open[tree->depth++] = node_count(tree) - 1;
    return true;
}

void tree_close(Tree *tree) {
    tree_parent(tree)->size = node_count(tree) - tree->open[tree->depth - 1];
    tree->depth--;
}

void tree_free(Tree *tree) {
    buffer_free(&tree->nodes);
    buffer_free(&tree->texts);
}

const Node *tree_member(const Tree *tree, const Node *record, const char *key) {
    if (record->kind != NODE_RECORD) return NULL;
    FOR_EACH_CHILD(child, record) {
        if (strcasecmp(tree_key(tree, child), key) == 0) return child;
    }
    return NULL;
}
