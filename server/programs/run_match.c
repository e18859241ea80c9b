#include "server/programs/run_match.h"

#include "server/jobs/pool.h"
#include "server/json/writer.h"
#include "server/matches/order_check.h"
#include "server/matches/play_job.h"
#include "server/matches/seat.h"
#include "server/matches/seat_json.h"
#include "server/programs/run_output.h"

enum { CACHE_BYTES = 512 << 20 };

typedef struct ProgramSeat {
    SeatRun *run;
    int number;
    Draft *draft;
    Arena *arena;
    Stop stop;

    RunOutput output;          // it has no process once the program has ended
    Cache cache;               // for the collision map, which all its orders share
    double cpu_ms, judging_ms; // the program's up to its last order, and ours
    int missed;                // turns in a row
    int refused;               // orders in all
    size_t log_bytes;          // of its orders in the match's log
    ValidationError first_refusal;
    bool is_asked; // it is its turn
    bool is_our_failure;
} ProgramSeat;

// ---- What the program is told ----

// The seeds are left out, because the moves of a built-in agent follow from them.
static void send_briefing(ProgramSeat *seat) {
    const Draft *draft = seat->draft;
    const Game *game = draft->request.codec->game;
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_members(description_echo(&draft->description, true), &out);
    json_end_object(&out);
    json_t *echo = out.failed ? NULL : json_loadb(out.data, out.length, 0, NULL);
    buffer_clear(&out);

    json_begin_object(NULL, &out);
    json_write_text("seat", game->seat_names[seat->number], &out);
    json_write_text("game", game->name, &out);
    json_write_tree("rules", json_object_get(echo, "rules"), &out);
    json_write_tree("agents", json_object_get(echo, "agents"), &out);
    json_write_members(description_world(&draft->description, true), &out);
    seat_write_vehicle(draft->match, seat->number, &out);
    json_end_object(&out);
    seat->is_our_failure |= !run_output_send(&seat->output, &out) || !echo;
    json_decref(echo);
}

static const PlanningTotal *totals_of(const ProgramSeat *seat) {
    return &seat->draft->history.totals.seats[seat->number];
}

static int open_turn(const ProgramSeat *seat) {
    return totals_of(seat)->queries + 1;
}

// `refusal` is the judging of the last order for this same turn, or NULL.
static void send_turn(ProgramSeat *seat, const QueryContext *refusal) {
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("status", "your_turn", &out);
    json_write_integer("turn", open_turn(seat), &out);
    if (refusal) {
        json_begin_object("refused", &out);
        json_write_text("detail", refusal->error.detail, &out);
        json_write_text("pointer", refusal->error.pointer, &out);
        json_write_members(&refusal->answer, &out);
        json_end_object(&out);
    }
    seat_write_time(1000 * seat->run->limits.cpu_seconds - seat->cpu_ms, 0, totals_of(seat)->idle_turns,
                    &out);
    seat_write_observation(seat->draft->request.codec, seat->draft->match, seat->number, &out);
    json_end_object(&out);
    seat->is_our_failure |= !run_output_send(&seat->output, &out);
}

// ---- Its orders ----

// An object with a member that no order has is a line of the log, unless it holds a motion.
static bool is_order(RunOutput *output, const json_t *object) {
    size_t known = 0;
    for (const Field *field = order_sent_fields; field->name; field++)
        known += json_object_get(object, field->name) != NULL;
    if (known == json_object_size(object) || object_find_list(object, CHOICES("segments", "path", "steps")))
        return true;
    if (known > 0)
        error_set(&output->near_miss, "An object with a member that no order has was taken for the log.");
    return false;
}

// NULL if the program has ended or passed a limit.
static json_t *await_order(ProgramSeat *seat) {
    RunOutput *output = &seat->output;
    for (Slice text; run_output_next(output, &text);) {
        json_t *object = *text.begin == '{' ? run_output_parse(output, text) : NULL;
        if (object && is_order(output, object)) {
            output->near_miss = (ValidationError){0};
            return object;
        }
        json_decref(object);
        process_log_line(output->process, text);
    }
    return NULL;
}

