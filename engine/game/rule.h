// A game describes its rules once, in a table that serves reading, writing and checking them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum RuleKind {
    RULE_NUMBER, // a double
    RULE_COUNT,  // an int
    RULE_SWITCH, // a bool
    RULE_POSE,   // a Pose
    RULE_CELL,   // a Cell
} RuleKind;

typedef struct Rule {
    const char *name;
    RuleKind kind;
    size_t offset;      // in the game's struct of rules
    double least, most; // of a number or a count, both allowed
} Rule;

// Why something cannot be played.
typedef struct Refusal {
    const char *field; // a rule's name, "world", or a part of an order
    char reason[200];  // what is wrong and what would be right
} Refusal;

// Fills in the refusal and returns false, so that a check can end with `return refusal_give(...)`.
__attribute__((format(printf, 3, 4))) bool refusal_give(Refusal *refusal, const char *field,
                                                        const char *format, ...);

// Whether every number and count lies within its limits.
bool rules_are_within_limits(const Rule *table, const void *rules, Refusal *refusal);

// Whether the rule `name` lasts a whole number of ticks, from 1 to `max_ticks`.
bool duration_is_whole_ticks(const char *name, double seconds, double tick, int max_ticks, Refusal *refusal);
