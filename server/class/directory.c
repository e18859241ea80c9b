#include "server/class/directory.h"

#include <stdlib.h>
#include <string.h>

const char *role_name(Role role) {
    static const char *const names[] = {"nobody", "student", "assistant", "instructor"};
    return names[role];
}

static Role role_named(const char *name) {
    Role role = ROLE_INSTRUCTOR;
    while (role > ROLE_NOBODY && strcmp(role_name(role), name) != 0) role--;
    return role;
}

void directory_select(Transaction *transaction) {
    transaction_add(transaction, "SELECT * FROM people", "");
}

static Person *add(Directory *directory, const char *id) {
    Person *person = calloc(1, sizeof *person);
    if (!person) return NULL;
    (void)snprintf(person->id, sizeof person->id, "%s", id);
    person->next = directory->first;
    directory->first = person;
    directory->count++;
    return person;
}

static void take_row(Person *person, json_t *row) {
    json_decref(person->row);
    person->row = json_incref(row);
    person->role = role_named(row_text(row, "role"));
    memset(person->token_hash, 0, sizeof person->token_hash);
    ROW_COPY(person->token_hash, row, "token_hash");
}

void directory_update(Directory *directory, const json_t *rows) {
    json_t *unclaimed = json_object(), *row = NULL;
    for (size_t i = 0; (row = json_array_get(rows, i)); i++)
        json_object_set(unclaimed, row_text(row, "id"), row);
    for (Person *person = directory->first; person; person = person->next) {
        take_row(person, json_object_get(unclaimed, person->id));
        json_object_del(unclaimed, person->id);
    }
    const char *id = NULL;
    json_object_foreach(unclaimed, id, row) {
        Person *person = add(directory, id);
        if (person) take_row(person, row);
    }
    json_decref(unclaimed);
}

static uint64_t first_word(const char hash[HASH_BYTES]) {
    uint64_t word = 0;
    memcpy(&word, hash, sizeof word);
    return word;
}

// Compares in constant time, so that timing tells an attacker nothing about a token.
Person *directory_find_token(Directory *directory, const char *token) {
    char hash[HASH_BYTES];
    secret_hash(token, strlen(token), hash);
    for (Person *person = directory->first; person; person = person->next)
        if (first_word(person->token_hash) == first_word(hash) &&
            secret_hashes_equal(person->token_hash, hash))
            return person;
    return &directory->nobody;
}

Person *directory_find(const Directory *directory, const char *id) {
    Person *person = *id ? directory->first : NULL;
    while (person && (person->role == ROLE_NOBODY || strcmp(person->id, id) != 0)) person = person->next;
    return person;
}

Person *directory_adopt(Directory *directory, const char *id) {
    Person *person = directory_find(directory, id);
    if (!person && strlen(id) == ID_BYTES - 1 && directory->count < 2 * CLASS_MAX_PEOPLE &&
        (person = add(directory, id)))
        person->role = ROLE_STUDENT;
    return person ? person : &directory->nobody;
}

void directory_clear(Directory *directory) {
    for (Person *person = directory->first, *next = NULL; person; person = next) {
        next = person->next;
        json_decref(person->row);
        free(person);
    }
}

void person_guard_storage(const Person *person, Transaction *transaction) {
    if (person->role != ROLE_STUDENT) return;
    transaction_add(transaction,
                    "SELECT 429 AS status, format('Your matches, series and worlds may take up %d MB. Delete "
                    "some.', ?2 >> 20) "
                    "AS refusal WHERE " SQL_STORED_BYTES("?1") " > ?2",
                    "si", person->id, SHARE_STORED_BYTES);
}
