// Checks of a game's rules that every game needs.
#include "engine/game/rule.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool report_violation(RuleViolation *violation, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    violation->field = field;
    vsnprintf(violation->reason, sizeof violation->reason, format, arguments);
    va_end(arguments);
    return false;
}

static int list_length(const Rule *rule, const void *rules) {
    if (rule->kind != RULE_CELLS) return 0;
    const CellArray *list = (const void *)((const char *)rules + rule->offset);
    return list->count;
}

size_t rules_list_bytes(const Rule *table, const void *rules) {
    size_t count = 0;
    for (const Rule *rule = table; rule->name; rule++) count += (size_t)list_length(rule, rules);
    return count * sizeof(Cell);
}

void rules_copy_lists(const Rule *table, void *rules, Cell *storage) {
    for (const Rule *rule = table; rule->name; rule++) {
        if (list_length(rule, rules) == 0) continue;
        CellArray *list = (void *)((char *)rules + rule->offset);
        list->cells = memcpy(storage, list->cells, (size_t)list->count * sizeof(Cell));
        storage += list->count;
    }
}

bool rules_are_within_limits(const Rule *table, const void *rules, RuleViolation *violation) {
    for (const Rule *rule = table; rule->name; rule++) {
        if (rule->kind == RULE_CELLS && list_length(rule, rules) > rule->max)
            return report_violation(violation, rule->name, "holds up to %g cells, not %d", rule->max,
                                    list_length(rule, rules));
        if (rule->kind != RULE_NUMBER && rule->kind != RULE_INTEGER) continue;
        const void *member = (const char *)rules + rule->offset;
        double value = rule->kind == RULE_NUMBER ? *(const double *)member : *(const int *)member;
        if (value >= rule->min && value <= rule->max) continue;
        return report_violation(violation, rule->name, "must be from %g to %g, not %g", rule->min, rule->max,
                                value);
    }
    return true;
}

bool duration_is_whole_ticks(const char *name, double seconds, double tick, int max_ticks,
                             RuleViolation *violation) {
    double ticks = round(seconds / tick);
    if (ticks < 1 || fabs(seconds / tick - ticks) > 1e-6) {
        return report_violation(violation, name, "must be a whole number of %g s ticks, such as %g, not %g",
                                tick, fmax(ticks, 1) * tick, seconds);
    }
    if (ticks <= max_ticks) return true;
    return report_violation(violation, name, "must be at most %d ticks, which is %g s, not %g", max_ticks,
                            max_ticks * tick, seconds);
}