static PlayStatus give_order(ProgramSeat *seat, QueryContext *query, json_t *object, double cpu_ms) {
    Draft *draft = seat->draft;
    if (!field_is_given(object, "turn") &&
        json_object_set_new(object, "turn", json_real(open_turn(seat))) != 0)
        return PLAY_OUT_OF_MEMORY;
    ParsedOrder parsed = {0};
    bool is_good = order_read_sent(draft->request.codec, object, seat->arena, &parsed, &query->error);
    if (is_good && parsed.turn != open_turn(seat))
        is_good = error_set(&query->error,
                            "This is turn %d, not turn %d. Print one order for each line that you read.",
                            open_turn(seat), parsed.turn);
    is_good = is_good && order_judge(query, draft->match->setup, draft->match->state, seat->number, &parsed);
    error_name_non_finite(object, &query->error);
    PlayStatus status = error_is_set(&query->error) ? PLAY_BAD_ORDER : PLAY_OUT_OF_MEMORY;
    if (is_good) {
        parsed.notes.cpu_ms = cpu_ms - seat->cpu_ms;
        parsed.notes.self_reported = false;
        if (seat->run->drops_drawings || !history_has_room_to_draw(&draft->history, &parsed.notes))
            buffer_free(&parsed.notes.drawings);
        RuleViolation violation;
        size_t log_bytes = draft->match->log.size;
        status = history_give_order(&draft->history, draft->request.codec, draft->match, seat->number,
                                    &parsed.entry.order, &parsed.notes, &violation);
        seat->log_bytes += draft->match->log.size - log_bytes;
        if (status == PLAY_BAD_ORDER) error_from_violation(&violation, &query->error);
    }
    buffer_free(&parsed.notes.drawings);
    return status;
}

static void note_refusal(ProgramSeat *seat, const ValidationError *error) {
    if (seat->refused++ == 0) seat->first_refusal = *error;
    Buffer line = {0};
    buffer_format(&line, "[The order for turn %d was refused: %s]", open_turn(seat), error->detail);
    if (!line.failed) process_log_line(seat->output.process, slice_of_buffer(&line));
    buffer_free(&line);
}

// ---- Its end ----

static void end_program(ProgramSeat *seat, bool succeeded) {
    ProcessEnd end;
    seat->is_our_failure |= !run_output_finish(&seat->output, succeeded, seat->run->result, &end);
}

static void dismiss(ProgramSeat *seat, const ValidationError *cause) {
    end_program(seat, true);
    seat->run->result->status = RUN_BAD_ANSWER;
    detail_from_error(cause, seat->run->result->detail);
}

// Without these limits, a program could make us work or hold memory without end.
static bool is_a_burden(const ProgramSeat *seat, ValidationError *cause) {
    if (process_unsent_bytes(seat->output.process) > RUN_MAX_UNREAD_BYTES)
        error_set(cause, "It prints orders without reading its turns.");
    else if (seat->judging_ms > 1000 * RUN_MAX_JUDGING_SECONDS)
        error_set(cause, "Judging its orders took more than %d s. Send shorter paths.",
                  RUN_MAX_JUDGING_SECONDS);
    return error_is_set(cause);
}

static void finish_seat(ProgramSeat *seat) {
    if (seat->output.process) end_program(seat, true);
    cache_clear(&seat->cache);
    ProblemResult *result = seat->run->result;
    if (result->status != RUN_ANSWERED || seat->refused == 0) return;
    ValidationError cause = {0};
    error_set(&cause, "%d of its orders %s refused. The first: %s", seat->refused,
              seat->refused == 1 ? "was" : "were", seat->first_refusal.detail);
    detail_from_error(&cause, result->detail);
    if (seat->run->orders_taken == 0) result->status = RUN_BAD_ANSWER;
}

// ---- A turn ----

// Returns PLAY_BAD_ORDER if the order was refused, and PLAY_NEEDS_ORDER if the program has failed.
static PlayStatus ask_once(ProgramSeat *seat, QueryContext *query) {
    ValidationError cause = {0};
    if (is_a_burden(seat, &cause)) {
        dismiss(seat, &cause);
        return PLAY_NEEDS_ORDER;
    }
    send_turn(seat, error_is_set(&query->error) ? query : NULL);
    json_t *object = await_order(seat);
    double cpu_ms = process_cpu_ms(seat->output.process);
    if (!object || process_was_ended(seat->output.process)) {
        json_decref(object);
        error_append(&seat->output.near_miss, "%sThe match was waiting for its order for turn %d.",
                     error_is_set(&seat->output.near_miss) ? " " : "", open_turn(seat));
        end_program(seat, false);
        return PLAY_NEEDS_ORDER;
    }
    query->error = (ValidationError){0};
    buffer_clear(&query->answer);
    size_t mark = seat->arena->used;
    double began_ms = pool_thread_cpu_ms();
    cache_lease_open(query->lease, &seat->cache, 1);
    PlayStatus status = give_order(seat, query, object, cpu_ms);
    cache_lease_close(query->lease, &seat->cache);
    seat->judging_ms += pool_thread_cpu_ms() - began_ms;
    arena_rewind(seat->arena, mark);
    json_decref(object);
    if (status == PLAY_OK) seat->cpu_ms = cpu_ms;
    if (status == PLAY_BAD_ORDER) note_refusal(seat, &query->error);
    return status;
}

