// A match is its setup and a log of orders. Its state at any tick follows from those, with no planner.
#pragma once

#include "engine/game/game.h"

enum { MATCH_MAX_LOG_BYTES = 8 << 20 };

// An order given at tick T comes after the step to T and shapes the step to T + 1.
typedef struct LogEntry {
    int tick;
    int seat;
    Order order; // borrows from the log until that next grows
} LogEntry;

// Entries lie back to back in one block, so a position in the log is a count of bytes.
typedef struct Log {
    unsigned char *bytes;
    size_t size, capacity;
} Log;

// Belongs to one thread at a time; another thread gets a clone.
typedef struct Match {
    const MatchSetup *setup;
    GameState *state; // the latest
    Log log;
} Match;

// Each returns NULL when memory runs out. A match retains its setup.
Match *match_create(const MatchSetup *setup);
Match *match_clone(const Match *match);
void match_destroy(Match *match); // takes NULL too

// All that the match holds, with its setup and world.
size_t match_bytes(const Match *match);

// Logs a copy of the order and puts it in place of the seat's last, whether or not the seat was asked.
// `violation` explains PLAY_BAD_ORDER. On any failure the match is as it was.
PlayStatus match_give_order(Match *match, int seat, const Order *order, RuleViolation *violation);

// Moves on by one tick. False, with nothing changed, if the match is over or a seat must decide first.
bool match_step(Match *match);

// Reads the entry at `*position` (0 for the first) and moves past it. False at the end of the log.
bool match_read_log(const Match *match, size_t *position, LogEntry *entry);

// ---- Playing with built-in agents, on one thread ----

typedef struct Player {
    const Agent *agent; // NULL for a seat whose orders come from outside
    void *prepared;     // made at its first turn if still NULL; player_release frees it
    uint64_t cpu_ns;    // preparing and deciding, so far
    int queries;
} Player;

typedef struct PlayContext {
    Player players[GAME_MAX_SEATS];
    Arena *arena;
    Stop stop;
    uint64_t (*cpu_clock_ns)(void); // may be NULL
} PlayContext;

enum { MATCH_END = INT32_MAX };

// Plays until the match is over or its clock reads `until_tick`. After PLAY_STOPPED or PLAY_NEEDS_ORDER the
// match is whole, and playing on gives the same result as if nothing had happened.
PlayStatus match_play(Match *match, PlayContext *play, int until_tick);

void player_release(Player *player);

// ---- Going through a match again ----

// A place in a match's past. It holds no pointer to the match, so it also fits any clone, and a match that
// has since played on.
typedef struct Replay {
    GameState *state;
    size_t position; // of the next order in the log
} Replay;

typedef enum ReplayEvent { REPLAY_ORDER, REPLAY_TICK, REPLAY_CAUGHT_UP } ReplayEvent;

// Starts at tick 0, before any order. False when memory runs out.
bool replay_start(Replay *replay, const MatchSetup *setup);
void replay_release(Replay *replay);

// Does the next thing that the match did. After REPLAY_ORDER, `entry` is that order.
ReplayEvent replay_advance(Replay *replay, const Match *match, LogEntry *entry);

// Goes forward to `tick`, or as far as the match has come, and gives the orders logged at that tick too.
void replay_seek(Replay *replay, const Match *match, int tick);
