// A primal-dual interior-point method. Each Newton step turns every constraint into a quadratic penalty, and
// a Riccati recursion minimises their sum in time linear in the number of stages (Rao, Wright and Rawlings,
// "Application of interior-point methods to model predictive control", 1998).
#include "engine/planner/smoothing/control_qp.h"

#include <string.h>

#include "engine/geometry/vec.h"

enum {
    X = QP_STATES,
    Z = QP_VARIABLES,
    MAX_NEWTON_STEPS = 25,
    WORK_PER_STAGE = 64,
    WORK_PER_CONSTRAINT = 10
};

#define FIRST_GAP 0.02 // slack × multiplier
#define LEAST_FIRST_SLACK 0.05

// ½ zᵀ·hessian·z + gradient·z
typedef struct Quadratic {
    double hessian[Z][Z], gradient[Z];
} Quadratic;

static inline double dot(const double a[Z], const double b[Z]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]) + (a[4] * b[4] + a[5] * b[5]);
}

static inline void add_scaled(double *restrict sum, double factor, const double *restrict row) {
    for (int j = 0; j < Z; j++) sum[j] += factor * row[j];
}

// The penalty ½·weight·(normal·z - target)² that aims at slack × multiplier = `barrier`.
typedef struct Penalty {
    double weight, target;
} Penalty;

static inline Penalty penalty_of(const QpConstraint *c, double barrier) {
    if (c->is_equality) return (Penalty){1 / c->softness, -c->value};
    return (Penalty){c->multiplier / (c->slack + c->softness * c->multiplier),
                     barrier / c->multiplier + c->slack - c->value};
}

static void add_penalty(Quadratic *cost, const QpConstraint *c, double barrier) {
    Penalty penalty = penalty_of(c, barrier);
    add_scaled(cost->gradient, -penalty.weight * penalty.target, c->normal);
    for (int i = 0; i < Z; i++) add_scaled(cost->hessian[i], penalty.weight * c->normal[i], c->normal);
}

// `rest` is the least cost of all later stages, as a function of the next state.
static void add_later_stages(Quadratic *cost, const QpStage *stage, const Quadratic *rest) {
    for (int i = 0; i < X; i++) {
        double row[Z] = {0}, slope = rest->gradient[i];
        for (int k = 0; k < X; k++) {
            add_scaled(row, rest->hessian[i][k], stage->dynamics[k]);
            slope += rest->hessian[i][k] * stage->defect[k];
        }
        add_scaled(cost->gradient, slope, stage->dynamics[i]);
        for (int j = 0; j < Z; j++) add_scaled(cost->hessian[j], stage->dynamics[i][j], row);
    }
}

// Gaussian elimination of the controls. Each one's best value is linear in the variables before it.
static void eliminate_controls(Quadratic *cost, QpStage *stage) {
    for (int u = Z - 1; u >= X; u--) {
        double *gains = stage->gains[u - X], inverse = -1 / cost->hessian[u][u];
        gains[Z] = cost->gradient[u] * inverse;
        for (int i = 0; i < u; i++) {
            gains[i] = cost->hessian[u][i] * inverse;
            cost->gradient[i] += gains[i] * cost->gradient[u];
            add_scaled(cost->hessian[i], gains[i], cost->hessian[u]);
        }
    }
}

static void backward_pass(ControlQp *qp, double barrier) {
    const QpConstraint *constraint = qp->constraints + qp->constraint_count;
    Quadratic rest = {0};
    for (QpStage *stage = qp->stages + qp->stage_count; stage-- != qp->stages;) {
        Quadratic cost = {0};
        memcpy(cost.gradient, stage->gradient, sizeof cost.gradient);
        for (int i = 0; i < Z; i++) cost.hessian[i][i] = stage->weight[i];
        for (int i = 0; i < stage->constraint_count; i++) add_penalty(&cost, --constraint, barrier);
        add_later_stages(&cost, stage, &rest);
        eliminate_controls(&cost, stage);
        rest = cost;
    }
}

// Finds where the Newton step leads. Returns the part of it that keeps every slack and multiplier positive.
static double forward_pass(ControlQp *qp, double barrier) {
    QpConstraint *c = qp->constraints;
    double x[X] = {0}, most_lost = 0; // as a share of what there was
    for (QpStage *stage = qp->stages; stage < qp->stages + qp->stage_count; stage++) {
        double *z = stage->newton;
        memcpy(z, x, sizeof x);
        for (int u = X; u < Z; u++) {
            z[u] = stage->gains[u - X][Z];
            for (int i = 0; i < u; i++) z[u] += stage->gains[u - X][i] * z[i];
        }
        for (int i = 0; i < X; i++) x[i] = dot(stage->dynamics[i], z) + stage->defect[i];

        for (const QpConstraint *end = c + stage->constraint_count; c < end; c++) {
            if (c->is_equality) continue;
            Penalty penalty = penalty_of(c, barrier);
            double change = dot(c->normal, z), multiplier = penalty.weight * (penalty.target - change);
            c->multiplier_step = multiplier - c->multiplier;
            c->slack_step = c->value + change + c->softness * multiplier - c->slack;
            most_lost =
                max_of(most_lost, max_of(-c->slack_step / c->slack, -c->multiplier_step / c->multiplier));
        }
    }
    return most_lost > 0.99 ? 0.99 / most_lost : 1;
}

// Returns the sum of slack × multiplier.
static double take_step(ControlQp *qp, double length) {
    for (QpStage *stage = qp->stages; stage < qp->stages + qp->stage_count; stage++) {
        for (int i = 0; i < Z; i++) stage->z[i] += length * (stage->newton[i] - stage->z[i]);
    }
    double gap = 0;
    for (QpConstraint *c = qp->constraints; c < qp->constraints + qp->constraint_count; c++) {
        if (c->is_equality) continue;
        c->slack += length * c->slack_step;
        c->multiplier += length * c->multiplier_step;
        gap += c->slack * c->multiplier;
    }
    return gap;
}

int control_qp_solve(ControlQp *qp, double accuracy) {
    double mean_gap = FIRST_GAP, left = 1; // `left` is how much of the first error in the constraints is left
    int inequalities = 0, steps = 0;
    for (QpConstraint *c = qp->constraints; c < qp->constraints + qp->constraint_count; c++) {
        c->slack = max_of(c->value, LEAST_FIRST_SLACK);
        c->multiplier = mean_gap / c->slack;
        inequalities += !c->is_equality;
    }
    for (int i = 0; i < qp->stage_count; i++) memset(qp->stages[i].z, 0, sizeof qp->stages[i].z);

    for (double length = 1; steps < MAX_NEWTON_STEPS && (mean_gap > accuracy || left > 0.1); steps++) {
        // After a long step, aim much lower. After a short one, move away from the boundary first.
        double barrier = mean_gap * clamp((1 - length) * (1 - length), 0.05, 0.5);
        backward_pass(qp, barrier);
        length = forward_pass(qp, barrier);
        mean_gap = take_step(qp, length) / max_of(inequalities, 1);
        left *= 1 - length;
    }
    return steps * (WORK_PER_STAGE * qp->stage_count + WORK_PER_CONSTRAINT * qp->constraint_count);
}
