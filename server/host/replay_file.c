#include "server/host/replay_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "server/codec/values.h"
#include "server/codec/verdict_json.h"

#define FORMAT_NAME "paddock-replay"

enum { DIGEST_DIGITS = 16, TICKS_PER_STOP_CHECK = 256 };

void replay_write_head(const HostedMatch *hosted, Buffer *out) {
    buffer_char(out, '{');
    member_write_text("format", FORMAT_NAME, out);
    member_write_integer("version", REPLAY_VERSION, out);
    member_write_text("game", hosted->codec->game->name, out);
    member_write_integer("seed", (int64_t)hosted->match->setup->seed, out);
    value_write_text_of(&hosted->terms.echo, out);
    value_write_text_of(&hosted->terms.world, out);
}

void replay_write_rest(int tick, const Buffer *orders, Buffer *out) {
    member_write_integer("tick", tick, out);
    buffer_text(out, ",\"orders\":[");
    if (orders->length > 0) buffer_append(out, orders->data + 1, orders->length - 1);
    buffer_text(out, "\n]}");
    out->failed |= orders->failed;
}

// The orders do not show that a seat has just changed hands in a fork, and so must decide.
static void write_deciding(const Match *match, Buffer *out) {
    if (state_seat_to_decide(match->state) == NO_SEAT) return;
    buffer_text(out, ",\"deciding\":[");
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (!match->state->must_decide[seat]) continue;
        value_separate(out);
        buffer_json_string(out, match->setup->game->seat_names[seat]);
    }
    buffer_char(out, ']');
}

void replay_write(const HostedMatch *hosted, Buffer *out) {
    replay_write_head(hosted, out);
    buffer_format(out, ",\"digest\":\"%016" PRIx64 "\"", hosted->match->state->digest);
    write_deciding(hosted->match, out);
    replay_write_rest(hosted_match_tick(hosted), &hosted->ledger.orders, out);
}

typedef struct Head {
    const GameCodec *codec;
    int version, tick;
    int64_t seed, world_seed;
    const json_t *rules, *agents, *world, *deciding, *orders;
    const char *digest;
} Head;

typedef struct Reader {
    Retelling retelling;
    Draft *draft;
    Arena *arena;
    Stop stop;
    Complaint *complaint;
    CollisionMap *maps[GAME_MAX_SEATS];
} Reader;

