#include "server/grading/grade.h"

#include <math.h>

// A double cannot hold 0.005 exactly. The small extra amount makes sure that such a half goes up.
double round_score(double score) {
    return floor(score * 100 + 0.5 + 1e-9) / 100;
}

static double mean_of(const double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return count > 0 ? sum / count : 0;
}

double grade_of(const double *scores, int problems) {
    return round_score(mean_of(scores, problems));
}

Standing standing_begin(GradeRules rules) {
    Standing standing = {rules, .grade_override = NAN, .report = NAN};
    for (int i = 0; i < ASSIGNMENT_MAX_PROBLEMS; i++) standing.problem_overrides[i] = NAN;
    return standing;
}

static double after_penalty(const GradeRules *rules, double score, int64_t late_seconds) {
    double days = ceil((double)late_seconds / (24 * 3600));
    return round_score(score * fmax(100 - rules->late_penalty * days, 0) / 100);
}

void standing_count_attempt(Standing *standing, int problem, double score, int64_t late_seconds) {
    standing->earned[problem] =
        fmax(standing->earned[problem], after_penalty(&standing->rules, score, late_seconds));
}

bool standing_count_upload(Standing *standing, const double *scores, int64_t late_seconds) {
    Standing other = *standing;
    other.has_upload = true;
    for (int i = 0; i < other.rules.problems; i++)
        other.earned[i] = after_penalty(&other.rules, scores[i], late_seconds);
    bool is_best =
        !standing->has_upload || standing_problems_score(&other) > standing_problems_score(standing);
    if (is_best) *standing = other;
    return is_best;
}

double standing_problem_score(const Standing *standing, int problem) {
    double override = standing->problem_overrides[problem];
    return isnan(override) ? standing->earned[problem] : override;
}

double standing_problems_score(const Standing *standing) {
    double scores[ASSIGNMENT_MAX_PROBLEMS];
    for (int i = 0; i < standing->rules.problems; i++) scores[i] = standing_problem_score(standing, i);
    return grade_of(scores, standing->rules.problems);
}

double standing_grade(const Standing *standing) {
    if (!isnan(standing->grade_override)) return standing->grade_override;
    double share = standing->rules.report_weight / 100,
           report = isnan(standing->report) ? 0 : standing->report;
    return round_score((1 - share) * standing_problems_score(standing) + share * report);
}

double total_of(const double *grades, const double *weights, int count) {
    double sum = 0, total_weight = 0;
    for (int i = 0; i < count; i++) {
        sum += weights[i] * grades[i];
        total_weight += weights[i];
    }
    return total_weight > 0 ? round_score(sum / total_weight) : NAN;
}

// From 5 degrees of freedom on, Fisher's series in 1 / freedom is within 0.003 of the true value.
double critical_t(int freedom) {
    static const double few[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764};
    if (freedom < 5) return few[freedom];
    double inverse = 1.0 / freedom;
    return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * 2.555850));
}

Interval interval_of(const double *values, int count) {
    double mean = mean_of(values, count), squares = 0;
    if (count < 2) return (Interval){mean, NAN, NAN};
    for (int i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    double half_width = critical_t(count - 1) * sqrt(squares / (count - 1) / count);
    return (Interval){mean, fmax(mean - half_width, 0), mean + half_width};
}
