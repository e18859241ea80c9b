// Requests for an experiment. The answer is JSON, however few of the runs were made.
#include "tests/fuzz/json_mutator.h"
#include "tests/fuzz/playing.h"

#include "server/experiments/report.h"
#include "server/experiments/run.h"

static void run_and_report(Experiment *experiment, Stop stop) {
    for (int i = 0; i < experiment_run_count(experiment) && !stop_requested(stop); i++) {
        Arena arena = empty_arena();
        run_entry(experiment, i, NULL, &arena, stop);
    }
    Summary summary;
    Buffer text = {0};
    require(summary_create(experiment, &summary));
    report_write_json(&summary, &text);
    json_t *answer = json_loadb(text.data, text.length, JSON_DECODE_INT_AS_REAL, NULL);
    require(answer != NULL);
    json_decref(answer);
    buffer_free(&text);
    summary_free(&summary);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MAX_RUNS = 100 };
    json_t *document = fields_parse((const char *)data, size, &(ValidationError){0});
    if (!document) return 0;
    Deadline deadline = deadline_after(FUZZ_MAX_MS / 4.0, (Stop){0});
    QueryContext query = {document, .stop = deadline_stop(&deadline)};
    Experiment experiment;
    if (experiment_read(&query, MAX_RUNS, &experiment))
        run_and_report(&experiment, query.stop);
    else
        require(error_is_set(&query.error) || stop_requested(query.stop));
    experiment_free(&experiment);
    json_decref(document);
    return 0;
}
