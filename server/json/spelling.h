// Finds the name that a misspelt one is closest to, for "Did you mean …?".
#pragma once

// Start with `typed` and zeroes, then offer each name that would be right.
typedef struct Guess {
    const char *typed;
    const char *best; // NULL while no name is close
    int distance;
} Guess;

void guess_consider(Guess *guess, const char *name);
