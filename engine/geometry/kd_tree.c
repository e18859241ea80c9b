#include "engine/geometry/kd_tree.h"

enum { LEAF_SIZE = 8 }; // scanning this many is quicker than deciding which to skip

static double coordinate(Vec position, bool by_y) {
    return by_y ? position.y : position.x;
}

// Hoare's selection: puts the median in the middle, with nothing greater before it and nothing less after.
static void split_at_median(KdPoint *points, int count, bool by_y) {
    int middle = count / 2;
    for (int low = 0, high = count - 1; low < high;) {
        double pivot = coordinate(points[middle].position, by_y);
        int up = low, down = high;
        while (up <= down) {
            while (coordinate(points[up].position, by_y) < pivot) up++;
            while (coordinate(points[down].position, by_y) > pivot) down--;
            if (up > down) break;
            KdPoint swapped = points[up];
            points[up++] = points[down];
            points[down--] = swapped;
        }
        if (down < middle) low = up;
        if (middle < up) high = down;
    }
}

static void build(KdPoint *points, int count, bool by_y) {
    if (count <= LEAF_SIZE) return;
    split_at_median(points, count, by_y);
    build(points, count / 2, !by_y);
    build(points + count / 2 + 1, count - count / 2 - 1, !by_y);
}

KdTree kd_tree_build(KdPoint *points, int count) {
    build(points, count, false);
    return (KdTree){points, count};
}

typedef struct Hunt {
    Vec position;
    double limit_squared; // nothing farther can make the list
    Neighbour *nearest;
    int count, wanted;
} Hunt;

static inline void consider(Hunt *hunt, const KdPoint *point) {
    Vec offset = vec_sub(point->position, hunt->position);
    Neighbour candidate = {vec_dot(offset, offset), point->id};
    if (candidate.distance_squared > hunt->limit_squared) return;
    if (hunt->count == hunt->wanted && !neighbour_is_nearer(candidate, hunt->nearest[hunt->count - 1]))
        return;

    if (hunt->count < hunt->wanted) hunt->count++;
    int place = hunt->count - 1;
    for (; place > 0 && neighbour_is_nearer(candidate, hunt->nearest[place - 1]); place--) {
        hunt->nearest[place] = hunt->nearest[place - 1];
    }
    hunt->nearest[place] = candidate;
    if (hunt->count == hunt->wanted) hunt->limit_squared = hunt->nearest[hunt->count - 1].distance_squared;
}

static void search(Hunt *hunt, const KdPoint *points, int count, bool by_y) {
    if (count <= LEAF_SIZE) {
        for (int i = 0; i < count; i++) consider(hunt, &points[i]);
        return;
    }
    const KdPoint *split = &points[count / 2], *halves[] = {points, split + 1};
    int sizes[] = {count / 2, count - count / 2 - 1};
    double beyond = coordinate(hunt->position, by_y) - coordinate(split->position, by_y);
    int own = beyond > 0;

    search(hunt, halves[own], sizes[own], !by_y);
    if (beyond * beyond > hunt->limit_squared) return;
    consider(hunt, split);
    search(hunt, halves[!own], sizes[!own], !by_y);
}

int kd_tree_nearest(KdTree tree, Vec position, double radius, int wanted, Neighbour *nearest) {
    Hunt hunt = {position, radius * radius, nearest, 0, wanted};
    if (wanted > 0) search(&hunt, tree.points, tree.count, false);
    return hunt.count;
}
