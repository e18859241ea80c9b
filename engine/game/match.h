// A match is its setup and a log of the orders given so far. Its state at any tick can be computed from those
// two, without running a planner. This is how matches are stored, replayed and forked.
#pragma once

#include "engine/game/game.h"

enum { MATCH_MAX_LOG_BYTES = 8 << 20 };

// An order given at tick T comes after the step to T, and controls the step to T + 1.
typedef struct LogEntry {
    int tick;
    int seat;
    Order order; // points into the log, so it is valid only until the next order is added
} LogEntry;

// The entries are packed one after another, so a position in the log is an offset in bytes.
typedef struct OrderLog {
    unsigned char *bytes;
    size_t size, capacity;
} OrderLog;

// Only one thread may use a match at a time. Give another thread a clone.
typedef struct Match {
    const MatchSetup *setup;
    GameState *state; // at the latest tick
    OrderLog log;
} Match;

// Each returns NULL when memory runs out. A match retains its setup.
Match *match_create(const MatchSetup *setup);
Match *match_clone(const Match *match);
void match_destroy(Match *match); // accepts NULL

// The memory that the match uses, including its setup and world.
size_t match_bytes(const Match *match);

// Replaces the seat's order and adds a copy to the log. A seat may give an order even if it was not asked for
// one. After PLAY_BAD_ORDER, `violation` says why. On any failure the match is unchanged.
PlayStatus match_give_order(Match *match, int seat, const Order *order, RuleViolation *violation);

// Advances by one tick. Returns false, and changes nothing, if the match is over or a seat must decide first.
bool match_step(Match *match);

// Reads the entry at `*position` (0 for the first) and moves past it. False at the end of the log.
bool match_read_log(const Match *match, size_t *position, LogEntry *entry);

// ---- Playing with built-in agents, on one thread ----

typedef struct Player {
    const Agent *agent; // NULL for a seat whose orders come from outside
    void *prepared;     // if NULL, it is made before the first order; player_release frees it
    uint64_t cpu_ns;    // spent on preparing and deciding so far
    int queries;        // how many orders the agent has given
} Player;

typedef struct PlayContext {
    Player players[GAME_MAX_SEATS];
    Arena *arena;
    Stop stop;
    uint64_t (*cpu_clock_ns)(void); // may be NULL
} PlayContext;

// A tick that is later than the end of any match.
enum { MATCH_END = INT32_MAX };

// Plays until the match is over or reaches `until_tick`. After PLAY_STOPPED or PLAY_NEEDS_ORDER the match is
// still valid, and continuing gives the same result as playing without the interruption.
PlayStatus match_play(Match *match, PlayContext *play, int until_tick);

void player_release(Player *player);

// ---- Replaying from the log ----

// A point in a match's history. It has no pointer to the match, so it also works with a clone of the match,
// and after the match has played further.
typedef struct Replay {
    GameState *state;
    size_t position; // of the next order in the log
} Replay;

typedef enum ReplayEvent { REPLAY_ORDER, REPLAY_TICK, REPLAY_CAUGHT_UP } ReplayEvent;

// Starts at tick 0, before any order. False when memory runs out.
bool replay_start(Replay *replay, const MatchSetup *setup);
void replay_release(Replay *replay);

// Repeats the match's next order or tick. After REPLAY_ORDER, `entry` is that order. REPLAY_CAUGHT_UP means
// that the replay has reached the match's latest state.
ReplayEvent replay_advance(Replay *replay, const Match *match, LogEntry *entry);

// Advances to `tick`, or to the match's latest tick if that is earlier. Also gives the orders of that tick.
void replay_seek(Replay *replay, const Match *match, int tick);
