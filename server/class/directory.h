// The people of a class, copied from the store, with what each of them is using now. Only the loop may use
// it.
#pragma once

#include "server/http/http.h"
#include "server/store/store.h"
#include "server/support/secret.h"

enum { CLASS_MAX_PEOPLE = 2000 };

// A student's share: how much one student may use at the same time.
enum {
    SHARE_REQUESTS = 32,       // waiting for a worker, or at one
    SHARE_OPEN_REQUESTS = 256, // of any kind, from their headers to the end of their answer
    SHARE_MATCHES = 25,        // in play; a series counts for all its rounds
    SHARE_STREAMS = 16,        // event streams and waiting requests together
    SHARE_STORED_BYTES = 100 << 20,
    SHARE_MEMORY_BYTES = 64 << 20,
    ANONYMOUS_STREAMS = 2000, // shared by all who are not signed in
};

typedef enum Role { ROLE_NOBODY, ROLE_STUDENT, ROLE_ASSISTANT, ROLE_INSTRUCTOR } Role;

// A Person is never freed while the daemon runs, so pointers to it stay valid. Deleting one sets ROLE_NOBODY.
typedef struct Person {
    char id[ID_BYTES]; // empty for the instructor
    Role role;
    char token_hash[HASH_BYTES]; // zeroes if it is revoked
    json_t *row;                 // from the table `people`; NULL for a caller who is not in it

    int requests, streams;
    int hand_ins; // attempts that are not yet marked
    HttpAccount account;
    double cpu_ms;
    uint64_t refusals;
    struct Person *next;
} Person;

// A zeroed Directory is empty.
typedef struct Directory {
    Person *first;
    int count;
    Person nobody;
    bool is_taking_roster;
} Directory;

// Adds the statement whose rows directory_update takes.
void directory_select(Transaction *transaction);
void directory_update(Directory *directory, const json_t *rows);

// These two return `nobody` if there is no match, and never NULL.
Person *directory_find_token(Directory *directory, const char *token);
// For a replica, which has no roster: adds the student whom the proxy names.
Person *directory_adopt(Directory *directory, const char *id);

// NULL if there is no such student or assistant.
Person *directory_find(const Directory *directory, const char *id);

void directory_clear(Directory *directory);

const char *role_name(Role role);

static inline bool person_is_staff(const Person *person) {
    return person->role >= ROLE_ASSISTANT;
}

// NULL for staff, who see everything, and otherwise the student's id. For use as an SQL parameter.
static inline const char *person_scope(const Person *person) {
    return person_is_staff(person) ? NULL : person->id;
}

// The bytes that are stored for the owner whom `id` names, in SQL.
#define SQL_STORED_BYTES(id)                                                                                 \
    "((SELECT total(head_bytes + order_bytes) FROM matches WHERE owner = " id ") + "                         \
    "(SELECT total(bytes) FROM series WHERE owner = " id ") + "                                              \
    "(SELECT total(bytes) FROM holdings WHERE owner = " id "))"

// Adds a statement that refuses the transaction if it leaves a student with more than their share of the
// disk.
void person_guard_storage(const Person *person, Transaction *transaction);
