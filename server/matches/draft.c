#include "server/matches/draft.h"

bool draft_make(Draft *draft, Arena *arena, Stop stop, ValidationError *error) {
    draft->match = match_request_create(&draft->request, arena, stop, &draft->description, error);
    return draft->match != NULL;
}

void draft_clear(Draft *draft) {
    match_request_release(&draft->request);
    match_destroy(draft->match);
    match_description_free(&draft->description);
    history_free(&draft->history);
    buffer_free(&draft->provenance);
    json_decref(draft->request_text);
    json_decref(draft->scene_text);
    *draft = (Draft){0};
}

json_t *text_for_store(Buffer *text) {
    json_t *string = text->failed ? NULL : json_stringn_nocheck(text->length ? text->data : "", text->length);
    buffer_free(text);
    return string;
}
