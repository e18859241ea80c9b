// Marks one answer to one problem. It needs no daemon, so `paddock grade` and the class give the same marks.
#pragma once

#include "server/grading/assignment.h"

typedef struct Marking {
    const Assignment *assignment; // of a kind that has `mark_answer`
    const json_t *problem;        // with its world, as drawn_problem_document gives it
    const json_t *reference;      // as it was drawn
    Arena *arena;
    Stop stop;
} Marking;

typedef struct MarkedAnswer {
    Marks marks;
    json_t *submission; // the members that make the problem into a request for a check
    Buffer verdict;     // the answer to that check
} MarkedAnswer;

// `answer` has "path", "segments" or "cells", and perhaps "frame", "search" or "tree". Free `marked` whatever
// happens. If the answer cannot be read, the error says why. If it fails without an error, memory ran out or
// it was stopped, which is not the student's fault.
bool answer_mark(const Marking *marking, const json_t *answer, MarkedAnswer *marked, ValidationError *error);
void marked_answer_free(MarkedAnswer *marked);

// For a kind's `mark_answer`: the answer of the check that it has made. NULL if memory runs out.
json_t *verdict_parse(const QueryContext *query);
