// Nested lists and records with their line numbers, from JSON, Python, YAML or ROS's CSV. Jansson's values
// have no lines, and take several times the memory.
#pragma once

#include "server/paths/reader.h"

enum { TREE_MAX_NODES = 4000000, TREE_MAX_DEPTH = 32 };

typedef enum NodeKind { NODE_NUMBER, NODE_TEXT, NODE_LIST, NODE_RECORD } NodeKind;

// Nodes lie in the order of the file, each followed by all that it holds.
typedef struct Node {
    NodeKind kind;
    int line;
    int size;      // this node and all that it holds
    int count;     // of its children
    int key, text; // offsets into the tree's texts
    double number;
} Node;

// Start with `file` and `first_line` set and the rest zeroes. The root is a list of the file's documents.
typedef struct Tree {
    const InputFile *file;
    int first_line; // the number of the line that the file's bytes start in, after any title was cut off
    Buffer nodes, texts;
    int open[TREE_MAX_DEPTH], depth;
    int next_key;
} Tree;

// Building. A key is for the next node that is added.
void tree_set_key(Tree *tree, Slice key);
bool tree_add_scalar(Tree *tree, Slice text, int line);
bool tree_open(Tree *tree, NodeKind kind, int line);
void tree_close(Tree *tree);
void tree_free(Tree *tree);

// The innermost node that is still open.
static inline Node *tree_parent(const Tree *tree) {
    return (Node *)tree->nodes.data + tree->open[tree->depth - 1];
}

static inline const char *tree_key(const Tree *tree, const Node *node) {
    return tree->texts.data + node->key;
}

static inline const char *tree_text(const Tree *tree, const Node *node) {
    return tree->texts.data + node->text;
}

#define FOR_EACH_CHILD(child, parent)                                                                        \
    for (const Node *(child) = (parent) + 1; (child) < (parent) + (parent)->size; (child) += (child)->size)

// NULL unless the node is a record with this key, in any letter case.
const Node *tree_member(const Tree *tree, const Node *record, const char *key);

// Each adds the file's documents to the open root.
bool literal_parse(Tree *tree);
bool labelled_lines_parse(Tree *tree);
bool labelled_lists_parse(Tree *tree);
bool yaml_parse_messages(Tree *tree);
bool ros_csv_parse(Tree *tree);

// records.c
bool records_read_path(PathReader *reader, const Tree *tree);
