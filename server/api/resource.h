// Matches and series are created, listed, found and waited for in the same way. A Resource holds what
// differs.
#pragma once

#include "server/api/api.h"
#include "server/api/exchange.h"
#include "server/host/draft.h"
#include "server/host/host.h"

// `origin` is "http://HOST:PORT", for links.
typedef void ContestWriter(const Contest *contest, const Buffer *origin, Buffer *out);

typedef struct Resource {
    const char *name, *plural; // its routes lie under /v1/PLURAL
    ContestList *(*list)(Host *);
    bool (*read)(const json_t *document, const Scene *stored, MatchRequest *, Complaint *);
    Contest *(*start)(Host *, Draft *);
    ContestWriter *write, *write_summary;
} Resource;

// The one that the route's {id} names. NULL after answering 404.
Contest *resource_find(const Resource *resource, Host *host, HttpRequest *request);

void resource_respond(const Resource *resource, const Contest *contest, HttpRequest *request,
                      unsigned status);

// Whole handlers.
void resource_create(const Resource *resource, Api *api, HttpRequest *request);
void resource_list(const Resource *resource, Host *host, HttpRequest *request);
void resource_get(const Resource *resource, Host *host, HttpRequest *request);
