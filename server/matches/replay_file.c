#include "server/matches/replay_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "server/json/writer.h"
#include "server/motion/verdict_json.h"

#define FORMAT_NAME "paddock-replay"

enum { DIGEST_DIGITS = 16, TICKS_PER_STOP_CHECK = 256 };

static void write_head(const MatchSetup *setup, const MatchDescription *description, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("format", FORMAT_NAME, out);
    json_write_integer("version", REPLAY_VERSION, out);
    json_write_text("game", setup->game->name, out);
    json_write_integer("seed", (int64_t)setup->seed, out);
    if (setup->secret_seed) json_write_integer("secret_seed", (int64_t)setup->secret_seed, out);
    json_write_members(&description->echo, out);
    json_write_members(&description->world, out);
}

void replay_write_head(const HostedMatch *hosted, Buffer *out) {
    write_head(hosted->match->setup, &hosted->description, out);
}

void replay_write_rest(int tick, const Buffer *orders, Buffer *out) {
    json_write_integer("tick", tick, out);
    json_begin_array("orders", out);
    if (orders->length > 0) buffer_append(out, orders->data + 1, orders->length - 1);
    buffer_char(out, '\n');
    json_end_array(out);
    json_end_object(out);
    out->failed |= orders->failed;
}

// In a fork, a seat with a new agent must decide at once. The orders do not show this, so it is written out.
static void write_deciding(const Match *match, Buffer *out) {
    if (state_seat_to_decide(match->state) == NO_SEAT) return;
    json_begin_array("deciding", out);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (!match->state->must_decide[seat]) continue;
        json_write_text(NULL, match->setup->game->seat_names[seat], out);
    }
    json_end_array(out);
}

static void write_whole(const Match *match, const MatchDescription *description, const OrderHistory *history,
                        Buffer *out) {
    write_head(match->setup, description, out);
    json_write_format("digest", out, "%016" PRIx64, match->state->digest);
    write_deciding(match, out);
    replay_write_rest(match->state->tick, &history->orders, out);
}

void replay_write(const HostedMatch *hosted, Buffer *out) {
    write_whole(hosted->match, &hosted->description, &hosted->history, out);
}

void replay_write_draft(const Draft *draft, Buffer *out) {
    write_whole(draft->match, &draft->description, &draft->history, out);
}

typedef struct ReplayHead {
    const GameCodec *codec;
    int version, tick;
    int64_t seed, secret_seed, world_seed;
    const json_t *rules, *agents, *world, *deciding, *orders;
    const char *digest;
} ReplayHead;

typedef struct ReplayReader {
    ReplayOptions options;
    Draft *draft;
    Arena *arena;
    Stop stop;
    ValidationError *error;
    CollisionMap *maps[GAME_MAX_SEATS];
} ReplayReader;

