// What the routes of matches and of series do alike.
#pragma once

#include "server/api/exchange.h"
#include "server/api/state.h"

// `origin` is "http://HOST:PORT", for links. These add members to an open object.
void contest_write(const Contest *contest, bool veiled, const Buffer *origin, Buffer *out);
void link_write(const char *page, const char *id, const Buffer *origin, Buffer *out);

// `more` holds further members, or is NULL.
void contest_respond(HttpRequest *request, const Contest *contest, unsigned status, const Buffer *more);

// Answers with the contest once it is on the disk as it is now.
void contest_save_and_respond(Api *api, HttpRequest *request, Contest *contest);

// founding.c

typedef bool RequestReader(const json_t *document, const Scene *stored, MatchRequest *, Complaint *);

// Serves a POST that asks for a new match or series.
void founding_read(Api *api, HttpRequest *request, const ContestKind *kind, RequestReader *read);

// Hosts the draft and stores it, along with `more` unless that is NULL. Then it answers 201, and play begins.
void founding_complete(Api *api, HttpRequest *request, const ContestKind *kind, Draft *draft,
                       Transaction *more);

// listing.c

typedef struct Listing {
    const char *plural;
    const char *page;        // of the viewer, for each item; may be NULL
    const ContestKind *kind; // NULL for what is no contest
    // Gives serial, id and summary of up to ?2 rows, from the serial ?1 down. ?3 is the reader's
    // person_scope, and ?4 and ?5 are the query's assignment and student.
    const char *sql;
} Listing;

void listing_serve(Api *api, HttpRequest *request, const Listing *listing);

// waiting.c

typedef struct Wait {
    bool (*is_over)(const Contest *, int seat);
    void (*answer)(Api *, HttpRequest *, Contest *, int seat);
    int seat;
} Wait;

// Answers once the wait is over, or after the request's ?wait= seconds.
void waiting_serve(Api *api, HttpRequest *request, Contest *contest, Wait wait);

// For one whose rows are damaged, and which therefore is not in memory.
void contest_delete_unreadable(Api *api, HttpRequest *request, const ContestKind *kind);
