// What an instructor sets.
#pragma once

#include "engine/game/valet/lot.h"
#include "engine/referee/referee.h"
#include "server/games/agent_choices.h"
#include "server/games/valet/codec.h"

enum {
    ASSIGNMENT_MAX_PROBLEMS = 50,
    ASSIGNMENT_MAX_WORLDS = 20,
    CLASS_MAX_ASSIGNMENTS = 100,
    ATTEMPT_LEAST_SPEED = 1, // a slower clock would buy time to think, and to play past the deadline
    NO_DEADLINE = 0
};

// What can still be changed once students are at work. It borrows from the document.
typedef struct AssignmentInfo {
    const char *title;
    int64_t deadline; // seconds since 1970
    int attempts;     // at each graded problem
    bool aliases;
} AssignmentInfo;

extern const Field assignment_info_fields[];

typedef enum CreditKind {
    CREDIT_COLLISION_FREE,
    CREDIT_DRIVABLE,
    CREDIT_POSITION,
    CREDIT_HEADING,
    CREDIT_LENGTH,
    CREDIT_COUNT
} CreditKind;

// Their names, in that order.
extern const Field weight_fields[];

// What cannot. It borrows from the document.
typedef struct Assignment {
    const GameCodec *codec;
    int problems, practice_problems;
    const json_t *worlds, *rules; // either may be NULL

    // Valet's.
    const json_t *vehicles; // may be NULL
    Slot slot;
    Tolerance tolerance;
    double weights[CREDIT_COUNT];

    // Wildfire's.
    int seat;
    const char *opponent, *reference; // agents' names
    TimeLimits time_limits;
} Assignment;

// Reads a request for a new one, or the settings that assignment_write wrote, for which `info` is NULL.
bool assignment_read(const json_t *document, Assignment *assignment, AssignmentInfo *info,
                     ValidationError *error);
void assignment_write(const Assignment *assignment, Buffer *out);

// Whether students hand in paths, and do not play a seat.
static inline bool assignment_takes_paths(const Assignment *assignment) {
    return assignment->codec == &valet_codec;
}
