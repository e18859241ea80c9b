// An assignment: what the instructor sets, and the table of its kinds.
#pragma once

#include <stdalign.h>

#include "server/games/agent_choices.h"
#include "server/games/game_codec.h"
#include "server/plans/query.h"

enum {
    ASSIGNMENT_MAX_PROBLEMS = 50,
    ASSIGNMENT_MAX_WORLDS = 20,
    ASSIGNMENT_MAX_TEXT_BYTES = 100000, // of a handout or a starter program
    CLASS_MAX_ASSIGNMENTS = 100,
    ATTEMPT_MIN_SPEED = 1, // a slower match would give more time to think, also after the deadline
    NO_DEADLINE = 0,
    KIND_SETTINGS_BYTES = 256,
    DEFAULT_ATTEMPTS = 3,
    DEFAULT_UPLOADS = 20,
    PROGRAM_MAX_CPU_SECONDS = 600,
    PROGRAM_MIN_MEMORY_MB = 64,
    PROGRAM_MAX_MEMORY_MB = 16384,
};

// What students hand in: an answer to each problem, or one program that we run on all of them.
typedef enum Submit { SUBMIT_ANSWERS, SUBMIT_PROGRAM } Submit;

// The version of the formula for scores. It is stored, so that an assignment keeps its scores.
enum { SCORING_FIRST = 1, SCORING_NEWEST = 2 };

// Settings that can change while students are at work. The strings point into the JSON document.
typedef struct AssignmentInfo {
    const char *title;
    int64_t deadline; // seconds since 1970
    int attempts;     // at each graded problem, or the number of uploads of a program
    bool aliases;
    const char *handout;                // Markdown; may be NULL
    int64_t release;                    // seconds since 1970, or 0
    double late_hours;                  // for which work is accepted after the deadline
    double late_penalty;                // percent for each day
    double weight;                      // in the term's total
    double report_weight;               // percent of the grade
    const char *starter, *starter_name; // a program's text, and the name of its file; either may be NULL
} AssignmentInfo;

extern const Field assignment_info_fields[];

typedef struct AssignmentKind AssignmentKind;

// Settings that cannot change after creation. The strings and JSON values point into the JSON document.
typedef struct Assignment {
    const AssignmentKind *kind;
    int problems, practice_problems;
    Submit submit;
    double cpu_seconds; // of a program, for each problem
    int memory_mb;
    int scoring;
    double allowance; // a result earns full marks if it is at most this many times worse than the reference
    const Planner *workbench_planner;                        // may be NULL
    const json_t *worlds, *rules;                            // either may be NULL
    alignas(max_align_t) char settings[KIND_SETTINGS_BYTES]; // a struct that only the kind knows
} Assignment;

// Reads a request for a new assignment. With a NULL `info`, reads the settings that assignment_write wrote.
bool assignment_read(const json_t *document, Assignment *assignment, AssignmentInfo *info,
                     ValidationError *error);
void assignment_write(const Assignment *assignment, Buffer *out);

// Where a Field finds a member of a kind's struct of settings.
#define KIND_SETTING(Settings, member) (offsetof(Assignment, settings) + offsetof(Settings, member))

typedef struct Marks {
    double score;      // from 0 to 100
    double rating;     // the same, with extra credit for doing better than the reference
    bool matches_ours; // the answer looks like a copy of our planner's
    Buffer details;    // JSON members that explain the score
} Marks;

// A rating counts a result as at most this many times as good as the reference.
enum { RATING_MAX_RATIO = 2 };

typedef struct ProblemDraw ProblemDraw;
typedef struct DrawnProblem DrawnProblem;

// To add a kind, write one file in kinds/ and add its row to the table in assignment.c.
struct AssignmentKind {
    const char *name;

    const Field *fields; // its own settings; see KIND_SETTING
    void (*set_defaults)(Assignment *);
    bool (*validate)(const Assignment *, ValidationError *);
    void (*write_settings)(const Assignment *, Buffer *out); // those that `fields` cannot write; may be NULL

    // Problem n has variant n modulo this count, such as one of several vehicles. NULL stands for one
    // variant.
    size_t (*variant_count)(const Assignment *);

    // One try at drawing a problem that can be solved. `tries` is the number of tries before this one. If it
    // fails and sets no error, it is called again.
    bool (*try_draw)(ProblemDraw *, int tries, DrawnProblem *);
    const char *advice; // a sentence for the instructor, if no problem can be drawn

    // Of an answer that gives its path in several forms, this member is marked.
    const char *answer_member;
    // Changes the members of an answer before they are checked. May be NULL.
    bool (*complete_submission)(const Assignment *, json_t *submission, ValidationError *);

    // For a kind in which students hand in an answer. The query's document is the problem together with that
    // answer, and the query's answer receives the verdict.
    bool (*mark_answer)(QueryContext *, const Assignment *, const json_t *reference, Marks *);

    // For a kind in which students play a seat in a match.
    const GameCodec *game;
    int (*student_seat)(const Assignment *);
    double (*rate_match)(const GameState *end, int seat, double reference_points);
    // Whether the problem holds something that its seat may not know. A student can read the problem, and the
    // replays of earlier attempts, so each attempt then plays a new problem like it. May be NULL.
    bool (*has_secrets)(const json_t *problem);
    // Adds the member "explanation" for a finished match, if its points mean little to a student. May be
    // NULL.
    void (*explain_match)(const Match *, double reference_points, Buffer *details);
};

extern const AssignmentKind grid_assignment, valet_assignment, arm_assignment, wildfire_assignment,
    pursuit_assignment;

// The kind whose students play this game, or NULL.
const AssignmentKind *assignment_kind_of_game(const GameCodec *game);