// A failed program's seat stands still for ever. After refusals it stands still as after a late order.
static PlayStatus idle(ProgramSeat *seat) {
    Draft *draft = seat->draft;
    Order order = seat->output.process ? seat_idle_order(draft->match, ++seat->missed) : (Order){0};
    OrderNotes notes = {.idle_reason = seat->output.process ? IDLE_LATE : IDLE_ABSENT};
    return history_give_order(&draft->history, draft->request.codec, draft->match, seat->number, &order,
                              &notes, &(RuleViolation){0});
}

static PlayStatus take_turn(ProgramSeat *seat) {
    QueryContext query = {.lease = &(CacheLease){0}, .arena = seat->arena, .stop = seat->stop};
    PlayStatus status = PLAY_BAD_ORDER;
    seat->is_asked = true;
    for (int i = 0; seat->output.process && status == PLAY_BAD_ORDER && i < RUN_MAX_REFUSALS; i++)
        status = ask_once(seat, &query);
    seat->is_asked = false;
    buffer_free(&query.answer);
    if (seat->is_our_failure) return PLAY_STOPPED;
    if (status == PLAY_BAD_ORDER || status == PLAY_NEEDS_ORDER) return idle(seat);
    seat->run->orders_taken += status == PLAY_OK;
    seat->missed = 0;
    return status;
}

static PlayStatus play(Draft *draft, ProgramSeat *seats, Arena *arena, Stop stop) {
    PlayContext context = {.arena = arena, .stop = stop};
    for (int i = 0; i < GAME_MAX_SEATS; i++)
        context.players[i].agent = draft->request.agent_choices.seats[i].agent;
    PlayStatus status = PLAY_OK;
    while (status == PLAY_OK && !draft->match->state->finished) {
        status = play_one_tick(draft->request.codec, draft->match, &context, &draft->history);
        if (status == PLAY_NEEDS_ORDER) status = take_turn(&seats[state_seat_to_decide(draft->match->state)]);
    }
    for (int i = 0; i < GAME_MAX_SEATS; i++) player_release(&context.players[i]);
    return status;
}

// ---- The match ----

typedef struct Watch {
    ProgramSeat *seats;
    Stop outer;
    uint64_t next_ns;
    bool is_looking;
} Watch;

// A process is measured only while we wait for it, but it may go on working in the other seat's turn. So this
// Stop also measures every program, which ends one that has passed a limit.
static bool watch_programs(void *context) {
    enum { NS_BETWEEN_LOOKS = 10000000 };
    Watch *watch = context;
    if (!watch->is_looking && uv_hrtime() >= watch->next_ns) {
        watch->is_looking = true; // measuring asks this Stop too
        for (ProgramSeat *seat = watch->seats; seat < watch->seats + GAME_MAX_SEATS; seat++)
            if (seat->output.process && !seat->is_asked) process_cpu_ms(seat->output.process);
        watch->is_looking = false;
        watch->next_ns = uv_hrtime() + NS_BETWEEN_LOOKS;
    }
    return stop_requested(watch->outer);
}

// Only the program that has filled most of the log is at fault.
static void blame_for_full_log(ProgramSeat *seats) {
    ProgramSeat *most = NULL;
    for (ProgramSeat *seat = seats; seat < seats + GAME_MAX_SEATS; seat++)
        if (seat->run->program && (!most || seat->log_bytes > most->log_bytes)) most = seat;
    ValidationError full = {0};
    error_set(&full, "The orders passed the limit of %d MB. Send fewer or shorter ones.",
              MATCH_MAX_LOG_BYTES >> 20);
    if (most && most->output.process) dismiss(most, &full);
}

bool run_match(Draft *draft, SeatRun runs[GAME_MAX_SEATS], Arena *arena, Stop stop) {
    ProgramSeat seats[GAME_MAX_SEATS];
    Watch watch = {seats, .outer = stop};
    for (int i = 0; i < GAME_MAX_SEATS; i++) {
        seats[i] = (ProgramSeat){&runs[i], i, draft, arena, .stop = stop};
        cache_init(&seats[i].cache, CACHE_BYTES);
    }
    bool is_started = true;
    for (int i = 0; is_started && i < GAME_MAX_SEATS; i++) {
        if (!runs[i].program) continue;
        is_started = run_output_start(&seats[i].output, runs[i].program, runs[i].limits,
                                      (Stop){watch_programs, &watch});
        if (is_started) send_briefing(&seats[i]);
    }
    PlayStatus status = is_started ? play(draft, seats, arena, stop) : PLAY_STOPPED;
    watch.next_ns = UINT64_MAX;
    if (status == PLAY_LOG_FULL) blame_for_full_log(seats);
    bool is_done = status == PLAY_OK || status == PLAY_LOG_FULL;
    for (ProgramSeat *seat = seats; seat < seats + GAME_MAX_SEATS; seat++) {
        if (seat->run->program) finish_seat(seat);
        is_done &= !seat->is_our_failure;
    }
    return is_done;
}
