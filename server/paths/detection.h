// Tells the forms of path files apart by their text.
#pragma once

#include "server/support/text.h"

bool text_holds(Slice text, const char *part);
bool text_starts_with(Slice text, const char *part);

// The text inside a Markdown code block, or all of it if it is not one.
Slice without_code_fence(Slice text);

// A pose on each line, as in "x: 1, y: 2" or "x=1 y=2".
bool has_labelled_lines(Slice text);

// A list for each coordinate, as in "xs = [1, 2]" above "ys = [3, 4]".
bool has_labelled_lists(Slice text);

bool starts_as_yaml(Slice text);

// Where JSON's objects or Python's dicts or objects start, after any title such as "Found a path:", or NULL.
const char *find_records(Slice text, int *line_number, bool *has_title);
