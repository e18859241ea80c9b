// What the readers of the forms of path files share.
#pragma once

#include "server/maps/input_file.h"
#include "server/paths/path_file.h"

// What a column means.
typedef enum Meaning {
    MEANS_X,
    MEANS_Y,
    MEANS_HEADING,
    MEANS_TRAILER,
    MEANS_QX,
    MEANS_QY,
    MEANS_QZ,
    MEANS_QW,
    MEANS_COLUMN,
    MEANS_ROW,
    MEANING_COUNT
} Meaning;

enum { NO_COLUMN = -1, COLUMN_NAME_BYTES = 96 };

// For each meaning, the index of its column or NO_COLUMN.
typedef struct Layout {
    int columns[MEANING_COUNT];
} Layout;

typedef struct ColumnNames {
    char names[PATH_FILE_MAX_COLUMNS][COLUMN_NAME_BYTES];
    int count;
} ColumnNames;

typedef struct PathReader {
    InputFile file;
    PathFile *result;
    const char *form;
    json_t *steps; // poses, cells or segments
    bool has_segments;
    json_t *frame, *columns, *unused, *warnings;
    bool failed; // memory ran out
} PathReader;

// Each function that returns false has set the file's error, unless memory ran out or it was stopped.

// reader.c
Layout layout_empty(void);
void reader_use_layout(PathReader *reader, const Layout *layout);
void reader_note_unused(PathReader *reader, const char *name);
void reader_warn(PathReader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool reader_add_step(PathReader *reader, json_t *step, int line); // takes ownership of the step
bool reader_add_pose(PathReader *reader, const Layout *layout, const double values[MEANING_COUNT], int line);
bool reader_refuse_map(PathReader *reader);

// column_names.c: finds the layout that a header names, and notes its units and its unused columns.
bool layout_from_names(PathReader *reader, const ColumnNames *header, int line, Layout *layout);
bool names_hold_position(const ColumnNames *header);
// Whether the words, which do not name both x and y, still show that the columns are not x, y and heading.
bool names_contradict_order(const ColumnNames *header);
// Whether the names among the words are those of `count` columns in the order x, y, heading, trailer heading.
bool names_are_in_order(const ColumnNames *words, int count);

// table.c: columns of text, printed arrays and .npy files.
bool table_read_path(PathReader *reader);

// joint_table.c: the same, with the angles of an arm's joints.
bool joint_table_read(PathReader *reader, int joints);

// program_answer.c: if the text is an answer with a "search" or a "tree", fills in the reader's result.
bool program_answer_read(PathReader *reader, bool *is_answer);

// unnamed_table.c: decides what the numbers of a table without a header mean.
typedef struct Numbers {
    const double *values;
    const int *lines; // of each row
    int rows, columns;
    bool has_brackets;
} Numbers;

enum { UNNAMED_MAX_WIDTH = 8 };
bool unnamed_table_read(PathReader *reader, const Numbers *numbers);
