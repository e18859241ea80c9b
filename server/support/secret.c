#include "server/support/secret.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void secret_draw(char *text, size_t size) {
    unsigned char bits[TOKEN_BYTES / 2];
    randombytes_buf(bits, size / 2);
    sodium_bin2hex(text, size, bits, size / 2);
}

void secret_hash(const char *text, size_t length, char hash[HASH_BYTES]) {
    unsigned char digest[HASH_BYTES / 2];
    crypto_generichash(digest, sizeof digest, (const unsigned char *)text, length, NULL, 0);
    sodium_bin2hex(hash, HASH_BYTES, digest, sizeof digest);
}

bool secret_hashes_equal(const char a[HASH_BYTES], const char b[HASH_BYTES]) {
    return sodium_memcmp(a, b, HASH_BYTES) == 0;
}

uint64_t secret_derive_seed(uint64_t seed, const char *purpose, int number) {
    char text[128], hash[HASH_BYTES];
    (void)snprintf(text, sizeof text, "%" PRIu64 "/%s/%d", seed, purpose, number);
    secret_hash(text, strlen(text), hash);
    hash[16] = '\0';
    return strtoull(hash, NULL, 16);
}
