// Plays a tournament's match in the grader's process. Each program has a sandbox of its own.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/matches/replay_file.h"
#include "server/programs/grader.h"
#include "server/programs/job_parts.h"
#include "server/programs/run_match.h"
#include "server/tournaments/match_job.h"

typedef struct Entry {
    SourceFiles sources;
    BuiltProgram built;
    ProblemResult run;
} Entry;

// A build that cannot be read is only made again.
static void keep_build(int archive, Buffer *out) {
    struct stat file;
    if (fstat(archive, &file) != 0 || file.st_size > MATCH_MAX_BUILD_BYTES) return;
    char chunk[1 << 16];
    for (ssize_t length;
         !out->failed && (length = pread(archive, chunk, sizeof chunk, (off_t)out->length)) > 0;)
        buffer_append(out, chunk, (size_t)length);
    if (out->length != (size_t)file.st_size) buffer_free(out);
}

static bool use_build(Slice build, Recipe recipe, const Sandbox *sandbox, Stop stop, Entry *entry) {
    recipe.build = NULL;
    if (!program_build(&entry->sources, &recipe, sandbox, stop, &entry->built)) return false;
    close(entry->built.program.archive);
    entry->built.program.archive = file_in_memory(build);
    return entry->built.program.archive >= 0;
}

// An upload that can no longer be built gets no program, and forfeits.
static bool prepare_seat(const JobSeat *seat, const Sandbox *sandbox, Stop stop, Entry *entry, SeatRun *run,
                         Buffer *new_build, ValidationError *error) {
    Recipe recipe;
    *run = (SeatRun){&entry->built.program, limits_for(seat->cpu_seconds, seat->memory_mb), &entry->run,
                     .drops_drawings = true};
    if (!source_files_add_archive(&entry->sources, seat->archive, error) ||
        !recipe_choose(&entry->sources, &recipe, error))
        return false;
    if (slice_length(seat->build) > 0) return use_build(seat->build, recipe, sandbox, stop, entry);

    BuildResult build = {0};
    bool is_done = grader_build(&entry->sources, sandbox, stop, &entry->built, &build);
    if (build.is_built) {
        if (recipe.build) keep_build(entry->built.program.archive, new_build);
        buffer_free(&build.log);
    } else {
        run->program = NULL;
        entry->run = (ProblemResult){.status = RUN_CRASHED, .log = build.log};
        memcpy(entry->run.detail, build.detail, sizeof build.detail);
    }
    return is_done;
}

static bool read_request(const MatchJob *job, MatchRequest *request, ValidationError *error) {
    json_t *problem = fields_parse_own(job->problem.begin, slice_length(job->problem), error);
    const GameCodec *codec = NULL;
    bool is_read = problem && field_read(&(Field){"game", &field_game, .required = true}, problem,
                                         (void *)&codec, error);
    for (int i = 0; is_read && i < codec->game->seat_count; i++) {
        Slice agent = slice_length(job->seats[i].agent) > 0 ? job->seats[i].agent : slice_of("remote");
        is_read = json_object_set_new(json_object_get(problem, "agents"), codec->game->seat_names[i],
                                      json_pack("{s:s%}", "agent", agent.begin, slice_length(agent))) == 0;
    }
    is_read = is_read && match_request_read(problem, NULL, request, error);
    json_decref(problem);
    return is_read;
}

// The cause of a failure is usually at the end.
static void keep_end_of_log(const Buffer *log, Buffer *out) {
    size_t start = log->length > MATCH_MAX_PROGRAM_LOG_BYTES ? log->length - MATCH_MAX_PROGRAM_LOG_BYTES : 0;
    while (start < log->length && (log->data[start] & 0xc0) == 0x80) start++; // do not cut a character
    if (start < log->length) buffer_append(out, log->data + start, log->length - start);
}

static bool zip_replay(const Draft *draft, Buffer *out, ValidationError *error) {
    Buffer text = {0};
    SourceFiles files = {0};
    replay_write_draft(draft, &text);
    bool is_added =
        !text.failed && source_files_add(&files, MATCH_REPLAY_NAME, slice_of_buffer(&text), error);
    if (is_added) source_files_write(&files, FORMAT_ZIP, out);
    source_files_free(&files);
    buffer_free(&text);
    return is_added;
}

bool match_job_play(const MatchJob *job, const Sandbox *sandbox, Arena *arena, Stop stop, MatchResult *result,
                    ValidationError *error) {
    Draft draft = {0};
    Entry entries[GAME_MAX_SEATS];
    SeatRun runs[GAME_MAX_SEATS] = {0};
    bool is_done = read_request(job, &draft.request, error) && draft_make(&draft, arena, stop, error);
    for (int i = 0; i < GAME_MAX_SEATS; i++) {
        entries[i] = (Entry){.built.program.archive = -1};
        if (is_done && slice_length(job->seats[i].archive) > 0)
            is_done = prepare_seat(&job->seats[i], sandbox, stop, &entries[i], &runs[i],
                                   &result->seats[i].build, error);
    }
    is_done = is_done && run_match(&draft, runs, arena, stop) && zip_replay(&draft, &result->replay, error);
    for (int i = 0; i < GAME_MAX_SEATS; i++) {
        SeatResult *seat = &result->seats[i];
        seat->status = entries[i].run.status;
        seat->points = is_done ? draft.match->state->scores[i] : 0;
        memcpy(seat->detail, entries[i].run.detail, sizeof seat->detail);
        keep_end_of_log(&entries[i].run.log, &seat->log);
        problem_result_free(&entries[i].run);
        built_program_free(&entries[i].built);
        source_files_free(&entries[i].sources);
    }
    draft_clear(&draft);
    return is_done;
}
