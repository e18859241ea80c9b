// Tokens and ids. A token is shown once; only its hash is kept.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The sizes of these texts in hexadecimal, with a NUL. An id names a match, a series, a person or an
// assignment.
enum { ID_BYTES = 17, TOKEN_BYTES = 41, HASH_BYTES = 65 };

// Fills `text` with random hexadecimal digits and a NUL. `size` is odd, and at most TOKEN_BYTES.
void secret_draw(char *text, size_t size);

// A token has too many bits to guess, so a fast hash without salt is enough.
void secret_hash(const char *text, size_t length, char hash[HASH_BYTES]);

// A seed for one purpose. Unlike with random_derive_seed, knowing it tells nothing of `seed`, or of the seeds
// for other purposes. The results must never change.
uint64_t secret_derive_seed(uint64_t seed, const char *purpose, int number);

// In constant time.
bool secret_hashes_equal(const char a[HASH_BYTES], const char b[HASH_BYTES]);
