#include "server/matches/event_writer.h"

#include <string.h>

#include "server/http/stream.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/match_json.h"

enum { NO_ID = -1, STEPS_PER_CLOCK_READING = 32 };

bool event_writer_start(EventWriter *writer, const HostedMatch *hosted, int visibility, bool at_latest) {
    const Match *match = hosted->match;
    GameState *state = state_clone(match->setup, at_latest ? match->state : hosted->initial_state);
    *writer = (EventWriter){hosted, visibility, {state, at_latest ? match->log.size : 0}};
    return state != NULL;
}

void event_writer_release(EventWriter *writer) {
    replay_release(&writer->replay);
}

void event_writer_skip_to_latest(EventWriter *writer) {
    const Match *match = writer->hosted->match;
    memcpy(writer->replay.state, match->state, match->setup->state_bytes);
    writer->replay.position = match->log.size;
}

bool event_writer_has_caught_up(const EventWriter *writer) {
    const Match *match = writer->hosted->match;
    return event_writer_tick(writer) == match->state->tick && writer->replay.position == match->log.size;
}

bool event_writer_seek(EventWriter *writer, int tick) {
    uint64_t deadline = uv_hrtime() + HOST_LOOP_SLICE_NS;
    LogEntry entry;
    for (int steps = 1; event_writer_tick(writer) < tick; steps++) {
        if (replay_advance(&writer->replay, writer->hosted->match, &entry) == REPLAY_CAUGHT_UP) break;
        if (steps % STEPS_PER_CLOCK_READING == 0 && uv_hrtime() > deadline) return false;
    }
    return true;
}

static PlanningTotals planning_so_far(const EventWriter *writer) {
    return history_at(&writer->hosted->history, writer->replay.position);
}

static bool is_veiled(const EventWriter *writer) {
    return visibility_hides_seat(writer->hosted->codec->game, writer->visibility);
}

static void write_plan(const EventWriter *writer, int seat, Buffer *out) {
    const HostedMatch *hosted = writer->hosted;
    json_begin_object(NULL, out);
    json_write_text("seat", hosted->codec->game->seat_names[seat], out);
    hosted->codec->write_plan(hosted->match->setup, writer->replay.state, seat, out);
    history_write_notes(&hosted->history, writer->replay.position, seat, out);
    json_begin_object("planning", out);
    planning_total_write(planning_so_far(writer).seats[seat], out);
    json_end_object(out);
    json_end_object(out);
}

static void write_tick(const EventWriter *writer, Buffer *out) {
    const HostedMatch *hosted = writer->hosted;
    const GameState *state = writer->replay.state;
    json_begin_object(NULL, out);
    json_write_integer("tick", state->tick, out);
    hosted->codec->write_tick(hosted->match->setup, state, is_veiled(writer), out);
    seats_write_counts("scores", hosted->codec->game, state->scores, out);
    json_end_object(out);
}

void event_writer_write(EventWriter *writer, int last_tick, Buffer *out) {
    size_t full = out->length + HTTP_STREAM_FILL_BYTES;
    while (event_writer_tick(writer) < last_tick && out->length < full && !out->failed) {
        LogEntry entry;
        ReplayEvent event = replay_advance(&writer->replay, writer->hosted->match, &entry);
        if (event == REPLAY_CAUGHT_UP) return;
        if (event == REPLAY_ORDER && !visibility_shows_plans_of(writer->visibility, entry.seat)) continue;
        if (event == REPLAY_ORDER) {
            http_event_begin(out, "plan", NO_ID);
            write_plan(writer, entry.seat, out);
        } else {
            http_event_begin(out, "tick", event_writer_tick(writer));
            write_tick(writer, out);
        }
        http_event_end(out);
    }
}

static void write_present(const HostedMatch *hosted, Buffer *out) {
    match_write_status(hosted, hosted->contest.status, out);
    json_write_integer("latest_tick", hosted_match_tick(hosted), out);
}

static void write_plans(const EventWriter *writer, const PlanningTotals *planning, Buffer *out) {
    const Game *game = writer->hosted->codec->game;
    json_begin_object("plans", out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        if (planning->seats[seat].queries == 0 || !visibility_shows_plans_of(writer->visibility, seat))
            continue;
        json_write_key(game->seat_names[seat], out);
        write_plan(writer, seat, out);
    }
    json_end_object(out);
}

void event_writer_write_snapshot(const EventWriter *writer, const Buffer *names, Buffer *out) {
    const HostedMatch *hosted = writer->hosted;
    const GameState *state = writer->replay.state;
    PlanningTotals planning = planning_so_far(writer);
    if (is_veiled(writer)) match_veil_planning(hosted, &planning);
    http_event_begin(out, "snapshot", state->tick);
    json_begin_object(NULL, out);
    json_write_integer("tick", state->tick, out);
    match_write_identity(hosted, is_veiled(writer), out);
    write_present(hosted, out);
    contest_write_metadata(&hosted->contest, out);
    json_write_members(&hosted->provenance, out);
    json_write_members(names, out);
    result_write_standing(&(Result){hosted->codec, hosted->match->setup, state, .planning = planning}, out);
    json_write_members(description_echo(&hosted->description, is_veiled(writer)), out);
    json_write_members(description_world(&hosted->description, is_veiled(writer)), out);
    hosted->codec->write_snapshot(hosted->match->setup, state, is_veiled(writer), out);
    write_plans(writer, &planning, out);
    json_begin_array("idles", out);
    json_write_members(&hosted->history.idles, out);
    json_end_array(out);
    json_end_object(out);
    http_event_end(out);
}

void event_write_status(const HostedMatch *hosted, Buffer *out) {
    http_event_begin(out, "status", NO_ID);
    json_begin_object(NULL, out);
    write_present(hosted, out);
    json_end_object(out);
    http_event_end(out);
}

void event_write_end(const HostedMatch *hosted, const HttpOrigin *origin, const Buffer *names, Buffer *out) {
    http_event_begin(out, "end", NO_ID);
    json_begin_object(NULL, out);
    contest_write(&hosted->contest, false, origin, out);
    json_write_members(names, out);
    json_end_object(out);
    http_event_end(out);
}
