// A match's replay, and the two ways in which a replay becomes a new match: an import and a fork.
#include <string.h>

#include "server/api/access.h"
#include "server/api/worker_request.h"
#include "server/jobs/deadline.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/replay_file.h"
#include "server/matches/visibility.h"

static bool may_see_orders(HttpRequest *request, const HostedMatch *hosted) {
    if (visibility_of(request, &hosted->contest) == EVERYTHING_VISIBLE) return true;
    access_forbid(request, "Until this match is over, its orders would show what its players may not see.");
    return false;
}

void replay_get(HttpRequest *request, void *context) {
    const HostedMatch *hosted = match_of(context, request);
    if (!may_see_orders(request, hosted)) return;
    Buffer out = {0};
    replay_write(hosted, &out);
    add_download_header(request, hosted->codec->game->name, hosted->contest.metadata.id, "replay.json");
    respond_json(request, 200, &out);
}

typedef struct CopyRequest {
    WorkerRequest task;
    Draft draft;
    // The match that is forked.
    Buffer replay;
    char id[ID_BYTES];
    int tick;
    double speed;
} CopyRequest;

static bool read_import(WorkerRequest *task) {
    QueryContext *query_context = &task->query_context;
    Draft *draft = &((CopyRequest *)task)->draft;
    Deadline deadline = deadline_after(REPLAY_MAX_CHECKING_MS, query_context->stop);
    json_write_flag("imported", true, &draft->provenance);
    if (replay_read(query_context->document, (ReplayOptions){.is_import = true}, draft, query_context->arena,
                    deadline_stop(&deadline), &query_context->error))
        return true;
    return deadline_has_come(&deadline) &&
           error_set(&query_context->error, "The replay could not be checked within %d s.",
                     REPLAY_MAX_CHECKING_MS / 1000);
}

typedef struct ForkForm {
    int tick;
    Pace pace;
    const json_t *agents;
} ForkForm;

static bool read_fork(WorkerRequest *task) {
    CopyRequest *copy = (CopyRequest *)task;
    QueryContext *query_context = &task->query_context;
    const Field fields[] = {
        {"tick", &field_int, offsetof(ForkForm, tick), .max = copy->tick, .required = true},
        {"agents", &field_json, .offset = offsetof(ForkForm, agents)},
        PACE_FIELDS(offsetof(ForkForm, pace)),
        {0},
    };
    ForkForm form = {.pace.speed = copy->speed};
    if (copy->replay.failed || !fields_read(fields, query_context->document, &form, &query_context->error))
        return false;
    json_t *original = fields_parse_own(copy->replay.data, copy->replay.length, &(ValidationError){0});
    ReplayOptions options = {.is_fork = true, .fork_tick = form.tick, .fork_agents = form.agents};
    bool is_read = original && replay_read(original, options, &copy->draft, query_context->arena,
                                           query_context->stop, &query_context->error);
    json_decref(original);
    copy->draft.request.pace = form.pace;
    json_begin_object("forked_from", &copy->draft.provenance);
    json_write_text("match", copy->id, &copy->draft.provenance);
    json_write_integer("tick", form.tick, &copy->draft.provenance);
    json_end_object(&copy->draft.provenance);
    return is_read;
}

static void complete(WorkerRequest *task) {
    creation_complete(task, &match_kind, &((CopyRequest *)task)->draft);
}

static void clear(WorkerRequest *task) {
    draft_clear(&((CopyRequest *)task)->draft);
    buffer_free(&((CopyRequest *)task)->replay);
}

void replays_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind import_kind = {sizeof(CopyRequest), read_import, complete, clear,
                                                  .creates = true};
    CopyRequest *copy = worker_request_create(&import_kind, context, request);
    if (copy) worker_request_submit_json(&copy->task);
}

void forks_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind fork_kind = {sizeof(CopyRequest), read_fork, complete, clear,
                                                .creates = true};
    const HostedMatch *hosted = match_of(context, request);
    size_t replay_bytes = hosted->description.world.length + hosted->history.orders.length;
    if (!may_see_orders(request, hosted) || !http_check_room(request, replay_bytes)) return;
    CopyRequest *copy = worker_request_create(&fork_kind, context, request);
    if (!copy) return;
    http_hold(request, replay_bytes);
    replay_write(hosted, &copy->replay);
    memcpy(copy->id, hosted->contest.metadata.id, sizeof copy->id);
    copy->tick = hosted_match_tick(hosted);
    copy->speed = hosted->speed;
    worker_request_submit_json(&copy->task);
}
