#include "engine/game/rule.h"

#include <stdarg.h>
#include <stdio.h>

bool refuse(Refusal *refusal, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    refusal->field = field;
    vsnprintf(refusal->reason, sizeof refusal->reason, format, arguments);
    va_end(arguments);
    return false;
}

bool rules_are_within_limits(const Rule *table, const void *rules, Refusal *refusal) {
    for (const Rule *rule = table; rule->name; rule++) {
        if (rule->kind != RULE_NUMBER && rule->kind != RULE_COUNT) continue;
        const void *place = (const char *)rules + rule->offset;
        double value = rule->kind == RULE_NUMBER ? *(const double *)place : *(const int *)place;
        if (value >= rule->least && value <= rule->most) continue;
        return refuse(refusal, rule->name, "must be from %g to %g, not %g", rule->least, rule->most, value);
    }
    return true;
}
