#include "server/api/access.h"

#include <string.h>

#include "server/api/request_io.h"

Person *access_identify(Api *api, const HttpRequest *request) {
    if (api->options.mode == MODE_OPEN) return &api->everyone;
    if (api->options.mode == MODE_REPLICA) {
        const char *named = http_header(request, PERSON_HEADER);
        char id[ID_BYTES + 1] = "";
        if (named) (void)snprintf(id, sizeof id, "%.*s", (int)strcspn(named, ";"), named);
        Person *person = named ? directory_adopt(&api->directory, id) : NULL;
        return person && person->role != ROLE_NOBODY ? person : &api->everyone;
    }
    const char *token = request_bearer_token(request);
    if (!token) token = http_cookie(request, TOKEN_COOKIE);
    return token ? directory_find_token(&api->directory, token) : &api->directory.nobody;
}

void access_forbid(HttpRequest *request, const char *detail) {
    if (caller_of(request)->role == ROLE_NOBODY)
        respond_unauthorized(request,
                             "This daemon runs a class. Send your token as \"Authorization: Bearer TOKEN\", "
                             "or sign in with it in the viewer. It may have been revoked.");
    else
        http_problem(request, 403, NULL, "%s", detail);
}

bool access_withholds_planners(const Api *api, const HttpRequest *request) {
    if (api->options.mode != MODE_REPLICA)
        return api->withholds_planners && !person_is_staff(caller_of(request));
    const char *named = http_header(request, PERSON_HEADER);
    return named && strstr(named, PLANNERS_WITHHELD);
}

// Why this role may not use the route, or NULL if it may.
static const char *reason_to_forbid(Role role, unsigned audience) {
    if (audience == FOR_MEMBERS) return role == ROLE_NOBODY ? "" : NULL;
    if (audience == FOR_STAFF)
        return role < ROLE_ASSISTANT ? "Only the instructor and the assistants may see this." : NULL;
    if (audience == FOR_INSTRUCTOR)
        return role != ROLE_INSTRUCTOR ? "Only the instructor may do this." : NULL;
    if (audience == FOR_CREATORS || audience == FOR_OWNER)
        return role == ROLE_NOBODY || role == ROLE_ASSISTANT
                   ? "An assistant reads everything, but may only run uploads again and mark reports."
                   : NULL;
    return NULL;
}

bool access_to_route(Api *api, HttpRequest *request) {
    unsigned traits = http_route(request)->traits;
    const char *reason = reason_to_forbid(caller_of(request)->role, traits & AUDIENCE);
    if (api->options.mode == MODE_REPLICA && !(traits & STATELESS))
        http_problem(request, 421, NULL,
                     "This is a replica, which only plans, checks and steers. Ask the main daemon.");
    else if (api->options.mode == MODE_OPEN && traits & IN_CLASS)
        http_problem(request, 404, NULL, "This daemon runs no class. Start it with 'paddock serve --class'.");
    else if (reason)
        access_forbid(request, reason);
    else if (traits & RUNS_PLANNER && access_withholds_planners(api, request))
        access_forbid(request,
                      "Your instructor has withheld Paddock's planners from students. You can still have "
                      "your own paths checked, and hand them in.");
    else
        return true;
    return false;
}

static bool is_seated(const Person *person, const Contest *contest) {
    for (int seat = 0; contest->kind == &match_kind && seat < GAME_MAX_SEATS; seat++)
        if (strcmp(((const HostedMatch *)contest)->agent_choices.seats[seat].student, person->id) == 0)
            return true;
    return false;
}

static bool is_owner_or_staff(const Person *person, const Contest *contest) {
    return person_is_staff(person) ||
           (person->role == ROLE_STUDENT && strcmp(contest->metadata.owner, person->id) == 0);
}

bool access_may_watch(const Person *person, const Contest *contest) {
    return is_owner_or_staff(person, contest) || contest->metadata.is_public ||
           (person->role == ROLE_STUDENT &&
            (contest->metadata.is_of_tournament || is_seated(person, contest)));
}

bool access_to_contest(HttpRequest *request, const Contest *contest) {
    const Person *person = caller_of(request);
    unsigned audience = http_route(request)->traits & AUDIENCE;
    bool is_admitted = audience == FOR_PLAYER || (audience == FOR_OWNER ? is_owner_or_staff(person, contest)
                                                                        : access_may_watch(person, contest));
    if (!is_admitted)
        access_forbid(request, "This belongs to someone else.");
    else if (audience == FOR_OWNER && contest->metadata.is_of_tournament)
        http_problem(request, 409, NULL, "This match cannot be changed, and is deleted with its tournament.");
    else
        return true;
    return false;
}

void access_refuse_share(HttpRequest *request, const char *what, int limit) {
    caller_of(request)->refusals++;
    http_problem(request, 429, NULL, "You may have %d %s at once. Try again when one of them has ended.",
                 limit, what);
}

bool access_take_stream(HttpRequest *request) {
    Person *person = caller_of(request);
    int limit = person->role == ROLE_STUDENT ? SHARE_STREAMS : ANONYMOUS_STREAMS;
    if (!person_is_staff(person) && person->streams >= limit) {
        access_refuse_share(request, "event streams and waiting requests", limit);
        return false;
    }
    person->streams++;
    return true;
}
