// Reads lists in brackets, as Python, NumPy and MATLAB print them. Each innermost list is a row.
#include <string.h>

#include "server/arrays/reader.h"
#include "server/arrays/tokens.h"

enum { MAX_DEPTH = 16, MAX_PREFIX_BYTES = 256, BYTES_TO_INSPECT = 4096 };

// NumPy wraps lines at 75 characters, and most other printers at 80.
enum { MIN_WRAP_WIDTH = 72, MAX_WRAP_WIDTH = 80 };

typedef struct Parser {
    ArrayReader *reader;
    Tokens tokens;
    int depth;
    bool lines_are_rows; // as in MATLAB; otherwise a row may go on over several lines
    bool has_nested_list;
} Parser;

typedef enum Item { ITEM_NONE, ITEM_NUMBER, ITEM_LIST } Item;

// The state of one list while its items are read.
typedef struct List {
    char closer; // 0 for the text as a whole, which is a list without brackets
    int line;
    Item item; // the kind of all its items
    int count;
    bool has_table; // an item has more than one row
    bool has_comma, has_bare_space;
} List;

// Whether calling it leaves the values as they are: array, np.float64 and the like.
static bool is_conversion(Slice name) {
    static const char *const names[] = {"array", "asarray", "matrix", "tensor", "list",
                                        "tuple", "deque",   "float",  "double", "single",
                                        "int",   "uint",    "bool",   "bool_",  "logical"};
    const char *dot = memrchr(name.begin, '.', slice_length(name));
    if (dot) name.begin = dot + 1;
    while (name.end > name.begin && name.end[-1] >= '0' && name.end[-1] <= '9') name.end--;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (slice_equals_nocase(name, names[i])) return true;
    }
    return false;
}

// Whether at least `brackets` brackets open here, and a value follows them.
static bool opens_list(const char *at, const char *line_end, const char *text_end, int brackets) {
    Tokens tokens = {.rest = {at, text_end - at > BYTES_TO_INSPECT ? at + BYTES_TO_INSPECT : text_end}};
    tokens_advance(&tokens);
    if (tokens.text.begin >= line_end) return false;
    for (; tokens.kind == TOKEN_OPEN || (tokens.kind == TOKEN_CALL && is_conversion(tokens.text));
         tokens_advance(&tokens))
        brackets--;
    if (brackets > 0) return false;
    return tokens.kind != TOKEN_WORD ? tokens.kind == TOKEN_CLOSE || tokens.kind == TOKEN_END
                                     : array_is_value(tokens.text) || tokens.rest.begin == tokens.rest.end;
}

const char *literal_find(Slice line, const char *text_end) {
    if (opens_list(line.begin, line.end, text_end, 1)) return line.begin;
    for (const char *at = line.begin; at < line.end && at - line.begin < MAX_PREFIX_BYTES; at++) {
        if (*at == '#' || *at == '%') break;
        // After plain words it takes two brackets, so that "Run (3)" stays a title.
        int brackets = *at == '=' || *at == ':' ? 1 : *at == ' ' ? 2 : 0;
        if (brackets && opens_list(at + 1, line.end, text_end, brackets)) return at + 1;
    }
    return NULL;
}

static void advance(Parser *parser) {
    tokens_advance(&parser->tokens);
}

// For an error at the current token. Otherwise the reader's line is that of the last value.
static ArrayReader *at_token(Parser *parser) {
    parser->reader->value.line = parser->tokens.line;
    return parser->reader;
}

static bool is_closer(const Tokens *tokens, char closer) {
    return closer ? tokens->kind == TOKEN_CLOSE && *tokens->text.begin == closer : tokens->kind == TOKEN_END;
}

static bool end_started_row(Parser *parser) {
    return parser->reader->value.column == 0 || array_end_row(parser->reader);
}

static bool read_item(Parser *parser, Item *item);

// Skips arguments that do not change the values, such as dtype=float32.
static bool skip_keywords(Parser *parser) {
    static const char *const keywords[] = {"dtype", "device", "requires_grad", "grad_fn", "maxlen"};
    Tokens *tokens = &parser->tokens;
    while (tokens->kind == TOKEN_COMMA) {
        advance(parser);
        if (tokens->kind == TOKEN_CLOSE) break;
        bool is_known = tokens->kind == TOKEN_WORD && is_conversion(tokens->text);
        for (size_t i = 0; i < sizeof keywords / sizeof *keywords && !is_known; i++) {
            is_known = tokens->kind == TOKEN_KEYWORD && slice_equals_nocase(tokens->text, keywords[i]);
            if (is_known) advance(parser);
        }
        if (!is_known || tokens->kind != TOKEN_WORD)
            return array_fail(at_token(parser), "the argument \"%.*s\" is not understood; give only the list",
                              SLICE_ARGS(tokens->text));
        advance(parser);
    }
    return true;
}

