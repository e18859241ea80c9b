// A state space is the set of all states that a robot can be in, and the ways to move between them. A planner
// that uses only this header works for every robot.
//
// Motion has a direction. For a robot that is not ROBOT_REVERSIBLE, the distance from a to b differs from the
// distance from b to a, and a valid motion from a to b says nothing about the way back.
#pragma once

#include "engine/robot/cell_moves.h"
#include "engine/robot/motion_validator.h"

enum { STATE_MAX_DIMENSION = ARM_MAX_LINKS };

// A state is the first `dimension` of these values. The other members give them names.
typedef union State {
    double values[STATE_MAX_DIMENSION];
    VehicleState vehicle;
    Cell cell;
} State;

// The way from some state to the state `to`.
typedef struct Motion {
    State to;
    double length;
    Curve curve; // what a robot on wheels drives; other robots leave it empty
} Motion;

enum { STEER_MAX_MOTIONS = 16 }; // that a caller may ask for

// What a robot can do. A planner lists those that it needs.
typedef enum Ability {
    ROBOT_ON_CELLS = 1,       // it steps from one cell of a grid to the next
    ROBOT_ON_WHEELS = 2,      // it is a Vehicle, and its paths are lists of arcs
    ROBOT_STEERS_EXACTLY = 4, // `steer` leads from any state to any other
    ROBOT_REVERSIBLE = 8,     // it can make each motion backwards too
    ROBOT_HAS_JOINTS = 16,    // it is an arm, and its paths are lists of states
    ROBOT_IS_POINT = 32,      // it is a disc that can set off in any direction
} Ability;

// One of the values of a state.
typedef struct Axis {
    double low, high;
    bool wraps;    // it is an angle, so `low` and `high` are the same place
    double weight; // changing this value by d takes a motion of at least weight × d
} Axis;

// Which way to measure between many states and one.
typedef enum Direction { TO_THE_STATE, FROM_THE_STATE } Direction;

typedef struct StateSpace StateSpace;

// Room for a sentence about a state or a plan.
enum { REASON_BYTES = 256 };

// The operations of one kind of space. The last four are needed only for ROBOT_STEERS_EXACTLY.
typedef struct SpaceKind {
    bool (*state_is_valid)(const StateSpace *, MotionValidator *, const State *);

    // Says why a state is not valid. `name` is "start" or "goal".
    void (*explain_invalid)(const StateSpace *, MotionValidator *, const State *, const char *name,
                            char reason[REASON_BYTES]);

    // Tests the whole motion, not samples of it. It assumes that `from` is valid.
    bool (*motion_is_valid)(const StateSpace *, MotionValidator *, const State *from, Motion *);

    // Motions from one state to another that ignore obstacles, the shortest first. A car has several, and an
    // arm only one. Gives at most `capacity`, none longer than `max_length`, and returns how many.
    int (*steer)(const StateSpace *, const State *from, const State *to, double max_length, Motion *motions,
                 int capacity);

    // The part of a motion between two fractions of its length. Its `to` is the state at the fraction `end`.
    Motion (*interpolate)(const StateSpace *, const State *from, const Motion *, double begin, double end);

    // The length of the shortest motion between each state of a batch and one more state. The batch holds
    // `dimension` values for each state. A length above `limit` may be given as infinite, to save time.
    void (*distances)(const StateSpace *, const double *batch, int count, Direction, const State *,
                      double limit, double *lengths);
} SpaceKind;

// It knows the world's bounds but not its obstacles: those are for the MotionValidator. It never changes.
struct StateSpace {
    const SpaceKind *kind;
    const char *robot_type; // such as "car"
    unsigned abilities;
    int dimension;
    Axis axes[STATE_MAX_DIMENSION];
    double drawing_step; // the default distance between two states of a path in an answer
    const World *world;
    const Vehicle *vehicle; // NULL unless ROBOT_ON_WHEELS
    const Arm *arm;         // NULL unless ROBOT_HAS_JOINTS
    Moves moves;            // for ROBOT_ON_CELLS
};

// The world and the robot must outlive the space.
StateSpace vehicle_space(const Vehicle *vehicle, const World *world);
StateSpace arm_space(const Arm *arm, const World *world);
StateSpace cell_space(const World *world);

// The space of one robot of each type, for listing what a planner serves. False when `index` is past the
// last.
bool space_of_robot_type(int index, const World *world, StateSpace *space);

static inline bool space_has(const StateSpace *space, unsigned abilities) {
    return (space->abilities & abilities) == abilities;
}

static inline Motion space_shortest_motion(const StateSpace *space, const State *from, const State *to) {
    Motion motion;
    space->kind->steer(space, from, to, INFINITY, &motion, 1);
    return motion;
}

// A state drawn uniformly from within the bounds. It may not be valid.
static inline State space_sample(const StateSpace *space, Random *random) {
    State state = {0};
    for (int i = 0; i < space->dimension; i++)
        state.values[i] = random_between(random, space->axes[i].low, space->axes[i].high);
    return state;
}

// About the greatest distance between two states.
double space_extent(const StateSpace *space);

// The greatest of …, 0.5, 1, 2, 5, 10, … that is at most `size`, but no less than the smallest cell.
double round_size_below(double size);
