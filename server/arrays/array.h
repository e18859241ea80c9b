// Reads a table of numbers as people print or save it: columns of text, what Python, NumPy and MATLAB print,
// and .npy files. It stores no values, but hands each to a visitor, so a table of any size needs no memory.
#pragma once

#include "server/support/text.h"

enum { ARRAY_MAX_NAMES = 64, ARRAY_ERROR_BYTES = 320 };

typedef enum ArrayForm { ARRAY_COLUMNS, ARRAY_PYTHON, ARRAY_NUMPY, ARRAY_MATLAB, ARRAY_NPY } ArrayForm;

// What array_read found.
typedef struct Array {
    ArrayForm form;
    int rows, columns; // all rows have the same length
    // Whether it has only one dimension, as [1, 2, 3] has, or is one line of numbers. Then `rows` is 1.
    bool is_flat;
    // The words above the columns, if there is one for each. They point into the bytes, and have no quotes.
    // The name of pandas' index is empty. A title or a comment may have the right number of words by chance.
    Slice names[ARRAY_MAX_NAMES];
    int name_count;
    int header_line; // 0 if there is no header, or if it is a comment
    // The last line of other text before the values, or 0. Tell the user that it was taken for a title.
    int title_line;
    // After a failure: the line (or 0), and the cause. The cause is empty if the visitor stopped the reading.
    int error_line;
    char error[ARRAY_ERROR_BYTES];
} Array;

typedef struct ArrayValue {
    double number;   // finite, or NAN for a word; True is 1 and False is 0
    int row, column; // from 0, and within the size that a reading without a visitor finds
    int line;        // from 1; it is 0 in a .npy file
    Slice text;      // as it was written; empty in a .npy file
} ArrayValue;

typedef struct ArrayVisitor {
    // May be NULL. Returns false to stop the reading. Values come in the order of the file, which is not
    // always row by row: Fortran's order and MATLAB's "Columns 1 through 8" differ.
    bool (*visit)(void *context, const ArrayValue *value);
    void *context;
    // Whether columns under a header may hold words, such as a frame's name. Otherwise a word is an
    // error. An empty or missing cell is a word without text.
    bool accepts_words;
    // Whether a line or a string such as 00101 is a row with a value for each digit.
    bool splits_digits;
} ArrayVisitor;

// `bytes` are a .npy file, or UTF-8 text without a byte-order mark, of at most 1 GB. Read twice: first
// without `visit`, to learn the size and the names, and then with it. An array without values is an error.
bool array_read(Slice bytes, ArrayVisitor visitor, Array *array);

// Reads text with a row of 0 and 1 on each line, where brackets need not match and a title may hold numbers.
// It is for grids that array_read cannot take, so on failure array_read has the better message.
bool array_read_loose_rows(Slice text, ArrayVisitor visitor, Array *array);

// Whether array_read would find values after the titles. It looks only at the start of the text.
bool array_has_values(Slice text);

// "columns", "python", "numpy", "matlab" or "npy".
const char *array_form_name(ArrayForm form);

// Whether the bytes start as a .npy file does.
bool array_is_npy(Slice bytes);

// Whether they are a .npy file, or a binary file that array_read refuses by name: a pickle, .npz or .mat.
bool array_is_binary(Slice bytes);