#define HEAD_FIELD(name, type, ...)                                                                          \
    { #name, type, offsetof(ReplayHead, name), __VA_ARGS__ }

static const Field head_fields[] = {
    HEAD_FIELD(version, &field_int, .min = 1, .max = MATCH_END, .required = true),
    {"format", &field_ignored, .offset = 0},
    {"game", &field_game, offsetof(ReplayHead, codec), .required = true},
    HEAD_FIELD(seed, &field_int64, .max = FIELD_MAX_WHOLE, .required = true),
    HEAD_FIELD(secret_seed, &field_int64, .min = 1, .max = FIELD_MAX_WHOLE),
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

static bool read_head(const json_t *document, ReplayHead *head, ValidationError *error) {
    const char *format = json_string_value(json_object_get(document, "format"));
    if (!format || strcmp(format, FORMAT_NAME) != 0) {
        error_set(error, "This is not a replay: its \"format\" is not \"" FORMAT_NAME
                         "\". GET /v1/matches/ID/replay gives one.");
        return error_in_field(error, "format");
    }
    if (!field_read(&head_fields[0], document, head, error)) return false;
    if (head->version <= REPLAY_VERSION) return fields_read(head_fields, document, head, error);
    error_set(error, "A newer Paddock wrote this replay. It has version %d, and this one reads up to %d.",
              head->version, REPLAY_VERSION);
    return error_in_field(error, "version");
}

static bool play_to(ReplayReader *reader, int tick) {
    Match *match = reader->draft->match;
    const GameState *state = match->state;
    if (tick < state->tick)
        return error_set(reader->error, "Tick %d comes after tick %d.", tick, state->tick);
    while (state->tick < tick && match_step(match))
        if (state->tick % TICKS_PER_STOP_CHECK == 0 && stop_requested(reader->stop)) return false;
    if (state->tick == tick) return true;
    if (state->finished)
        return error_set(reader->error, "The match ends at tick %d, before tick %d.", state->tick, tick);
    return error_set(reader->error, "An order is missing: the %s must decide at tick %d.",
                     match->setup->game->seat_names[state_seat_to_decide(state)], state->tick);
}

static bool passes_referee(ReplayReader *reader, const LogEntry *entry) {
    const Match *match = reader->draft->match;
    SeatRobot robot = match->setup->game->robot(match->setup, match->state, entry->seat);
    if (!robot.vehicle.kind || entry->order.path.count == 0) return true;
    const World *world = match->setup->world;
    CollisionMap **map = &reader->maps[entry->seat];
    if (!*map)
        collision_map_create(world, collision_map_spacing(world, vehicle_body(&robot.vehicle)), reader->arena,
                             reader->stop, map);
    if (!*map) return false;
    PathRequirements requirements =
        requirements_without_goal(&robot.vehicle, *map, robot.state, reader->stop);
    Verdict verdict = referee_judge_briefly(&requirements, entry->order.path);
    if (verdict.stopped || verdict.fault.kind == FAULT_NONE) return !verdict.stopped;
    fault_describe(&verdict, false, reader->error->detail);
    return error_in_field(reader->error, "segments");
}

static bool give_order(ReplayReader *reader, const ParsedOrder *form) {
    Draft *draft = reader->draft;
    if (!play_to(reader, form->entry.tick)) return false;
    if (reader->options.is_import && !passes_referee(reader, &form->entry)) return false;
    if (!history_has_room_to_draw(&draft->history, &form->notes))
        return error_set(reader->error, "A match holds up to %d MB of drawings.",
                         HISTORY_MAX_DRAWN_BYTES >> 20);
    RuleViolation refusal;
    PlayStatus status = history_give_order(&draft->history, draft->request.codec, draft->match,
                                           form->entry.seat, &form->entry.order, &form->notes, &refusal);
    if (status == PLAY_BAD_ORDER) return error_from_violation(&refusal, reader->error);
    if (status == PLAY_LOG_FULL)
        return error_set(reader->error, "A match holds up to %d MB of orders.", MATCH_MAX_LOG_BYTES >> 20);
    return status == PLAY_OK && !stop_requested(reader->stop);
}

// A seat whose order at the fork's tick is left out must decide again.
static bool give_orders(ReplayReader *reader, const json_t *orders, bool must_decide[GAME_MAX_SEATS]) {
    int end = reader->options.is_fork ? reader->options.fork_tick : MATCH_END;
    for (size_t i = 0; i < json_array_size(orders); i++) {
        size_t mark = reader->arena->used;
        ParsedOrder form;
        bool is_given = order_read_logged(reader->draft->request.codec, json_array_get(orders, i),
                                          reader->arena, &form, reader->error) &&
                        (form.entry.tick >= end || give_order(reader, &form));
        buffer_free(&form.notes.drawings);
        arena_rewind(reader->arena, mark);
        if (!is_given) {
            error_in_item(reader->error, i);
            return error_in_field(reader->error, "orders");
        }
        if (form.entry.tick > end) break;
        must_decide[form.entry.seat] |= form.entry.tick == end;
    }
    return true;
}

static bool check_digest(const ReplayHead *head, const GameState *state, ValidationError *error) {
    char digest[DIGEST_DIGITS + 1];
    (void)snprintf(digest, sizeof digest, "%016" PRIx64, state->digest);
    if (head->digest && strcmp(head->digest, digest) == 0) return true;
    error_set(error,
              "Playing the replay gives the digest %s, and it states %s. It has been changed or damaged.",
              digest, head->digest ? head->digest : "none");
    return error_in_field(error, "digest");
}

// A fork or an import does not keep the students in their seats. A new agent decides at once.
static bool choose_agents(const ReplayHead *head, ReplayReader *reader, bool must_decide[GAME_MAX_SEATS]) {
    const Game *game = head->codec->game;
    AgentChoices *agent_choices = &reader->draft->request.agent_choices;
    if (!agent_choices_read(game, head->agents, agent_choices, reader->error)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS && (reader->options.is_fork || reader->options.is_import);
         seat++)
        agent_choices->seats[seat].student[0] = '\0';
    AgentChoices before = *agent_choices;
    if (!agent_choices_read(game, reader->options.fork_agents, agent_choices, reader->error)) return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        must_decide[seat] = agent_choices->seats[seat].agent != before.seats[seat].agent;
    return true;
}

static bool read_deciding(const ReplayHead *head, bool must_decide[GAME_MAX_SEATS], ValidationError *error) {
    for (size_t i = 0; i < json_array_size(head->deciding); i++) {
        const json_t *name = json_array_get(head->deciding, i);
        int seat = json_is_string(name) ? seat_named(head->codec->game, json_string_value(name)) : NO_SEAT;
        if (seat == NO_SEAT) {
            error_set_wrong_value(error, "deciding", "made of the names of this game's seats", name);
            return error_in_field(error, "deciding");
        }
        must_decide[seat] = true;
    }
    return true;
}

static bool read_and_play(const json_t *document, ReplayReader *reader) {
    ReplayHead head = {0};
    bool must_decide[GAME_MAX_SEATS] = {0};
    Draft *draft = reader->draft;
    if (!read_head(document, &head, reader->error)) return false;
    draft->request = (MatchRequest){head.codec,
                                    head.seed,
                                    {DEFAULT_SPEED, true},
                                    .variants = 1,
                                    .document = json_incref((json_t *)document),
                                    .secret_seed = head.secret_seed};
    if (!choose_agents(&head, reader, must_decide) ||
        !draft_make(draft, reader->arena, reader->stop, reader->error) ||
        !give_orders(reader, head.orders, must_decide))
        return false;
    if (!play_to(reader, reader->options.is_fork ? reader->options.fork_tick : head.tick))
        return error_in_field(reader->error, "tick");
    if (draft->match->state->tick == head.tick && !read_deciding(&head, must_decide, reader->error))
        return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        draft->match->state->must_decide[seat] |= must_decide[seat];
    return !reader->options.is_import || check_digest(&head, draft->match->state, reader->error);
}

bool replay_read(const json_t *document, ReplayOptions options, Draft *draft, Arena *arena, Stop stop,
                 ValidationError *error) {
    ReplayReader reader = {options, draft, arena, stop, .error = error};
    bool is_read = read_and_play(document, &reader);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) collision_map_destroy(reader.maps[seat]);
    match_request_release(&draft->request); // so that the document is freed here, and not on the loop
    return is_read;
}
