// A shortest path has three pieces. The first and the last are arcs of the tightest circle, to the left (L)
// or to the right (R). Between them lies a straight line (S) or one more such arc. That leaves six "words":
// LSL, LSR, RSL, RSR, LRL and RLR. We work out all six, in units of the turning radius.
#include "engine/geometry/dubins.h"

enum { RIGHT = -1, STRAIGHT = 0, LEFT = 1 };
enum { WORD_COUNT = 6, PIECES = 3 };

static const int words[WORD_COUNT][PIECES] = {
    {LEFT, STRAIGHT, LEFT},  {RIGHT, STRAIGHT, RIGHT}, {LEFT, STRAIGHT, RIGHT},
    {RIGHT, STRAIGHT, LEFT}, {LEFT, RIGHT, LEFT},      {RIGHT, LEFT, RIGHT},
};

// Angles and distances below this are rounding errors.
#define ROUNDING 1e-10

typedef struct WordLengths {
    double pieces[PIECES];
    double total; // infinite if the word cannot reach the goal
} WordLengths;

// How far a car must turn to one side to change its heading by `change`: from 0 up to 2π.
static double arc_angle(double change, int side) {
    double angle = angle_wrap(side * change);
    return angle < -ROUNDING ? angle + 2 * PI : max_of(angle, 0);
}

// The car starts at the origin with heading 0. `facing` is the cosine and sine of the goal's heading.
static WordLengths solve_word(const int word[PIECES], Pose goal, Vec facing) {
    int first = word[0], last = word[2];
    // From the centre of the first turning circle to the centre of the last.
    Vec offset = {goal.x - last * facing.y, goal.y + last * facing.x - first};
    double squared = vec_dot(offset, offset);

    double middle, middle_turn = 0; // the middle piece's length, and its change of heading
    double heading;                 // at the end of the first arc
    if (word[1] != STRAIGHT) {
        // The middle circle touches both others, so the three centres make a triangle with two sides of 2.
        if (squared > 16) return (WordLengths){.total = INFINITY};
        double base_angle = angle_of((Vec){sqrt(squared), sqrt(16 - squared)});
        middle = PI + 2 * base_angle;
        middle_turn = word[1] * middle;
        heading = angle_of(offset) + first * (base_angle + PI / 2);
    } else if (first == last) {
        // The straight line is parallel to the offset.
        middle = sqrt(squared);
        heading = middle < ROUNDING ? 0 : angle_of(offset);
    } else {
        // The straight line crosses between the circles, so they must not overlap.
        if (squared < 4 - ROUNDING) return (WordLengths){.total = INFINITY};
        middle = squared < 4 + ROUNDING ? 0 : sqrt(squared - 4);
        heading = angle_of(vec_rotate(offset, (Vec){middle, 2 * first}));
    }
    double first_arc = arc_angle(heading, first);
    double last_arc = arc_angle(goal.heading - heading - middle_turn, last);
    return (WordLengths){{first_arc, middle, last_arc}, first_arc + middle + last_arc};
}

static void solve_words(Pose from, Pose to, double radius, WordLengths lengths[WORD_COUNT]) {
    from.heading = angle_wrap(from.heading);
    to.heading = angle_wrap(to.heading);
    Pose relative = pose_relative_to(to, from);
    Pose goal = {relative.x / radius, relative.y / radius, relative.heading};
    Vec facing = angle_direction(goal.heading);
    for (int word = 0; word < WORD_COUNT; word++) lengths[word] = solve_word(words[word], goal, facing);
}

static int shortest_word(const WordLengths lengths[WORD_COUNT]) {
    int shortest = 0;
    for (int word = 1; word < WORD_COUNT; word++) {
        if (lengths[word].total < lengths[shortest].total) shortest = word;
    }
    return shortest;
}

double dubins_length(Pose from, Pose to, double radius) {
    WordLengths lengths[WORD_COUNT];
    solve_words(from, to, radius, lengths);
    return radius * lengths[shortest_word(lengths)].total;
}

int dubins_curves(Pose from, Pose to, double radius, double max_length, Curve *curves, int capacity) {
    WordLengths lengths[WORD_COUNT];
    solve_words(from, to, radius, lengths);
    int count = 0;
    while (count < capacity) {
        int word = shortest_word(lengths);
        if (lengths[word].total == INFINITY || lengths[word].total * radius > max_length) break;
        lengths[word].total = INFINITY; // so that it is not picked again

        Curve curve = {.count = 0};
        for (int i = 0; i < PIECES; i++)
            curve_append(&curve, (Segment){lengths[word].pieces[i] * radius, words[word][i] / radius, 0});
        if (count == 0 || !curves_are_equal(&curves[count - 1], &curve)) curves[count++] = curve;
    }
    return count;
}