static bool read_call(Parser *parser, Item *item) {
    Slice name = parser->tokens.text;
    if (!is_conversion(name))
        return array_fail(at_token(parser), "\"%.*s(\" is not understood; print plain numbers in lists",
                          SLICE_ARGS(name));
    advance(parser);
    if (!read_item(parser, item) || !skip_keywords(parser)) return false;
    if (!is_closer(&parser->tokens, ')'))
        return array_fail(at_token(parser), "the \")\" of \"%.*s(\" is missing", SLICE_ARGS(name));
    if (parser->reader->array->form == ARRAY_PYTHON && *item == ITEM_LIST)
        parser->reader->array->form = ARRAY_NUMPY;
    advance(parser);
    return true;
}

static bool read_word(Parser *parser, Item *item) {
    ArrayReader *reader = at_token(parser);
    Slice word = parser->tokens.text;
    bool is_packed = parser->tokens.is_quoted && reader->value.column == 0 &&
                     array_is_packed_row(reader, word) && word.end < parser->tokens.rest.end &&
                     (*word.end == '"' || *word.end == '\'');
    *item = is_packed ? ITEM_LIST : ITEM_NUMBER;
    advance(parser);
    if (is_packed) return array_add_packed_row(reader, word) && array_end_row(reader);
    double number;
    return array_parse_number(word, &number) ? array_add(reader, number, word)
                                             : array_refuse_word(reader, word);
}

// Reads what stands between two items of a list, or after the last.
static bool read_separator(Parser *parser, List *list) {
    Tokens *tokens = &parser->tokens;
    Array *array = parser->reader->array;
    bool has_comma = tokens->kind == TOKEN_COMMA;
    if (has_comma) advance(parser);
    bool ends_row = tokens->kind == TOKEN_SEMICOLON || (tokens->starts_line && parser->lines_are_rows);
    if (tokens->kind == TOKEN_SEMICOLON && list->item == ITEM_NUMBER && list->closer != ']')
        return array_fail(at_token(parser),
                          "a semicolon ends a row only between [ and ]; separate the values "
                          "of a row with commas, and write decimal points");
    if (tokens->kind == TOKEN_SEMICOLON && list->closer) array->form = ARRAY_MATLAB;
    while (tokens->kind == TOKEN_SEMICOLON) advance(parser);
    if (list->item != ITEM_NUMBER || is_closer(tokens, list->closer)) return true;
    if (ends_row) {
        if (!has_comma) array->form = ARRAY_MATLAB;
        list->has_comma = list->has_bare_space = false;
        return end_started_row(parser);
    }
    if (tokens->kind != TOKEN_WORD) return true;
    list->has_comma |= has_comma;
    list->has_bare_space |= !has_comma;
    if (!has_comma && array->form == ARRAY_PYTHON) array->form = ARRAY_NUMPY;
    return !(list->has_comma && list->has_bare_space) ||
           array_fail(at_token(parser),
                      "some values of the row have a comma between them and some do not; add "
                      "the missing comma, and write decimal points");
}

// After the outermost list, only more rows may come.
static bool check_next_is_list(Parser *parser) {
    const Tokens *tokens = &parser->tokens;
    if (tokens->kind == TOKEN_OPEN || (tokens->kind == TOKEN_CALL && is_conversion(tokens->text)))
        return true;
    if (*tokens->text.begin == '\'')
        return array_fail(at_token(parser), "the ' would transpose the matrix; give the transposed matrix");
    if (slice_equals_nocase(tokens->text, "...")) return array_refuse_word(at_token(parser), tokens->text);
    return array_fail(at_token(parser),
                      "\"%.*s\" follows the end of the list; give one list and nothing else",
                      SLICE_ARGS(tokens->text));
}

