// A checksum of a JSON value. It does not depend on spaces, on the order of members, or on how a number or a
// character is spelled.
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { JSON_CHECKSUM_BYTES = 65 }; // SHA-256 in hexadecimal, with a NUL

// Saved files hold it, so it must never change. Returns false when memory runs out.
bool json_checksum(const json_t *value, char checksum[JSON_CHECKSUM_BYTES]);
