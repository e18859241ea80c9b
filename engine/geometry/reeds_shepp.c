#include "engine/geometry/reeds_shepp.h"

#include "engine/geometry/reeds_shepp_kernel.h"

enum { RIGHT = -1, STRAIGHT = 0, LEFT = 1 };

// A piece between the first arc and the last. Its length is `middles` times the shape's middle length, plus
// `quarters` quarter circles. A negative count means reverse.
typedef struct Piece {
    int steering, middles, quarters;
} Piece;

typedef struct Word {
    Piece between[3];
    int last_steering;
} Word;

static const Word words[SHAPE_COUNT] = {
    [SHAPE_LSL] = {{{STRAIGHT, 1, 0}}, LEFT},
    [SHAPE_LSR] = {{{STRAIGHT, 1, 0}}, RIGHT},
    [SHAPE_LRqSL] = {{{RIGHT, 0, -1}, {STRAIGHT, -1, 0}}, LEFT},
    [SHAPE_LRqSR] = {{{RIGHT, 0, -1}, {STRAIGHT, -1, 0}}, RIGHT},
    [SHAPE_LSRqL] = {{{STRAIGHT, 1, 0}, {RIGHT, 0, 1}}, LEFT},
    [SHAPE_LSLqR] = {{{STRAIGHT, 1, 0}, {LEFT, 0, 1}}, RIGHT},
    [SHAPE_LRqSLqR] = {{{RIGHT, 0, -1}, {STRAIGHT, -1, 0}, {LEFT, 0, -1}}, RIGHT},
    [SHAPE_LRL] = {{{RIGHT, -1, 0}}, LEFT},
    [SHAPE_LRLR_ONE_CUSP] = {{{RIGHT, 1, 0}, {LEFT, -1, 0}}, RIGHT},
    [SHAPE_LRLR_TWO_CUSPS] = {{{RIGHT, -1, 0}, {LEFT, -1, 0}}, RIGHT},
};

static void build_curve(Curve *curve, const Word *word, const ShapeLengths *lengths, int version,
                        double radius) {
    double metres = version & VERSION_BACKWARDS ? -radius : radius;
    double left = (version & VERSION_MIRRORED ? -1 : 1) / radius;

    Path path = {curve->segments, 0};
    path_append(&path, (Segment){lengths->first[version] * metres, left, 0});
    for (int i = 0; i < 3; i++) {
        Piece piece = word->between[i];
        double length = piece.middles * lengths->middle[version] + piece.quarters * (PI / 2);
        path_append(&path,
                    (Segment){length * metres, piece.steering == STRAIGHT ? 0 : piece.steering * left, 0});
    }
    path_append(&path, (Segment){lengths->last[version] * metres, word->last_steering * left, 0});
    curve->count = path.count;
}

double reeds_shepp_length(Pose from, Pose to, double radius) {
    return radius * KERNEL(reeds_shepp_min_length)(&from, &to, radius);
}

int reeds_shepp_curves(Pose from, Pose to, double radius, double max_length, Curve *curves, int capacity) {
    ShapeLengths shapes[SHAPE_COUNT];
    int shape_count = KERNEL(reeds_shepp_solve)(&from, &to, radius, shapes), count = 0;
    while (count < capacity) {
        int best = KERNEL(reeds_shepp_find_shortest)(shapes, shape_count);
        int shape = best / VERSION_COUNT, version = best % VERSION_COUNT;
        double *total = &shapes[shape].total[version];
        if (*total == INFINITY || *total * radius > max_length) break;
        *total = INFINITY; // so that it is not picked again
        build_curve(&curves[count], &words[shape], &shapes[shape], version, radius);
        if (count == 0 || !curves_are_equal(&curves[count - 1], &curves[count])) count++;
    }
    return count;
}
