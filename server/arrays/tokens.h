// Splits a list in brackets, as Python, NumPy or MATLAB writes it, into tokens.
#pragma once

#include "server/support/text.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_CALL,    // a name and the parenthesis after it; the text is the name
    TOKEN_KEYWORD, // a name and the equals sign after it; the text is the name
    TOKEN_WORD,
} TokenKind;

// An iterator. Start with `rest` and `line` set. It skips spaces, comments, quotes and arrows.
typedef struct Tokens {
    Slice rest;
    int line;
    bool is_quoted;
    // The current token.
    TokenKind kind;
    Slice text;
    bool starts_line; // a line break is before it, and MATLAB's "..." did not join the lines
} Tokens;

void tokens_advance(Tokens *tokens);
