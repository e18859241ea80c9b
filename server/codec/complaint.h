// Why a request cannot be used, in words for whoever wrote it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { COMPLAINT_POINTER_BYTES = 192, COMPLAINT_DETAIL_BYTES = 768 };

typedef struct Complaint {
    bool malformed;                        // the text is not JSON at all
    char pointer[COMPLAINT_POINTER_BYTES]; // RFC 6901; empty for the whole document
    char detail[COMPLAINT_DETAIL_BYTES];
} Complaint;

// Sets the detail. Always false, so that a reader can `return complain(...)`.
bool complain(Complaint *complaint, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds to the detail.
void complaint_add(Complaint *complaint, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Puts a key in front of the pointer, as the complaint passes up through an object. Always false.
bool complaint_within(Complaint *complaint, const char *key);
bool complaint_within_item(Complaint *complaint, size_t index); // the same, for an array

// A reader that fails without a word has run out of memory, or was stopped.
static inline bool complaint_is_made(const Complaint *complaint) {
    return complaint->detail[0] != '\0';
}
