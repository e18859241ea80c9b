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

typedef struct Search {
    Vec position;
    double limit_squared; // a point farther than this cannot be among the nearest
    KdNeighbour *nearest;
    int count, wanted;
} Search;

static inline void consider(Search *search, const KdPoint *point) {
    Vec offset = vec_sub(point->position, search->position);
    KdNeighbour candidate = {vec_dot(offset, offset), point->id};
    if (candidate.distance_squared > search->limit_squared) return;
    if (search->count == search->wanted &&
        !neighbour_is_nearer(candidate, search->nearest[search->count - 1]))
        return;

    if (search->count < search->wanted) search->count++;
    int place = search->count - 1;
    for (; place > 0 && neighbour_is_nearer(candidate, search->nearest[place - 1]); place--) {
        search->nearest[place] = search->nearest[place - 1];
    }
    search->nearest[place] = candidate;
    if (search->count == search->wanted)
        search->limit_squared = search->nearest[search->count - 1].distance_squared;
}

static void search_subtree(Search *search, const KdPoint *points, int count, bool by_y) {
    if (count <= LEAF_SIZE) {
        for (int i = 0; i < count; i++) consider(search, &points[i]);
        return;
    }
    const KdPoint *split = &points[count / 2], *halves[] = {points, split + 1};
    int sizes[] = {count / 2, count - count / 2 - 1};
    double offset = coordinate(search->position, by_y) - coordinate(split->position, by_y);
    int near_half = offset > 0;

    search_subtree(search, halves[near_half], sizes[near_half], !by_y);
    if (offset * offset > search->limit_squared) return;
    consider(search, split);
    search_subtree(search, halves[!near_half], sizes[!near_half], !by_y);
}

int kd_tree_nearest(KdTree tree, Vec position, double radius, int wanted, KdNeighbour *nearest) {
    Search search = {position, radius * radius, nearest, 0, wanted};
    if (wanted > 0) search_subtree(&search, tree.points, tree.count, false);
    return search.count;
}
