// A path that was sent to be checked, as one way of reading the request makes it out.
#pragma once

#include "server/codec/question.h"
#include "server/query/query.h"

typedef struct Reading {
    Frame frame; // of the start and the goal
    Frame path_frame;
    bool mirrors_segments;
} Reading;

// Either `poses` or `path` is filled in. They live in the arena.
typedef struct Submission {
    PathRequirements requirements;
    PoseList poses;
    Path path;
} Submission;

static inline Reading reading_as_given(const Question *question) {
    return (Reading){question->view.frame, question->path_frame, false};
}

// `requirements` gives the vehicle, the map and the stop. On failure there is a complaint, or else the arena
// is full.
bool submission_read(const Question *question, Reading reading, PathRequirements requirements, Arena *arena,
                     Submission *submission, Complaint *complaint);

Verdict submission_judge(const Submission *submission, Arena *arena);

typedef struct Judged {
    Question question;
    Vehicle vehicle;
    Submission submission;
    Verdict verdict;
} Judged;

// answer_check, for a caller who wants more than its words. Free the question whatever happens.
bool judge_check(Asking *asking, Judged *judged);

// If the path fails as given and another reading does better, adds the members "hint" and "fix".
void submission_write_hint(const Question *question, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out);
