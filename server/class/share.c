#include "server/class/share.h"

#include <stddef.h>

#include "server/api/access.h"
#include "server/matches/seat_routes.h"

enum {
    CLASS_MEMORY_BYTES = 512 << 20, // of all students together
    // These are always allowed, so that a student past the share can still hand in work and delete matches.
    GUARANTEED_BYTES = 4 << 20,
    SMALL_BYTES = 64 << 10,
};

static Person *person_of(HttpAccount *account) {
    return (Person *)((char *)account - offsetof(Person, account));
}

static size_t bytes_held_by(const Api *api, const Person *person) {
    return person->account.bytes + (person->id[0] ? host_use_of(&api->host, person->id).bytes : 0);
}

// Nobody may take more than half of what the others have left, so there is always room for the next student.
static size_t half_of_what_is_left(const Api *api, size_t own_bytes) {
    size_t all = host_use_of(&api->host, NULL).bytes + api->directory.nobody.account.bytes;
    for (const Person *person = api->directory.first; person; person = person->next)
        all += person->account.bytes;
    return all - own_bytes < CLASS_MEMORY_BYTES ? (CLASS_MEMORY_BYTES - (all - own_bytes)) / 2 : 0;
}

bool share_has_room_for_match(const Api *api, const Person *person, size_t bytes) {
    if (person->role != ROLE_STUDENT) return true;
    size_t held = bytes_held_by(api, person), wanted = held + bytes;
    return wanted <= GUARANTEED_BYTES ||
           (wanted <= SHARE_MEMORY_BYTES && wanted <= half_of_what_is_left(api, held));
}

static bool has_too_many_requests(const Person *person) {
    return person->role == ROLE_STUDENT && person->account.requests > SHARE_OPEN_REQUESTS;
}

bool share_has_room_for_request(const HttpRequest *request, HttpAccount *account, size_t bytes, void *api) {
    const Person *person = person_of(account);
    if (bytes == 0) return !has_too_many_requests(person);
    if (bytes <= SMALL_BYTES || account->bytes + bytes <= GUARANTEED_BYTES) return true;
    size_t held = bytes_held_by(api, person), wanted = held + bytes;
    // One request at a time may be larger than the share. Otherwise no student could use a large map.
    bool is_only_large_request = account->bytes - http_held_bytes(request) <= GUARANTEED_BYTES;
    return (wanted <= SHARE_MEMORY_BYTES || is_only_large_request) &&
           wanted <= half_of_what_is_left(api, held);
}

bool share_explain(const Api *api, const Person *person, ValidationError *error) {
    return error_set(
        error,
        "This does not fit in your share of the daemon's memory, which is at most %d MB. Your requests, "
        "unread answers and matches hold %zu MB now. Wait for a request to end, or delete a match.",
        SHARE_MEMORY_BYTES >> 20, bytes_held_by(api, person) >> 20);
}

void share_refuse_request(HttpRequest *request, HttpAccount *account, void *api) {
    Person *person = person_of(account);
    ValidationError error;
    if (has_too_many_requests(person))
        error_set(&error, "You may have %d requests open at once. Try again when one of them has ended.",
                  SHARE_OPEN_REQUESTS);
    else
        share_explain(api, person, &error);
    person->refusals++;
    http_problem(request, 429, NULL, "%s", error.detail);
}

// A program that sends only a seat's token counts against the person who holds that seat.
HttpAccount *share_find_account(HttpRequest *request, void *context) {
    Api *api = context;
    Person *person = caller_of(request);
    const char *holder = person->role == ROLE_NOBODY ? seat_holder_by_token(api, request) : NULL;
    if (holder) person = directory_find(&api->directory, holder);
    return person && !person_is_staff(person) ? &person->account : NULL;
}
