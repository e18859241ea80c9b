// The tokens of a list in brackets.
#include "server/arrays/tokens.h"

#include <string.h>

#include "server/arrays/reader.h"

static bool is_line_break(char character) {
    return character == '\n' || character == '\r';
}

static bool has_prefix(const char *at, const char *end, const char *prefix) {
    return *at == *prefix && (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

// MATLAB joins lines with "..." at the end of one. NumPy's "..." for rows left out has a line to itself.
static bool is_continuation(const Tokens *tokens, const char *at) {
    if (tokens->starts_line || !has_prefix(at, tokens->rest.end, "...")) return false;
    at = array_skip_spaces(at + strlen("..."), tokens->rest.end);
    return at < tokens->rest.end && (is_line_break(*at) || *at == '%');
}

// A quote after a bracket is MATLAB's transposition, unless it ends a string.
static bool is_quote(const Tokens *tokens, const char *at) {
    return *at == '"' ||
           (*at == '\'' && (tokens->is_quoted || tokens->kind != TOKEN_CLOSE || at != tokens->text.end));
}

static const char *skip_to_token(Tokens *tokens) {
    const char *at = tokens->rest.begin, *end = tokens->rest.end;
    bool joins_lines = false;
    tokens->starts_line = false;
    while ((at = array_skip_spaces(at, end)) < end && !(*at >= '0' && *at <= '9')) {
        if (is_line_break(*at)) {
            at += has_prefix(at, end, "\r\n") ? 2 : 1;
            tokens->line += at < end;
            tokens->starts_line |= !joins_lines;
            joins_lines = false;
        } else if (*at == '#' || *at == '%' || has_prefix(at, end, "//") || has_prefix(at, end, "```") ||
                   is_continuation(tokens, at)) {
            joins_lines = *at == '.';
            while (at < end && !is_line_break(*at)) at++;
        } else if (is_quote(tokens, at)) {
            tokens->is_quoted = !tokens->is_quoted;
            at++;
        } else if (tokens->kind == TOKEN_CLOSE && has_prefix(at, end, "->")) {
            at += strlen("->");
        } else {
            break;
        }
    }
    return at;
}

static TokenKind punctuation_kind(char character) {
    static const TokenKind kinds[256] = {
        ['['] = TOKEN_OPEN,  ['('] = TOKEN_OPEN,  ['{'] = TOKEN_OPEN,  [']'] = TOKEN_CLOSE,
        [')'] = TOKEN_CLOSE, ['}'] = TOKEN_CLOSE, [','] = TOKEN_COMMA, [';'] = TOKEN_SEMICOLON};
    return kinds[(unsigned char)character];
}

static bool ends_word(const char *at, const char *end) {
    return punctuation_kind(*at) || array_space_at(at, end) || is_line_break(*at) || *at == '=' ||
           *at == '"' || *at == '\'' || *at == '#';
}

void tokens_advance(Tokens *tokens) {
    const char *at = skip_to_token(tokens), *end = tokens->rest.end;
    tokens->text.begin = at;
    tokens->kind = at < end ? punctuation_kind(*at++) : TOKEN_END;
    if (tokens->kind == TOKEN_END && at > tokens->text.begin) {
        while (at < end && !ends_word(at, end)) at++;
        tokens->kind = at < end && *at == '('   ? TOKEN_CALL
                       : at < end && *at == '=' ? TOKEN_KEYWORD
                                                : TOKEN_WORD;
    }
    tokens->text.end = at;
    tokens->rest.begin = at + (tokens->kind == TOKEN_CALL || tokens->kind == TOKEN_KEYWORD);
}
