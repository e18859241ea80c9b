#include "server/api/narrator.h"

#include <string.h>

#include "server/api/contests.h"
#include "server/codec/values.h"
#include "server/host/match_json.h"
#include "server/http/stream.h"

enum { NO_ID = -1, STEPS_PER_CLOCK_READING = 32 };

bool narrator_start(Narrator *narrator, const HostedMatch *hosted, int sight, bool at_latest) {
    const Match *match = hosted->match;
    GameState *state = state_clone(match->setup, at_latest ? match->state : hosted->opening);
    *narrator = (Narrator){hosted, sight, {state, at_latest ? match->log.size : 0}};
    return state != NULL;
}

void narrator_release(Narrator *narrator) {
    replay_release(&narrator->replay);
}

void narrator_skip_to_latest(Narrator *narrator) {
    const Match *match = narrator->hosted->match;
    memcpy(narrator->replay.state, match->state, match->setup->state_bytes);
    narrator->replay.position = match->log.size;
}

bool narrator_has_caught_up(const Narrator *narrator) {
    const Match *match = narrator->hosted->match;
    return narrator_tick(narrator) == match->state->tick && narrator->replay.position == match->log.size;
}

bool narrator_seek(Narrator *narrator, int tick) {
    uint64_t deadline = uv_hrtime() + HOST_LOOP_SLICE_NS;
    LogEntry entry;
    for (int steps = 1; narrator_tick(narrator) < tick; steps++) {
        if (replay_advance(&narrator->replay, narrator->hosted->match, &entry) == REPLAY_CAUGHT_UP) break;
        if (steps % STEPS_PER_CLOCK_READING == 0 && uv_hrtime() > deadline) return false;
    }
    return true;
}

static Efforts efforts_so_far(const Narrator *narrator) {
    return ledger_at(&narrator->hosted->ledger, narrator->replay.position);
}

static bool is_veiled(const Narrator *narrator) {
    return sight_is_veiled(narrator->hosted->codec->game, narrator->sight);
}

static void write_plan(const Narrator *narrator, int seat, Buffer *out) {
    const HostedMatch *hosted = narrator->hosted;
    buffer_char(out, '{');
    member_write_text("seat", hosted->codec->game->seat_names[seat], out);
    hosted->codec->write_plan(hosted->match->setup, narrator->replay.state, seat, out);
    ledger_write_remarks(&hosted->ledger, narrator->replay.position, seat, out);
    buffer_text(out, ",\"planning\":{");
    effort_write(efforts_so_far(narrator).seats[seat], out);
    buffer_text(out, "}}");
}

static void write_tick(const Narrator *narrator, Buffer *out) {
    const HostedMatch *hosted = narrator->hosted;
    const GameState *state = narrator->replay.state;
    buffer_char(out, '{');
    member_write_integer("tick", state->tick, out);
    hosted->codec->write_tick(hosted->match->setup, state, is_veiled(narrator), out);
    seats_write_counts("scores", hosted->codec->game, state->scores, out);
    buffer_char(out, '}');
}

void narrator_tell(Narrator *narrator, int last_tick, Buffer *out) {
    size_t full = out->length + HTTP_STREAM_FILL_BYTES;
    while (narrator_tick(narrator) < last_tick && out->length < full && !out->failed) {
        LogEntry entry;
        ReplayEvent event = replay_advance(&narrator->replay, narrator->hosted->match, &entry);
        if (event == REPLAY_CAUGHT_UP) return;
        if (event == REPLAY_ORDER && !sight_shows_plans_of(narrator->sight, entry.seat)) continue;
        if (event == REPLAY_ORDER) {
            http_event_begin(out, "plan", NO_ID);
            write_plan(narrator, entry.seat, out);
        } else {
            http_event_begin(out, "tick", narrator_tick(narrator));
            write_tick(narrator, out);
        }
        http_event_end(out);
    }
}

static void write_present(const HostedMatch *hosted, Buffer *out) {
    match_write_status(hosted, hosted->contest.status, out);
    member_write_integer("latest_tick", hosted_match_tick(hosted), out);
}

static void write_plans(const Narrator *narrator, const Efforts *efforts, Buffer *out) {
    const Game *game = narrator->hosted->codec->game;
    buffer_text(out, ",\"plans\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (efforts->seats[seat].queries == 0 || !sight_shows_plans_of(narrator->sight, seat)) continue;
        value_write_key(game->seat_names[seat], out);
        write_plan(narrator, seat, out);
    }
    buffer_char(out, '}');
}

void narrator_write_snapshot(const Narrator *narrator, const Buffer *names, Buffer *out) {
    const HostedMatch *hosted = narrator->hosted;
    const GameState *state = narrator->replay.state;
    Efforts efforts = efforts_so_far(narrator);
    http_event_begin(out, "snapshot", state->tick);
    buffer_char(out, '{');
    member_write_integer("tick", state->tick, out);
    match_write_identity(hosted, out);
    write_present(hosted, out);
    contest_write_papers(&hosted->contest, out);
    value_write_text_of(&hosted->lineage, out);
    value_write_text_of(names, out);
    result_write_standing(&(Result){hosted->codec, hosted->match->setup, state, .efforts = efforts}, out);
    value_write_text_of(&hosted->terms.echo, out);
    value_write_text_of(&hosted->terms.world, out);
    hosted->codec->write_snapshot(hosted->match->setup, state, is_veiled(narrator), out);
    write_plans(narrator, &efforts, out);
    buffer_text(out, ",\"idles\":[");
    value_write_text_of(&hosted->ledger.idles, out);
    buffer_text(out, "]}");
    http_event_end(out);
}

void event_write_status(const HostedMatch *hosted, Buffer *out) {
    http_event_begin(out, "status", NO_ID);
    buffer_char(out, '{');
    write_present(hosted, out);
    buffer_char(out, '}');
    http_event_end(out);
}

void event_write_end(const HostedMatch *hosted, const Buffer *origin, const Buffer *names, Buffer *out) {
    http_event_begin(out, "end", NO_ID);
    buffer_char(out, '{');
    contest_write(&hosted->contest, false, origin, out);
    value_write_text_of(names, out);
    buffer_char(out, '}');
    http_event_end(out);
}
