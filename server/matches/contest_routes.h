// What the routes of matches and of series share.
#pragma once

#include "server/api/request_io.h"
#include "server/api/state.h"

// These two add members to an open JSON object.
void contest_write(const Contest *contest, bool veiled, const HttpOrigin *origin, Buffer *out);
void link_write(const char *page, const char *id, const HttpOrigin *origin, Buffer *out);

// `more` holds further members, or is NULL.
void contest_respond(HttpRequest *request, const Contest *contest, unsigned status, const Buffer *more);

// Answers with the contest once it is on the disk as it is now.
void contest_save_and_respond(Api *api, HttpRequest *request, Contest *contest);

// Adds the member "names", for the students that the match or series refers to, if the reader may see them.
void contest_write_names(const Api *api, const Person *reader, const Contest *contest, Buffer *out);

// creation.c

typedef struct WorkerRequest WorkerRequest;
typedef bool RequestReader(const json_t *document, const Scene *stored, MatchRequest *, ValidationError *);

// Serves a POST that asks for a new match or series.
void creation_serve(Api *api, HttpRequest *request, const ContestKind *kind, RequestReader *read);

// For a request whose worker has made the draft: hosts and saves it, answers 201, and begins play.
void creation_complete(WorkerRequest *task, const ContestKind *kind, Draft *draft);

// The same in steps, for a match that no request may be waiting for.
// 1. Returns 0 if there is room for the draft. Otherwise 429 or 503, and the reason.
unsigned creation_check_room(Api *api, const Person *owner, const Draft *draft, bool is_graded,
                             ValidationError *why);
// 2. Hosts the draft, for the caller to save. NULL when memory runs out.
Contest *creation_host(Api *api, const Person *owner, const ContestKind *kind, Draft *draft);
// 3. Begins play if it was saved, and removes it if not.
void creation_settle(Contest *contest, const StoreResult *store_result);
// 4. Answers 201, with the seats' tokens.
void creation_answer(Api *api, HttpRequest *request, const ContestKind *kind, const char *id);

// listing.c

typedef struct Listing {
    const char *plural;
    const char *page;        // of the viewer, for each item; may be NULL
    const ContestKind *kind; // NULL unless the items are matches or series
    // Selects serial, id and summary of up to ?2 rows, from serial ?1 downwards, and optionally `names`. ?3
    // is the reader's person_scope. ?4, ?5 and ?6 are the query parameters assignment, student and rounds.
    const char *sql;
} Listing;

void listing_serve(Api *api, HttpRequest *request, const Listing *listing);

// long_poll.c

// Reads ?wait=. False after answering with an error.
bool long_poll_read_wait(HttpRequest *request, double *seconds);

typedef struct LongPoll {
    bool (*is_over)(const Contest *, int seat);
    void (*answer)(Api *, HttpRequest *, Contest *, int seat);
    int seat;
} LongPoll;

// Answers once the wait is over, or after the request's ?wait= seconds.
void long_poll_serve(Api *api, HttpRequest *request, Contest *contest, LongPoll wait);

// Deletes a contest whose rows are damaged, so that it cannot be loaded.
void contest_delete_unreadable(Api *api, HttpRequest *request, const ContestKind *kind);
