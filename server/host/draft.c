#include "server/host/draft.h"

bool draft_make(Draft *draft, Arena *arena, Stop stop, Complaint *complaint) {
    draft->match = match_request_create(&draft->request, arena, stop, &draft->terms, complaint);
    return draft->match != NULL;
}

void draft_clear(Draft *draft) {
    match_request_release(&draft->request);
    match_destroy(draft->match);
    draft->match = NULL;
    terms_free(&draft->terms);
}
