// What the instructor chooses for an autograder, and how its time is shared out.
#pragma once

#include "server/grading/assignment.h"

// Both must be the same as in Gradescope's settings, which the autograder cannot read.
typedef struct GradescopeOptions {
    int minutes; // the timeout
    double points;
} GradescopeOptions;

enum { GRADESCOPE_MAX_MINUTES = 40 };

#define GRADESCOPE_DEFAULTS ((GradescopeOptions){.minutes = 10, .points = 100})

enum { GRADESCOPE_MINUTES_FIELD, GRADESCOPE_POINTS_FIELD };

extern const Field gradescope_option_fields[];

// The second, from the grader's start, at which it ends the practice problems or the graded ones. The
// practice problems come first, and leave the graded ones the time that they could need.
double gradescope_deadline(const Assignment *assignment, GradescopeOptions options, bool is_graded);

enum { GRADESCOPE_ADVICE_BYTES = 600 };

// What to set in Gradescope, and whether the slowest program fits its timeout. It is one line of ASCII.
void gradescope_advise(const Assignment *assignment, GradescopeOptions options,
                       char advice[GRADESCOPE_ADVICE_BYTES]);