static bool read_items(Parser *parser, List *list) {
    ArrayReader *reader = parser->reader;
    const Tokens *tokens = &parser->tokens;
    while (!is_closer(tokens, list->closer)) {
        if (!list->closer &&
            (slice_equals_nocase(tokens->text, ">>") || slice_equals_nocase(tokens->text, ">>>"))) {
            advance(parser); // the next prompt
            continue;
        }
        if (!list->closer && !check_next_is_list(parser)) return false;
        if (tokens->kind == TOKEN_END || tokens->kind == TOKEN_CLOSE)
            return array_fail(at_token(parser), "the list that starts on line %d lacks its \"%c\"",
                              list->line, list->closer);
        int first_row = reader->value.row;
        Item item = ITEM_NONE;
        bool is_mixed = list->item == ITEM_NUMBER && tokens->kind == TOKEN_OPEN;
        if (!is_mixed && !read_item(parser, &item)) return false;
        if (is_mixed || (list->count > 0 && item != list->item) || (!list->closer && item == ITEM_NUMBER))
            return array_fail(reader, "numbers and lists are mixed; make each row one list of numbers");
        list->item = item;
        list->has_table |= reader->value.row - first_row > 1;
        if (++list->count > 1 && list->has_table)
            return array_fail(reader,
                              "there is more than one table, or a third dimension; give one list of rows");
        if (!read_separator(parser, list)) return false;
    }
    return true;
}

static bool read_list(Parser *parser) {
    char opener = *parser->tokens.text.begin;
    List list = {.closer = strchr("[](){}", opener)[1], .line = parser->tokens.line};
    advance(parser);
    // C's {{1, 2}, {3, 4}} has an order, but Python's {(1, 2), (3, 4)} has none.
    if (opener == '{' && parser->tokens.kind == TOKEN_OPEN && *parser->tokens.text.begin == '(')
        return array_fail(at_token(parser),
                          "this is a set or a dictionary, not a list; print a list of rows");
    if (!read_items(parser, &list)) return false;
    if (list.count == 0) return array_fail(at_token(parser), "the list is empty");
    parser->has_nested_list |= list.item == ITEM_LIST;
    advance(parser);
    return end_started_row(parser);
}

static bool read_item(Parser *parser, Item *item) {
    const Tokens *tokens = &parser->tokens;
    if (tokens->kind == TOKEN_WORD) return read_word(parser, item);
    if (tokens->kind == TOKEN_KEYWORD)
        return array_fail(at_token(parser), "\"%.*s=\" is not understood; print plain numbers in lists",
                          SLICE_ARGS(tokens->text));
    if (tokens->kind != TOKEN_OPEN && tokens->kind != TOKEN_CALL)
        return array_refuse_word(at_token(parser), (Slice){tokens->text.begin, tokens->text.begin});
    if (++parser->depth > MAX_DEPTH)
        return array_fail(at_token(parser), "brackets are nested deeper than the limit of %d", MAX_DEPTH);
    *item = ITEM_LIST;
    bool read = tokens->kind == TOKEN_CALL ? read_call(parser, item) : read_list(parser);
    parser->depth--;
    return read;
}

// In one list of numbers, a line break ends a row if a person or MATLAB wrote it, but not if a printer
// wrapped a long line. `tokens` are at the list's start, in `line`.
static bool are_lines_rows(Tokens tokens, Slice line) {
    if (tokens.kind != TOKEN_OPEN || *tokens.text.begin != '[') return false;
    size_t width = slice_length(line);
    bool is_wrapped = false, has_break = false, has_comma = false;
    int numbers = 0;
    for (tokens_advance(&tokens); tokens.kind != TOKEN_CLOSE; tokens_advance(&tokens)) {
        if (tokens.kind == TOKEN_SEMICOLON) return true;
        has_comma |= tokens.kind == TOKEN_COMMA;
        if (tokens.kind == TOKEN_COMMA) continue;
        if (tokens.kind != TOKEN_WORD) return false;
        if (tokens.starts_line && numbers > 0 && !has_break) {
            has_break = true;
            size_t width_with_next = width + slice_length(tokens.text) + width / (size_t)numbers;
            bool may_continue = has_comma || tokens.text.begin[-1] == ' '; // NumPy indents a wrapped line
            is_wrapped = numbers == 1 ||
                         (may_continue && width <= MAX_WRAP_WIDTH && width_with_next >= MIN_WRAP_WIDTH);
        }
        numbers++;
    }
    do tokens_advance(&tokens);
    while (tokens.kind == TOKEN_COMMA || tokens.kind == TOKEN_SEMICOLON);
    return !is_wrapped && tokens.kind != TOKEN_OPEN;
}

bool literal_read(ArrayReader *reader, Slice line, const char *start, const char *text_end) {
    Parser parser = {reader, .tokens = {.rest = {start, text_end}, .line = reader->value.line}};
    reader->array->form = ARRAY_PYTHON;
    advance(&parser);
    parser.lines_are_rows = are_lines_rows(parser.tokens, line);
    if (!read_items(&parser, &(List){0})) return false;
    reader->array->is_flat = reader->array->rows == 1 && !parser.has_nested_list;
    return true;
}
