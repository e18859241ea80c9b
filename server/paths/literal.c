// Parses JSON, and what Python prints for dicts, lists, tuples and objects such as Pose(x=1, y=2).
// Nothing is evaluated.
#include <ctype.h>
#include <string.h>

#include "server/paths/tree.h"

typedef struct Parser {
    Tree *tree;
    const char *at, *end;
    int line;
} Parser;

// Skips spaces and comments, and gives the next byte, or NUL at the end.
static char peek(Parser *parser) {
    for (bool in_comment = false; parser->at < parser->end; parser->at++) {
        char byte = *parser->at;
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && !isspace((unsigned char)byte)) return byte;
        parser->line +=
            byte == '\n' || (byte == '\r' && (parser->at + 1 == parser->end || parser->at[1] != '\n'));
    }
    return '\0';
}

static bool take(Parser *parser, char byte) {
    if (peek(parser) != byte) return false;
    parser->at++;
    return true;
}

static bool refuse(Parser *parser, const char *expected) {
    if (parser->at == parser->end)
        return file_error(parser->tree->file, parser->line, "the text is cut short: %s should follow",
                          expected);
    Slice found = {parser->at, parser->at};
    while (found.end < parser->end && slice_length(found) < 20 && !strchr("\r\n", *found.end)) found.end++;
    return file_error(parser->tree->file, parser->line, "%s should stand before \"%.*s\"", expected,
                      SLICE_ARGS(found));
}

// A quoted text without its quotes, or a bare word. If there is neither, it takes nothing and returns false.
static bool take_word(Parser *parser, Slice *word) {
    char first = peek(parser);
    const char *at = parser->at;
    if (first == '"' || first == '\'') {
        for (at++; at < parser->end && *at != first && *at != '\n'; at++)
            at += *at == '\\' && at + 1 < parser->end;
        if (at == parser->end || *at != first) return false;
        *word = (Slice){parser->at + 1, at++};
    } else {
        while (at < parser->end && !isspace((unsigned char)*at) && !strchr("[](){},:=#\"'", *at)) at++;
        if (at == parser->at) return false;
        *word = (Slice){parser->at, at};
    }
    parser->at = at;
    return true;
}

// Takes `key:` or `key=`, if that comes next.
static bool take_key(Parser *parser, Slice *key) {
    Parser after = *parser;
    if (!take_word(&after, key) || !(take(&after, ':') || take(&after, '='))) return false;
    *parser = after;
    return true;
}

static bool parse_value(Parser *parser);

// After the opening bracket. It is a record if its first item has a key.
// NOLINTNEXTLINE(misc-no-recursion): tree_open limits the depth
static bool parse_items(Parser *parser, char closer) {
    Slice key;
    Parser ahead = *parser;
    bool is_record = closer == '}' || take_key(&ahead, &key);
    if (!tree_open(parser->tree, is_record ? NODE_RECORD : NODE_LIST, parser->line)) return false;
    while (!take(parser, closer)) {
        if (is_record && !take_key(parser, &key)) return refuse(parser, "a name with its value");
        if (is_record) tree_set_key(parser->tree, key);
        if (!parse_value(parser)) return false;
        if (!take(parser, ',') && peek(parser) != closer)
            return refuse(parser, "a comma or a closing bracket");
    }
    tree_close(parser->tree);
    return true;
}

// Whether a call only wraps its first argument, as np.float64(3.0) and array([1, 2], dtype=int) do.
static bool is_wrapper(Slice name) {
    static const char *const wrappers[] = {"float", "int", "uint", "array", "tensor"};
    for (const char *at = name.begin; at < name.end; at++)
        if (*at == '.') name.begin = at + 1;
    while (name.end > name.begin && isdigit((unsigned char)name.end[-1])) name.end--;
    for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++)
        if (slice_equals_nocase(name, wrappers[i])) return true;
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): tree_open limits the depth
static bool parse_value(Parser *parser) {
    Slice word;
    if (take(parser, '{')) return parse_items(parser, '}');
    if (take(parser, '[')) return parse_items(parser, ']');
    if (take(parser, '(')) return parse_items(parser, ')');
    if (!take_word(parser, &word)) return refuse(parser, "a value");
    if (parser->at == parser->end || *parser->at != '(')
        return tree_add_scalar(parser->tree, word, parser->line);
    parser->at++;
    if (!is_wrapper(word)) return parse_items(parser, ')');
    if (take(parser, '[')) {
        if (!parse_items(parser, ']')) return false;
    } else if (!take_word(parser, &word)) {
        return refuse(parser, "a value");
    } else if (!tree_add_scalar(parser->tree, word, parser->line)) {
        return false;
    }
    while (take(parser, ','))
        if (!take_key(parser, &word) || !take_word(parser, &word))
            return refuse(parser, "an option such as dtype");
    return take(parser, ')') || refuse(parser, "a closing bracket");
}

bool literal_parse(Tree *tree) {
    Parser parser = {tree, tree->file->bytes.begin, tree->file->bytes.end, tree->first_line};
    Slice variable;
    take_key(&parser, &variable); // as in path = [...]
    for (peek(&parser); parser.at < parser.end; peek(&parser)) {
        if (!parse_value(&parser)) return false;
        if (!take(&parser, ',')) take(&parser, ';');
    }
    return true;
}

// Names with their values up to the parser's end, as one record without brackets.
static bool parse_labelled(Parser *parser) {
    if (!tree_open(parser->tree, NODE_RECORD, parser->line)) return false;
    for (Slice key; peek(parser);) {
        if (!take_key(parser, &key)) return refuse(parser, "a name with its value");
        tree_set_key(parser->tree, key);
        if (!parse_value(parser)) return false;
        if (!take(parser, ',')) take(parser, ';');
    }
    tree_close(parser->tree);
    return true;
}

bool labelled_lines_parse(Tree *tree) {
    Lines lines = {.rest = tree->file->bytes};
    for (Slice line; lines_next(&lines, &line);)
        if (!parse_labelled(&(Parser){tree, line.begin, line.end, lines.number})) return false;
    return true;
}

bool labelled_lists_parse(Tree *tree) {
    return parse_labelled(&(Parser){tree, tree->file->bytes.begin, tree->file->bytes.end, tree->first_line});
}
