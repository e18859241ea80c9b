// Guesses the frame in which a list of poses was written. It looks at the ends and a few poses between them,
// so its cost does not grow with the path. Only the referee can say whether a guess is right.
#pragma once

#include "server/plans/submission.h"

enum { MAX_FRAME_GUESSES = 8 };

typedef struct FrameGuess {
    Frame frame;
    double cost; // roughly in metres: how badly the path fits, and how unusual the frame is
} FrameGuess;

// The most likely first.
typedef struct FrameGuesses {
    FrameGuess guesses[MAX_FRAME_GUESSES];
    int count;
} FrameGuesses;

// The frames, other than the request's own, in which the path leads from `start` to `goal`. Either may be
// absent. Without both, the scale cannot be found.
FrameGuesses guess_frames(const PlanRequest *request, const Submission *given, Place start, Place goal);
