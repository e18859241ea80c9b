// Reads and writes orders.
#include "server/games/order_json.h"

#include "server/games/drawings.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"

enum { MAX_EXPANSIONS = 1000000000, MAX_CPU_MS = 86400000, MAX_EVENTS = 16 };

static const char *const IDLE_REASON_NAMES[] = {"no", "absent", "late", NULL};

// What the table of Fields fills. The lists are converted afterwards, by read_lists.
typedef struct OrderFields {
    ParsedOrder order;
    const json_t *segments, *steps, *action, *wake_on, *drawings;
} OrderFields;

#define AT(member) offsetof(OrderFields, member)
#define ORDER_FIELDS                                                                                         \
    {"segments", &field_array, AT(segments), .max = REFEREE_MAX_STEPS, .unit = "segments"},                  \
        {"steps", &field_array, AT(steps), .max = REFEREE_MAX_STEPS, .unit = "cells [column, row]"},         \
        {"action", &field_any, AT(action), .unit = "the name of an action"},                                 \
        {"target", &field_cell, .offset = AT(order.entry.order.target)},                                     \
        {"wake_tick", &field_int, AT(order.entry.order.wake_tick), .max = MATCH_END},                        \
        {"wake_on", &field_array, AT(wake_on), .max = MAX_EVENTS, .unit = "names of events"},                \
        {"expansions", &field_int, AT(order.entry.order.expansions), .max = MAX_EXPANSIONS},                 \
        {"cpu_ms", &field_number, AT(order.notes.cpu_ms), .max = MAX_CPU_MS}, {                              \
        "drawings", &field_array, AT(drawings), .max = DRAWINGS_MAX, .unit = "drawings"                      \
    }

static bool read_steps(const json_t *array, Arena *arena, Order *order, ValidationError *error) {
    order->steps = cell_list_read("steps", array, arena, error);
    order->step_count = order->steps ? (int)json_array_size(array) : 0;
    return order->steps != NULL;
}

static bool read_events(const GameCodec *codec, const json_t *array, unsigned *bits, ValidationError *error) {
    const Field event = {"wake_on", &field_choice, .choices = codec->events};
    for (size_t i = 0; i < json_array_size(array); i++) {
        int bit = 0;
        if (!codec->events[0])
            return error_set(error, "Nothing happens in this game to wake on. Use \"wake_tick\".");
        if (!field_choice.read(&event, json_array_get(array, i), &bit, error)) return error_in_item(error, i);
        *bits |= 1U << bit;
    }
    return true;
}

static bool read_action(const GameCodec *codec, const json_t *name, int *action, ValidationError *error) {
    if (!codec->actions) return error_set(error, "This game has no actions. Leave out \"action\".");
    const Field field = {"action", &field_choice, .choices = codec->actions};
    if (!field_choice.read(&field, name, action, error)) return false;
    ++*action;
    return true;
}

static bool read_lists(const GameCodec *codec, OrderFields *parsed, Arena *arena, ValidationError *error) {
    Order *order = &parsed->order.entry.order;
    if (parsed->segments && !segments_read(parsed->segments, arena, &order->path, error))
        return error_in_field(error, "segments");
    if (parsed->steps && !read_steps(parsed->steps, arena, order, error))
        return error_in_field(error, "steps");
    if (parsed->action && !read_action(codec, parsed->action, &order->action, error))
        return error_in_field(error, "action");
    if (!read_events(codec, parsed->wake_on, &order->wake_on, error)) return error_in_field(error, "wake_on");
    return json_array_size(parsed->drawings) == 0 ||
           drawings_copy(parsed->drawings, &parsed->order.notes.drawings, error) ||
           error_in_field(error, "drawings");
}

static bool read_order(const GameCodec *codec, const Field *fields, const json_t *object, Arena *arena,
                       ParsedOrder *order, ValidationError *error) {
    OrderFields parsed = {0};
    bool is_read = fields_read(fields, object, &parsed, error) && read_lists(codec, &parsed, arena, error);
    *order = parsed.order;
    order->entry.order.has_target = field_is_given(object, "target");
    return is_read;
}

const Field order_sent_fields[] = {
    {"turn", &field_int, AT(order.turn), .min = 1, .max = MATCH_END, .required = true},
    ORDER_FIELDS,
    {"path", &field_array, AT(order.poses), .max = REFEREE_MAX_STEPS, .unit = "poses"},
    {"frame", &field_json, .offset = AT(order.frame)},
    {0},
};

bool order_read_sent(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *parsed,
                     ValidationError *error) {
    if (!read_order(codec, order_sent_fields, object, arena, parsed, error)) return false;
    parsed->notes.self_reported = true;
    // A program may send the answer of /v1/plans, which has both segments and poses. The segments are exact,
    // so they win.
    if (field_is_given(object, "segments") || json_array_size(parsed->poses) == 0) parsed->poses = NULL;
    return true;
}

bool order_read_logged(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *parsed,
                       ValidationError *error) {
    const char *seats[GAME_MAX_SEATS + 1] = {0};
    for (int seat = 0; seat < codec->game->seat_count; seat++) seats[seat] = codec->game->seat_names[seat];
    const Field fields[] = {
        {"tick", &field_int, AT(order.entry.tick), .max = MATCH_END, .required = true},
        {"seat", &field_choice, AT(order.entry.seat), .choices = seats, .required = true},
        ORDER_FIELDS,
        {"self_reported", &field_flag, .offset = AT(order.notes.self_reported)},
        {"idle", &field_choice, AT(order.notes.idle_reason), .choices = IDLE_REASON_NAMES},
        {0},
    };
    return read_order(codec, fields, object, arena, parsed, error);
}

static void write_events(const GameCodec *codec, unsigned bits, Buffer *out) {
    json_begin_array("wake_on", out);
    for (int bit = 0; codec->events[bit]; bit++) {
        if (bits >> bit & 1) json_write_text(NULL, codec->events[bit], out);
    }
    json_end_array(out);
}

void order_write(const GameCodec *codec, const LogEntry *entry, const OrderNotes *notes, Buffer *out) {
    const Order *order = &entry->order;
    json_write_integer("tick", entry->tick, out);
    json_write_text("seat", codec->game->seat_names[entry->seat], out);
    if (order->path.count > 0) {
        json_write_key("segments", out);
        segments_write(order->path, out);
    }
    if (order->step_count > 0) cell_list_write("steps", order->steps, order->step_count, out);
    if (order->action) json_write_text("action", codec->actions[order->action - 1], out);
    if (order->has_target) cell_write("target", order->target, out);
    if (order->wake_tick) json_write_integer("wake_tick", order->wake_tick, out);
    if (order->wake_on) write_events(codec, order->wake_on, out);
    if (order->expansions) json_write_integer("expansions", order->expansions, out);
    // Round as the totals of the order history do, so that they are the same after a replay is read back.
    double cpu_ms = round(notes->cpu_ms * 1000) / 1000;
    if (cpu_ms > 0) json_write_decimal("cpu_ms", cpu_ms, 3, out);
    if (notes->self_reported) json_write_flag("self_reported", true, out);
}

void order_notes_write_shown(const OrderNotes *notes, Buffer *out) {
    if (notes->idle_reason) json_write_text("idle", IDLE_REASON_NAMES[notes->idle_reason], out);
    if (notes->drawings.length == 0) return;
    json_write_raw("drawings", notes->drawings.data, notes->drawings.length, out);
}
