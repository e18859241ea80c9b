// A match's replay, and the two ways in which a replay becomes a new match: an import and a fork.
#include <string.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/inquiry.h"
#include "server/api/sight.h"
#include "server/codec/values.h"
#include "server/host/replay_file.h"
#include "server/query/deadline.h"

static bool may_see_orders(HttpRequest *request, const HostedMatch *hosted) {
    if (sight_of(request, &hosted->contest) == SIGHT_ALL) return true;
    access_forbid(request, "Until this match is over, its orders would show what its players may not see.");
    return false;
}

void replay_get(HttpRequest *request, void *context) {
    const HostedMatch *hosted = match_of(context, request);
    if (!may_see_orders(request, hosted)) return;
    Buffer out = {0};
    replay_write(hosted, &out);
    exchange_name_download(request, hosted->codec->game->name, hosted->contest.papers.id, "replay.json");
    exchange_respond_json(request, 200, &out);
}

typedef struct Copy {
    Inquiry inquiry;
    Draft draft;
    // Of a fork's original.
    Buffer replay;
    char id[ID_BYTES];
    int tick;
    double speed;
} Copy;

static bool read_import(Inquiry *inquiry) {
    Asking *asking = &inquiry->asking;
    Draft *draft = &((Copy *)inquiry)->draft;
    Deadline deadline = deadline_after(REPLAY_MAX_CHECKING_MS, asking->stop);
    member_write_flag("imported", true, &draft->lineage);
    if (replay_read(asking->document, (Retelling){.is_foreign = true}, draft, asking->arena,
                    deadline_stop(&deadline), &asking->complaint))
        return true;
    return deadline_has_come(&deadline) &&
           complain(&asking->complaint, "The replay could not be checked within %d s.",
                    REPLAY_MAX_CHECKING_MS / 1000);
}

typedef struct ForkForm {
    int tick;
    Pace pace;
    const json_t *agents;
} ForkForm;

static bool read_fork(Inquiry *inquiry) {
    Copy *copy = (Copy *)inquiry;
    Asking *asking = &inquiry->asking;
    const Field fields[] = {
        {"tick", &field_int, offsetof(ForkForm, tick), .max = copy->tick, .required = true},
        {"agents", &field_json, .offset = offsetof(ForkForm, agents)},
        PACE_FIELDS(offsetof(ForkForm, pace)),
        {0},
    };
    ForkForm form = {.pace.speed = copy->speed};
    if (copy->replay.failed || !fields_read(fields, asking->document, &form, &asking->complaint))
        return false;
    json_t *original = fields_parse_own(copy->replay.data, copy->replay.length, &(Complaint){0});
    Retelling retelling = {.is_fork = true, .fork_tick = form.tick, .fork_agents = form.agents};
    bool is_read = original && replay_read(original, retelling, &copy->draft, asking->arena, asking->stop,
                                           &asking->complaint);
    json_decref(original);
    copy->draft.request.pace = form.pace;
    buffer_format(&copy->draft.lineage, "\"forked_from\":{\"match\":\"%s\",\"tick\":%d}", copy->id,
                  form.tick);
    return is_read;
}

static void complete(Inquiry *inquiry) {
    creation_complete(inquiry, &match_kind, &((Copy *)inquiry)->draft);
}

static void clear(Inquiry *inquiry) {
    draft_clear(&((Copy *)inquiry)->draft);
    buffer_free(&((Copy *)inquiry)->replay);
}

void replays_post(HttpRequest *request, void *context) {
    static const InquiryKind import_kind = {sizeof(Copy), read_import, complete, clear, .creates = true};
    Copy *copy = inquiry_create(&import_kind, context, request);
    if (copy) inquiry_submit_json(&copy->inquiry);
}

void forks_post(HttpRequest *request, void *context) {
    static const InquiryKind fork_kind = {sizeof(Copy), read_fork, complete, clear, .creates = true};
    const HostedMatch *hosted = match_of(context, request);
    size_t replay_bytes = hosted->terms.world.length + hosted->ledger.orders.length;
    if (!may_see_orders(request, hosted) || !http_check_room(request, replay_bytes)) return;
    Copy *copy = inquiry_create(&fork_kind, context, request);
    if (!copy) return;
    http_hold(request, replay_bytes);
    replay_write(hosted, &copy->replay);
    memcpy(copy->id, hosted->contest.papers.id, sizeof copy->id);
    copy->tick = hosted_match_tick(hosted);
    copy->speed = hosted->speed;
    inquiry_submit_json(&copy->inquiry);
}
