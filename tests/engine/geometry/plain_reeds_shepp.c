// A word begins and ends with an arc, and all that lies between has one unknown length u. The first arc only
// swings the rest about its own centre, so u alone decides how far apart the two arcs' centres are. That
// distance gives u, the bearing between the centres gives the first arc, and the goal's heading the last.
#include "tests/engine/geometry/plain_reeds_shepp.h"

#include <string.h>

#include "tests/engine/oracle.h"

// Each piece is its steering, its direction and its length: q is a quarter circle. Mirroring these twelve,
// and driving them backwards, gives the rest.
static const char *const patterns[] = {
    "L+t S+u L+v",     "L+t S+u R+v",     "L+t R-u L+v",     "L+t R-u L-v",
    "L+t R+u L-v",     "L+t R+u L-u R-v", "L+t R-u L-u R+v", "L+t R-q S-u L-v",
    "L+t R-q S-u R-v", "L+t S+u R+q L-v", "L+t S+u L+q R-v", "L+t R-q S-u L-q R+v",
};

typedef struct Word {
    int count;
    double steering[5], direction[5];
    bool is_quarter[5], has_straight;
} Word;

static Word word_of(const char *pattern, double mirror, double flip) {
    Word word = {.count = (int)(strlen(pattern) + 1) / 4, .has_straight = strchr(pattern, 'S')};
    for (int i = 0; i < word.count; i++, pattern += 4) {
        word.steering[i] = mirror * ((pattern[0] == 'L') - (pattern[0] == 'R'));
        word.direction[i] = pattern[1] == '+' ? flip : -flip;
        word.is_quarter[i] = pattern[2] == 'q';
    }
    return word;
}

static Vec turning_centre(Pose pose, double steering) {
    return (Vec){pose.x - steering * sin(pose.heading), pose.y + steering * cos(pose.heading)};
}

static Vec between_centres(const Word *word, Pose from, Pose to) {
    return vec_sub(turning_centre(to, word->steering[word->count - 1]),
                   turning_centre(from, word->steering[0]));
}

// The word without its first and last arcs, driven from the origin.
typedef struct Middle {
    Vec gap;
    double turn, length;
} Middle;

static Middle drive_middle(const Word *word, double u) {
    Pose pose = {0};
    double total = 0;
    for (int i = 1; i < word->count - 1; i++) {
        double length = word->is_quarter[i] ? M_PI / 2 : u;
        pose = oracle_segment_end(pose, (Segment){word->direction[i] * length, word->steering[i], 0});
        total += length;
    }
    return (Middle){between_centres(word, (Pose){0}, pose), pose.heading, total};
}

// The squared gap is at most quadratic in w, which is u for a straight and cos u for an arc.
static double squared_gap(const Word *word, double w) {
    Vec gap = drive_middle(word, word->has_straight ? w : acos(w)).gap;
    return vec_dot(gap, gap);
}

// Of the arc that turns by this much, going only the way that the piece says.
static double arc_length(const Word *word, int piece, double turn) {
    double length = remainder(turn * word->steering[piece] * word->direction[piece], 2 * M_PI);
    return length < -1e-7 ? length + 2 * M_PI : fabs(length);
}

static double length_for_root(const Word *word, double w, Vec gap, Pose from, Pose to) {
    if (!(word->has_straight ? w > -1e-9 : fabs(w) < 1 + 1e-9)) return INFINITY;
    Middle middle = drive_middle(word, word->has_straight ? fmax(w, 0) : acos(clamp(w, -1, 1)));
    double heading = atan2(gap.y, gap.x) - atan2(middle.gap.y, middle.gap.x);
    if (vec_length(gap) < 1e-9) heading = from.heading; // one circle: any first arc will do
    return arc_length(word, 0, heading - from.heading) + middle.length +
           arc_length(word, word->count - 1, to.heading - heading - middle.turn);
}

static double word_length(const Word *word, Pose from, Pose to) {
    Vec gap = between_centres(word, from, to);
    double below = squared_gap(word, -1), level = squared_gap(word, 0), above = squared_gap(word, 1);
    double a = round((above + below) / 2 - level), b = round((above - below) / 2);
    double c = round(level) - vec_dot(gap, gap), discriminant = b * b - 4 * a * c;
    if (a == 0) return length_for_root(word, -c / b, gap, from, to);
    double root = fabs(discriminant) < 1e-12 ? 0 : sqrt(discriminant);
    return fmin(length_for_root(word, (-b + root) / (2 * a), gap, from, to),
                length_for_root(word, (-b - root) / (2 * a), gap, from, to));
}

double plain_reeds_shepp_length(Pose from, Pose to, double radius) {
    Pose start = {0, 0, from.heading},
         goal = {(to.x - from.x) / radius, (to.y - from.y) / radius, to.heading};
    double least = INFINITY;
    for (int i = 0; i < 48; i++) {
        Word word = word_of(patterns[i / 4], i & 1 ? -1 : 1, i & 2 ? -1 : 1);
        least = fmin(least, word_length(&word, start, goal));
    }
    return least * radius;
}
