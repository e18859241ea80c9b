#include "server/grading/rubric.h"

#include <assert.h>

#include "server/json/writer.h"

// What a slight flaw leaves of its criteria. With the usual weights, the score is then at least 0.95 × 80.
#define SLIGHT_SHARE 0.95

// The most that is left to a path that stays far from the goal, or was not planned.
#define SMALL_SHARE 0.1

bool rubric_check_weights(const double *weights, int count, ValidationError *error) {
    for (int i = 0; i < count; i++)
        if (weights[i] > 0) return true;
    error_set(error, "At least one of the \"weights\" must be more than 0.");
    return error_in_field(error, "weights");
}

void rubric_add_flaw(Rubric *rubric, Flaw flaw) {
    assert(rubric->flaw_count < RUBRIC_MAX_FLAWS);
    if (flaw.size > 0) rubric->flaws[rubric->flaw_count++] = flaw;
}

void rubric_add_penalty(Rubric *rubric, const char *description, double share) {
    rubric_add_flaw(rubric, (Flaw){description, .size = 1, .severe = 1, .least_share = share});
}

void rubric_add_no_planning(Rubric *rubric) {
    bool is_slight = true;
    for (int i = 0; i < rubric->flaw_count; i++)
        is_slight &= rubric->flaws[i].size <= rubric->flaws[i].slight;
    if (!is_slight)
        rubric_add_penalty(rubric, "The path heads for the goal as if there were no obstacles", SMALL_SHARE);
}

double goal_miss_severe(GoalMiss miss) {
    return miss.tolerance + max_of(miss.whole / 4, 3 * miss.slight);
}

void rubric_add_goal_miss(Rubric *rubric, unsigned criteria, GoalMiss miss) {
    double way_made = clamp(1 - miss.left / max_of(miss.whole, 1e-9), 0, 1);
    rubric_add_flaw(rubric, (Flaw){miss.tolerance > 0 ? "The path ends outside the goal's tolerance"
                                                      : "The path misses the goal",
                                   criteria, miss.unit, miss.left - miss.tolerance, miss.slight,
                                   goal_miss_severe(miss) - miss.tolerance, SMALL_SHARE * way_made});
}

static double share_of_all(const Flaw *flaw) {
    if (flaw->size <= flaw->slight) return 1;
    if (flaw->size >= flaw->severe) return flaw->least_share;
    return 1 - (1 - flaw->least_share) * (flaw->size - flaw->slight) / (flaw->severe - flaw->slight);
}

static double share_of_criterion(const Rubric *rubric, int criterion) {
    if (criterion == rubric->criterion_count - 1)
        return rubric->is_valid ? min_of(rubric->efficiency, RATING_MAX_RATIO) : 0;
    double share = 1;
    for (const Flaw *flaw = rubric->flaws; flaw < rubric->flaws + rubric->flaw_count; flaw++)
        if (flaw->criteria & CRITERION(criterion))
            share = min_of(share, SLIGHT_SHARE * min_of(flaw->slight / flaw->size, 1));
    return share;
}

static void explain_flaw(const Flaw *flaw, Buffer *out) {
    char size[120] = "", cost[80] = "That is a slight fault.";
    double share = share_of_all(flaw);
    if (flaw->unit)
        (void)snprintf(size, sizeof size, " (%.3g %s; up to %.3g is slight)", flaw->size, flaw->unit,
                       flaw->slight);
    if (share < 1)
        (void)snprintf(cost, sizeof cost, "That leaves %.0f%% of all credit.", floor(100 * share + 1e-9));
    else if (flaw->size > flaw->slight)
        (void)snprintf(cost, sizeof cost, "That lowers the credit for it.");
    json_write_format(NULL, out, "%s%s. %s", flaw->description, size, cost);
}

static void explain(const Rubric *rubric, Buffer *out) {
    const char *last = rubric->names[rubric->criterion_count - 1];
    json_begin_array("explanation", out);
    for (int i = 0; i < rubric->flaw_count; i++) explain_flaw(&rubric->flaws[i], out);
    if (!rubric->is_valid)
        json_write_format(NULL, out, "Only a valid path earns the credit for its %s.", last);
    else if (rubric->efficiency < 0.995)
        json_write_format(NULL, out,
                          "There is a path of less %s, so this one earns %.0f%% of the credit for it.", last,
                          100 * rubric->efficiency);
    json_end_array(out);
}

void rubric_score(const Rubric *rubric, const json_t *verdict, Marks *marks) {
    Buffer *out = &marks->details;
    double progress = 1, whole = 0;
    for (int i = 0; i < rubric->flaw_count; i++) progress = min_of(progress, share_of_all(&rubric->flaws[i]));
    for (int i = 0; i < rubric->criterion_count; i++) whole += rubric->weights[i];

    json_write_flag("valid", json_is_true(json_object_get(verdict, "valid")), out);
    json_write_text("fault", json_string_value(json_object_get(json_object_get(verdict, "fault"), "detail")),
                    out);
    json_write_decimal("progress", progress, 4, out);
    json_begin_object("credit", out);
    for (int i = 0; i < rubric->criterion_count; i++) {
        double most = 100 * rubric->weights[i] / whole, share = share_of_criterion(rubric, i);
        double earned = progress * most * min_of(share, 1);
        marks->score += earned;
        marks->rating += progress * most * share;
        json_begin_object(rubric->names[i], out);
        json_write_decimal("earned", earned, 2, out);
        json_write_decimal("of", most, 2, out);
        json_end_object(out);
    }
    json_end_object(out);
    explain(rubric, out);
}
