#include "server/gradescope/options.h"

#include <math.h>
#include <stdio.h>

#include "server/sandbox/build.h"

enum {
    SECONDS_TO_START_AND_END = 45,
    OUR_SECONDS_PER_PROBLEM = 5, // to draw it, to judge it and for its picture; an estimate
    MIN_PRACTICE_SECONDS = 120,
    OUR_MEMORY_MB = 256,
};

const Field gradescope_option_fields[] = {
    [GRADESCOPE_MINUTES_FIELD] = {"minutes", &field_int, offsetof(GradescopeOptions, minutes), .min = 1,
                                  .max = GRADESCOPE_MAX_MINUTES},
    [GRADESCOPE_POINTS_FIELD] = {"points", &field_number, offsetof(GradescopeOptions, points), .min = 1,
                                 .max = 10000},
    {0},
};

// Gradescope gives half a core by default. A program then waits for the core as long as it computes, and
// that is not counted in its wall time.
static double longest_seconds(double cpu_seconds) {
    return limits_for(cpu_seconds, 0).wall_seconds + cpu_seconds;
}

static double seconds_for(const Assignment *assignment, int problems) {
    return problems * (longest_seconds(assignment->cpu_seconds) + OUR_SECONDS_PER_PROBLEM);
}

double gradescope_deadline(const Assignment *assignment, GradescopeOptions options, bool is_graded) {
    double end = 60.0 * options.minutes - SECONDS_TO_START_AND_END;
    if (is_graded || assignment->problems == 0) return end;
    return fmax(end - seconds_for(assignment, assignment->problems), fmin(MIN_PRACTICE_SECONDS, end / 4));
}

void gradescope_advise(const Assignment *assignment, GradescopeOptions options,
                       char advice[GRADESCOPE_ADVICE_BYTES]) {
    int counted = assignment->problems ? assignment->problems : assignment->practice_problems;
    double needed = ceil(
        (SECONDS_TO_START_AND_END + longest_seconds(BUILD_CPU_SECONDS) + seconds_for(assignment, counted)) /
        60);
    int length =
        snprintf(advice, GRADESCOPE_ADVICE_BYTES,
                 "In Gradescope, set the autograder's points to %g, its timeout to %d minutes, and its "
                 "memory to at least %d MB.",
                 options.points, options.minutes, assignment->memory_mb + OUR_MEMORY_MB);
    if (needed <= options.minutes) return;
    (void)snprintf(
        advice + length, GRADESCOPE_ADVICE_BYTES - (size_t)length,
        " Warning: the slowest program would need %.0f minutes, and problems for which no time is left "
        "score 0. %s",
        needed,
        needed <= GRADESCOPE_MAX_MINUTES
            ? "Export it again with a longer timeout."
            : "That is more than Gradescope allows, so set fewer problems or less CPU time.");
}
