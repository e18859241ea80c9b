// A quadratic program with the structure of optimal control. Stage i has a state x[i] and a control u[i]:
//
//     minimise    the sum over the stages of  gradient·z + ½ Σ weight[j]·z[j]²,  where z = (x[i], u[i])
//     subject to  x[0] = 0,  x[i+1] = dynamics·z + defect,  and each stage's constraints.
//
// The last stage has only a state. All numbers should be of the order of 1.
#pragma once

#include <stdbool.h>

enum { QP_STATES = 4, QP_CONTROLS = 2, QP_VARIABLES = QP_STATES + QP_CONTROLS };

// value + normal·z ≥ 0, or = 0. It may be broken by v at a cost of v² / (2·softness), so a solution always
// exists.
typedef struct QpConstraint {
    double normal[QP_VARIABLES], value, softness;
    bool is_equality;
    double slack, multiplier, slack_step, multiplier_step; // the solver's own
} QpConstraint;

typedef struct QpStage {
    double gradient[QP_VARIABLES], weight[QP_VARIABLES]; // the weights are positive
    double dynamics[QP_STATES][QP_VARIABLES], defect[QP_STATES];
    int constraint_count;

    double z[QP_VARIABLES];                                            // the solution
    double gains[QP_CONTROLS][QP_VARIABLES + 1], newton[QP_VARIABLES]; // the solver's own
} QpStage;

// The constraints are listed stage by stage.
typedef struct ControlQp {
    QpStage *stages;
    QpConstraint *constraints;
    int stage_count, constraint_count;
} ControlQp;

// It ends when slack × multiplier is below `accuracy` on average. Returns its work, in the units of stop.h.
int control_qp_solve(ControlQp *qp, double accuracy);
