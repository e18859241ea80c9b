// The results of `paddock grade`: as a table to read, as JSON, and as files.
#pragma once

#include "server/grading/assignment.h"
#include "server/programs/job.h"

void grade_write_table_header(Buffer *out);
void grade_write_row(const ProblemResult *result, Buffer *out);

// The detail and, after a failure, the end of the log.
void grade_write_cause(const ProblemResult *result, Buffer *out);

// What follows the rows: the cause of each failure, and the score.
void grade_write_table_end(const JobResults *results, Buffer *out);

void grade_write_json(const JobResults *results, int64_t seed, Buffer *out);

// Writes the line that the program read, unless it played a match, and the picture as SVG, if there is one.
void grade_draw_result(const Assignment *assignment, const JobProblem *problem, const ProblemResult *result,
                       Arena *arena, Buffer *request, Buffer *picture);

// Saves the problem, the log, the picture and a match's replay. On failure it prints why.
bool grade_save_files(const char *folder, const Assignment *assignment, const JobProblem *problem,
                      const ProblemResult *result, Arena *arena);
