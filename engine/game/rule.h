// A rule is one setting of a game, such as the length of a tick. A game lists its rules once, in a table. The
// server reads and writes them as JSON from that table, and the engine checks their limits from it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "engine/world/grid.h"

typedef enum RuleKind {
    RULE_NUMBER,  // a double
    RULE_INTEGER, // an int
    RULE_BOOLEAN, // a bool
    RULE_POSE,    // a Pose
    RULE_CELL,    // a Cell
    RULE_CELLS,   // a CellArray
} RuleKind;

// A list of any length in a game's rules. It borrows its cells. The setup of a match has its own copy.
typedef struct CellArray {
    const Cell *cells;
    int count;
} CellArray;

typedef struct Rule {
    const char *name;
    RuleKind kind;
    size_t offset;   // in the game's struct of rules
    double min, max; // for a number, an integer or the length of a list; both ends are allowed
} Rule;

// Why a set of rules or an order is invalid.
typedef struct RuleViolation {
    const char *field; // a rule's name, "world", or a part of an order
    char reason[200];  // what is wrong and what would be right
} RuleViolation;

// Fills in the violation and returns false, so that a check can end with `return report_violation(...)`.
__attribute__((format(printf, 3, 4))) bool report_violation(RuleViolation *violation, const char *field,
                                                            const char *format, ...);

// The memory that the cells of all lists need.
size_t rules_list_bytes(const Rule *table, const void *rules);

// Copies the cells of all lists to `storage`, and makes the rules point to the copies.
void rules_copy_lists(const Rule *table, void *rules, Cell *storage);

// Whether every number, integer and length of a list lies within its limits.
bool rules_are_within_limits(const Rule *table, const void *rules, RuleViolation *violation);

// Whether the rule `name` lasts a whole number of ticks, from 1 to `max_ticks`.
bool duration_is_whole_ticks(const char *name, double seconds, double tick, int max_ticks,
                             RuleViolation *violation);