#define HEAD_FIELD(name, type, ...)                                                                          \
    { #name, type, offsetof(Head, name), __VA_ARGS__ }

static const Field head_fields[] = {
    HEAD_FIELD(version, &field_int, .min = 1, .max = MATCH_END, .required = true),
    {"format", &field_ignored, .offset = 0},
    {"game", &field_game, offsetof(Head, codec), .required = true},
    HEAD_FIELD(seed, &field_int64, .max = FIELD_MAX_WHOLE, .required = true),
    HEAD_FIELD(world_seed, &field_int64, .max = FIELD_MAX_WHOLE),
    HEAD_FIELD(rules, &field_json, .required = true),
    HEAD_FIELD(agents, &field_json, .required = true),
    HEAD_FIELD(world, &field_json, .required = true),
    HEAD_FIELD(digest, &field_text, .min = DIGEST_DIGITS, .max = DIGEST_DIGITS),
    HEAD_FIELD(tick, &field_int, .max = MATCH_END, .required = true),
    HEAD_FIELD(deciding, &field_array, .max = GAME_MAX_SEATS, .unit = "seats"),
    HEAD_FIELD(orders, &field_array, .max = MATCH_MAX_LOG_BYTES / 32.0, .unit = "orders", .required = true),
    {0},
};

static bool read_head(const json_t *document, Head *head, Complaint *complaint) {
    const char *format = json_string_value(json_object_get(document, "format"));
    if (!format || strcmp(format, FORMAT_NAME) != 0) {
        complain(complaint, "This is not a replay: its \"format\" is not \"" FORMAT_NAME
                            "\". GET /v1/matches/ID/replay gives one.");
        return complaint_within(complaint, "format");
    }
    if (!field_read(&head_fields[0], document, head, complaint)) return false;
    if (head->version <= REPLAY_VERSION) return fields_read(head_fields, document, head, complaint);
    complain(complaint, "A newer Paddock wrote this replay. It has version %d, and this one reads up to %d.",
             head->version, REPLAY_VERSION);
    return complaint_within(complaint, "version");
}

static bool play_to(Reader *reader, int tick) {
    Match *match = reader->draft->match;
    const GameState *state = match->state;
    if (tick < state->tick)
        return complain(reader->complaint, "Tick %d comes after tick %d.", tick, state->tick);
    while (state->tick < tick && match_step(match))
        if (state->tick % TICKS_PER_STOP_CHECK == 0 && stop_requested(reader->stop)) return false;
    if (state->tick == tick) return true;
    if (state->finished)
        return complain(reader->complaint, "The match ends at tick %d, before tick %d.", state->tick, tick);
    return complain(reader->complaint, "An order is missing: the %s must decide at tick %d.",
                    match->setup->game->seat_names[state_seat_to_decide(state)], state->tick);
}

static bool passes_referee(Reader *reader, const LogEntry *entry) {
    const Match *match = reader->draft->match;
    SeatRobot robot = match->setup->game->robot(match->setup, match->state, entry->seat);
    if (!robot.vehicle.kind || entry->order.path.count == 0) return true;
    const World *world = match->setup->world;
    CollisionMap **map = &reader->maps[entry->seat];
    if (!*map)
        collision_map_create(world, collision_map_spacing(world, robot.vehicle.body), reader->arena,
                             reader->stop, map);
    if (!*map) return false;
    PathRequirements requirements =
        requirements_without_goal(&robot.vehicle, *map, robot.state, reader->stop);
    Verdict verdict = referee_judge_briefly(&requirements, entry->order.path);
    if (verdict.stopped || verdict.fault.kind == FAULT_NONE) return !verdict.stopped;
    fault_describe(&verdict, false, reader->complaint->detail);
    return complaint_within(reader->complaint, "segments");
}

static bool give_order(Reader *reader, const OrderForm *form) {
    Draft *draft = reader->draft;
    if (!play_to(reader, form->entry.tick)) return false;
    if (reader->retelling.is_foreign && !passes_referee(reader, &form->entry)) return false;
    if (!ledger_has_room_to_draw(&draft->ledger, &form->remarks))
        return complain(reader->complaint, "A match holds up to %d MB of drawings.",
                        LEDGER_MAX_DRAWN_BYTES >> 20);
    RuleViolation violation;
    PlayStatus status = ledger_give_order(&draft->ledger, draft->request.codec, draft->match,
                                          form->entry.seat, &form->entry.order, &form->remarks, &violation);
    if (status == PLAY_BAD_ORDER) return order_complain(&violation, reader->complaint);
    if (status == PLAY_LOG_FULL)
        return complain(reader->complaint, "A match holds up to %d MB of orders.", MATCH_MAX_LOG_BYTES >> 20);
    return status == PLAY_OK && !stop_requested(reader->stop);
}

// A seat whose order at the fork's tick is left out must decide again.
static bool give_orders(Reader *reader, const json_t *orders, bool must_decide[GAME_MAX_SEATS]) {
    int end = reader->retelling.is_fork ? reader->retelling.fork_tick : MATCH_END;
    for (size_t i = 0; i < json_array_size(orders); i++) {
        size_t mark = reader->arena->used;
        OrderForm form;
        bool is_given = order_read_logged(reader->draft->request.codec, json_array_get(orders, i),
                                          reader->arena, &form, reader->complaint) &&
                        (form.entry.tick >= end || give_order(reader, &form));
        buffer_free(&form.remarks.drawings);
        arena_rewind(reader->arena, mark);
        if (!is_given) {
            complaint_within_item(reader->complaint, i);
            return complaint_within(reader->complaint, "orders");
        }
        if (form.entry.tick > end) break;
        must_decide[form.entry.seat] |= form.entry.tick == end;
    }
    return true;
}

static bool check_digest(const Head *head, const GameState *state, Complaint *complaint) {
    char digest[DIGEST_DIGITS + 1];
    (void)snprintf(digest, sizeof digest, "%016" PRIx64, state->digest);
    if (head->digest && strcmp(head->digest, digest) == 0) return true;
    complain(complaint,
             "Playing the replay gives the digest %s, and it states %s. It has been changed or damaged.",
             digest, head->digest ? head->digest : "none");
    return complaint_within(complaint, "digest");
}

// Students' seats do not pass to a copy. A new agent takes over at once.
static bool seat_agents(const Head *head, Reader *reader, bool must_decide[GAME_MAX_SEATS]) {
    const Game *game = head->codec->game;
    Lineup *lineup = &reader->draft->request.lineup;
    if (!lineup_read(game, head->agents, lineup, reader->complaint)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS && (reader->retelling.is_fork || reader->retelling.is_foreign);
         seat++)
        lineup->seats[seat].student[0] = '\0';
    Lineup before = *lineup;
    if (!lineup_read(game, reader->retelling.fork_agents, lineup, reader->complaint)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        must_decide[seat] = lineup->seats[seat].agent != before.seats[seat].agent;
    return true;
}

static bool read_deciding(const Head *head, bool must_decide[GAME_MAX_SEATS], Complaint *complaint) {
    for (size_t i = 0; i < json_array_size(head->deciding); i++) {
        const json_t *name = json_array_get(head->deciding, i);
        int seat = json_is_string(name) ? seat_named(head->codec->game, json_string_value(name)) : NO_SEAT;
        if (seat == NO_SEAT) {
            complain_of_value(complaint, "deciding", "made of the names of this game's seats", name);
            return complaint_within(complaint, "deciding");
        }
        must_decide[seat] = true;
    }
    return true;
}

static bool retell(const json_t *document, Reader *reader) {
    Head head = {0};
    bool must_decide[GAME_MAX_SEATS] = {0};
    Draft *draft = reader->draft;
    if (!read_head(document, &head, reader->complaint)) return false;
    draft->request = (MatchRequest){head.codec,
                                    head.seed,
                                    {DEFAULT_SPEED, true},
                                    .variants = 1,
                                    .document = json_incref((json_t *)document)};
    if (!seat_agents(&head, reader, must_decide) ||
        !draft_make(draft, reader->arena, reader->stop, reader->complaint) ||
        !give_orders(reader, head.orders, must_decide))
        return false;
    if (!play_to(reader, reader->retelling.is_fork ? reader->retelling.fork_tick : head.tick))
        return complaint_within(reader->complaint, "tick");
    if (draft->match->state->tick == head.tick && !read_deciding(&head, must_decide, reader->complaint))
        return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        draft->match->state->must_decide[seat] |= must_decide[seat];
    return !reader->retelling.is_foreign || check_digest(&head, draft->match->state, reader->complaint);
}

bool replay_read(const json_t *document, Retelling retelling, Draft *draft, Arena *arena, Stop stop,
                 Complaint *complaint) {
    Reader reader = {retelling, draft, arena, stop, .complaint = complaint};
    bool is_read = retell(document, &reader);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) collision_map_destroy(reader.maps[seat]);
    match_request_release(&draft->request); // so that the document is freed here, and not on the loop
    return is_read;
}
