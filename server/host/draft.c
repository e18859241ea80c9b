#include "server/host/draft.h"

bool draft_make(Draft *draft, Arena *arena, Stop stop, Complaint *complaint) {
    draft->match = match_request_create(&draft->request, arena, stop, &draft->terms, complaint);
    return draft->match != NULL;
}

void draft_clear(Draft *draft) {
    match_request_release(&draft->request);
    match_destroy(draft->match);
    terms_free(&draft->terms);
    ledger_free(&draft->ledger);
    buffer_free(&draft->lineage);
    json_decref(draft->request_text);
    json_decref(draft->scene_text);
    *draft = (Draft){0};
}

json_t *text_for_store(Buffer *text) {
    json_t *string = text->failed ? NULL : json_stringn_nocheck(text->length ? text->data : "", text->length);
    buffer_free(text);
    return string;
}
