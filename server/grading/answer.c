#include "server/grading/answer.h"

// The student gives only the path and the search. Their frame applies to these, and not to the problem.
static json_t *read_submission(const AssignmentKind *kind, const json_t *answer, ValidationError *error) {
    static const Field fields[] = {
        {"segments", &field_ignored, .offset = 0},   {"path", &field_ignored, .offset = 0},
        {"cells", &field_ignored, .offset = 0},      {"search", &field_ignored, .offset = 0},
        {"tree", &field_ignored, .offset = 0},       {"frame", &field_ignored, .offset = 0},
        {"path_frame", &field_ignored, .offset = 0}, {0}};
    if (!fields_read(fields, answer, NULL, error)) return NULL;
    const char *form = field_is_given(answer, kind->answer_member) ? kind->answer_member
                       : field_is_given(answer, "segments")        ? "segments"
                       : field_is_given(answer, "cells")           ? "cells"
                                                                   : "path";
    const char *frame = field_is_given(answer, "path_frame") ? "path_frame" : "frame";
    // With a "path_frame", even an empty one, no hint offers to change the problem's frame.
    return json_pack("{s:O?, s:O*, s:O*, s:o}", form, json_object_get(answer, form), "search",
                     json_object_get(answer, "search"), "tree", json_object_get(answer, "tree"), "path_frame",
                     field_is_given(answer, frame) ? json_incref(json_object_get(answer, frame))
                                                   : json_object());
}

bool answer_mark(const Marking *marking, const json_t *answer, MarkedAnswer *marked, ValidationError *error) {
    const AssignmentKind *kind = marking->assignment->kind;
    *marked = (MarkedAnswer){.submission = read_submission(kind, answer, error)};
    if (!marked->submission) return false;
    if (kind->complete_submission &&
        !kind->complete_submission(marking->assignment, marked->submission, error))
        return false;
    json_t *check = json_copy((json_t *)marking->problem);
    CacheLease lease = {0};
    QueryContext query = {check, NULL, &lease, marking->arena, .stop = marking->stop};
    size_t mark = marking->arena->used;
    bool is_marked = json_object_update(check, marked->submission) == 0 &&
                     kind->mark_answer(&query, marking->assignment, marking->reference, &marked->marks);
    arena_rewind(marking->arena, mark);
    marked->verdict = query.answer;
    *error = query.error;
    cache_lease_close(&lease, NULL);
    json_decref(check);
    return is_marked && !marked->verdict.failed && !marked->marks.details.failed;
}

void marked_answer_free(MarkedAnswer *marked) {
    buffer_free(&marked->marks.details);
    buffer_free(&marked->verdict);
    json_decref(marked->submission);
    marked->submission = NULL;
}

json_t *verdict_parse(const QueryContext *query) {
    return query->answer.failed
               ? NULL
               : fields_parse_own(query->answer.data, query->answer.length, &(ValidationError){0});
}
