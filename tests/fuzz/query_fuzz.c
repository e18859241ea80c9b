// Requests for a plan, a check or a curve. Every answer is JSON, and the referee passes every plan.
#include "tests/fuzz/json_mutator.h"
#include "tests/fuzz/playing.h"

#include "server/plans/query.h"

static json_t *run_query(QueryHandler *handler, const json_t *document) {
    Arena arena = empty_arena();
    CacheLease lease = {0};
    Deadline deadline = deadline_after(FUZZ_MAX_MS / 4.0, (Stop){0});
    QueryContext query_context = {document, .lease = &lease, .arena = &arena,
                                  .stop = deadline_stop(&deadline)};
    json_t *answer = NULL;
    if (handler(&query_context)) {
        answer =
            json_loadb(query_context.answer.data, query_context.answer.length, JSON_DECODE_INT_AS_REAL, NULL);
        require(answer && !error_is_set(&query_context.error));
    }
    buffer_free(&query_context.answer);
    cache_lease_close(&lease, NULL);
    return answer;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *document = fields_parse((const char *)data, size, &(ValidationError){0});
    if (!document) return 0;
    json_decref(run_query(answer_steer, document));
    json_decref(run_query(answer_check, document));
    json_t *plan = run_query(answer_plan, document);
    if (field_is_given(document, "vehicle") &&
        json_object_set(document, "segments", json_object_get(plan, "segments")) == 0) {
        json_t *verdict = run_query(answer_check, document);
        require(!json_is_false(json_object_get(verdict, "valid")));
        json_decref(verdict);
    }
    json_decref(plan);
    json_decref(document);
    return 0;
}
