// One match of a tournament as a job for `paddock grade --job`, and its result. Both are made of parts, as
// the job of an upload is.
#pragma once

#include "engine/game/game.h"
#include "server/programs/job.h"
#include "server/sandbox/sandbox.h"

enum {
    MATCH_MAX_BUILD_BYTES = 8 << 20, // a larger build is not kept, so it is made again for each match
    MATCH_MAX_PROGRAM_LOG_BYTES = 4 << 10,
};

// The one file in a result's zip.
#define MATCH_REPLAY_NAME "replay.json"

// A seat has either a built-in agent's name, or an upload.
typedef struct JobSeat {
    Slice agent;
    Slice archive; // as source_files_write wrote it
    Slice build;   // what an earlier job has built from it; may be empty
    double cpu_seconds;
    int memory_mb;
} JobSeat;

// It owns none of its texts.
typedef struct MatchJob {
    Slice shown, hidden; // as in SandboxOptions
    Slice problem;       // a request for a match, with its world inside; its "agents" are replaced
    JobSeat seats[GAME_MAX_SEATS];
} MatchJob;

void match_job_write(const MatchJob *job, Buffer *out);
bool text_is_match_job(Slice text);
bool match_job_read(Slice text, MatchJob *job, ValidationError *error);

typedef struct SeatResult {
    RunStatus status; // all but RUN_ANSWERED are forfeits
    int points;
    char detail[ERROR_DETAIL_BYTES];
    Buffer log;   // its end
    Buffer build; // if this job has built the upload
} SeatResult;

// It owns its buffers. A zeroed struct is empty.
typedef struct MatchResult {
    SeatResult seats[GAME_MAX_SEATS];
    Buffer replay; // as a zip
} MatchResult;

void match_result_write(const MatchResult *result, Buffer *out);
// Skips what a launcher has printed. Free the result even after a failure.
bool match_result_read(Slice text, MatchResult *result, ValidationError *error);
void match_result_free(MatchResult *result);

// match_play.c: builds the uploads and plays the match. It blocks, and runs students' code, so it is only for
// the grader's process. Returns false after a failure that is no program's.
bool match_job_play(const MatchJob *job, const Sandbox *sandbox, Arena *arena, Stop stop, MatchResult *result,
                    ValidationError *error);
