#include "server/json/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 40, SHORTEST_PART = 4 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The number of edits that turn a into b: a letter added, dropped or changed, or two swapped. Case is
// ignored.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int edits[LONGEST_NAME + 1][LONGEST_NAME + 1] = {0};
    for (int i = 0; i <= a_length; i++) edits[i][0] = i;
    for (int j = 0; j <= b_length; j++) edits[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        for (int j = 1; j <= b_length; j++) {
            int changed = edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            edits[i][j] = smaller(changed, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

// For example, "radius" is a part of "turning_radius".
static bool is_part_of(const char *part, const char *whole) {
    return strlen(part) >= SHORTEST_PART && strcasestr(whole, part);
}

void guess_consider(Guess *guess, const char *name) {
    size_t typed_length = strlen(guess->typed);
    size_t name_length = strlen(name);
    if (typed_length > LONGEST_NAME || name_length > LONGEST_NAME) return;
    int distance = edit_distance(guess->typed, (int)typed_length, name, (int)name_length);
    bool close =
        distance * 3 <= (int)name_length || is_part_of(guess->typed, name) || is_part_of(name, guess->typed);
    // On a tie the longer name wins: a letter is more often dropped than replaced.
    bool better = !guess->best || distance < guess->distance ||
                  (distance == guess->distance && name_length > strlen(guess->best));
    if (close && better) {
        guess->best = name;
        guess->distance = distance;
    }
}
