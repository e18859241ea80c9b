// What is hashed for each value:
// - null, true and false: "n", "t" and "f"
// - a number: "d", and its IEEE 754 double in big-endian order; -0 counts as 0
// - a text: "s", its UTF-8, and a zero byte
// - an array: "[", its items, and "]"
// - an object: "{", each key as a text and then its value, sorted by the keys' bytes, and "}"
#include "server/json/checksum.h"

#include <endian.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef crypto_hash_sha256_state Hash;

static void hash_mark(Hash *hash, unsigned char mark) {
    crypto_hash_sha256_update(hash, &mark, 1);
}

static void hash_text(Hash *hash, const char *text) {
    hash_mark(hash, 's');
    crypto_hash_sha256_update(hash, (const unsigned char *)text, strlen(text) + 1);
}

static void hash_number(Hash *hash, double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits);
    bits = htobe64(bits);
    hash_mark(hash, 'd');
    crypto_hash_sha256_update(hash, (const unsigned char *)&bits, sizeof bits);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool hash_value(Hash *hash, const json_t *value);

static bool hash_object(Hash *hash, const json_t *object) {
    const char **keys = (const char **)calloc(json_object_size(object) + 1, sizeof *keys), *key = NULL;
    if (!keys) return false;
    size_t count = 0;
    const json_t *member = NULL;
    json_object_foreach((json_t *)object, key, member) keys[count++] = key;
    qsort((void *)keys, count, sizeof *keys, compare_keys);
    bool is_hashed = true;
    hash_mark(hash, '{');
    for (size_t i = 0; is_hashed && i < count; i++) {
        hash_text(hash, keys[i]);
        is_hashed = hash_value(hash, json_object_get(object, keys[i]));
    }
    hash_mark(hash, '}');
    free((void *)keys);
    return is_hashed;
}

static bool hash_array(Hash *hash, const json_t *array) {
    hash_mark(hash, '[');
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!hash_value(hash, json_array_get(array, i))) return false;
    hash_mark(hash, ']');
    return true;
}

static bool hash_value(Hash *hash, const json_t *value) {
    if (json_is_object(value)) return hash_object(hash, value);
    if (json_is_array(value)) return hash_array(hash, value);
    if (json_is_string(value))
        hash_text(hash, json_string_value(value));
    else if (json_is_number(value))
        hash_number(hash, json_number_value(value));
    else
        hash_mark(hash, json_is_null(value) ? 'n' : json_is_true(value) ? 't' : 'f');
    return true;
}

bool json_checksum(const json_t *value, char checksum[JSON_CHECKSUM_BYTES]) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    Hash hash;
    crypto_hash_sha256_init(&hash);
    if (!hash_value(&hash, value)) return false;
    crypto_hash_sha256_final(&hash, digest);
    sodium_bin2hex(checksum, JSON_CHECKSUM_BYTES, digest, sizeof digest);
    return true;
}
