// The first object that has a path, and no member that we do not know, is the answer. An object with more
// members, or a bare list, may be the answer or only a line of the log. So the last of these is kept, and it
// counts if no sure answer follows.
#include "server/programs/run_problem.h"

#include <ctype.h>
#include <stdio.h>

#include "server/paths/path_file.h"
#include "server/programs/run_output.h"

#define PATH_MEMBERS "segments", "cells", "path"

typedef struct Found {
    json_t *object; // without its unknown members
    bool is_sure;
    Buffer list; // only matters if there is no object
} Found;

static bool is_list_of_lists(Slice text) {
    const char *at = text.begin + 1;
    while (isspace((unsigned char)*at)) at++;
    while (isalpha((unsigned char)*at) || *at == '.' || *at == '_') at++; // as in Pose(x=1, y=2)
    return *at == '[' || *at == '(' || *at == '{';
}

static void take_object(RunOutput *output, const json_t *object, Found *found) {
    for (const char *const *name = CHOICES(PATH_MEMBERS); *name; name++) {
        const json_t *value = json_object_get(object, *name);
        if (value && !json_is_array(value)) error_set_wrong_value(&output->near_miss, *name, "a list", value);
    }
    if (!object_find_list(object, CHOICES(PATH_MEMBERS))) return;
    json_decref(found->object);
    found->object = json_object();
    for (const char *const *name = CHOICES(PATH_MEMBERS, "frame", "path_frame", "search", "tree"); *name;
         name++)
        json_object_set(found->object, *name, json_object_get(object, *name));
    found->is_sure = json_object_size(found->object) == json_object_size(object);
}

static void find_answer(RunOutput *output, Found *found) {
    for (Slice text; !found->is_sure && run_output_next(output, &text);) {
        json_t *object = *text.begin == '{' ? run_output_parse(output, text) : NULL;
        if (object) take_object(output, object, found);
        json_decref(object);
        if (*text.begin == '[' && is_list_of_lists(text)) {
            buffer_clear(&found->list);
            buffer_append(&found->list, text.begin, slice_length(text));
        }
        if (!found->is_sure) process_log_line(output->process, text);
    }
}

// With "moves", a list of whole numbers is read as cells.
static json_t *answer_of_list(const ProblemRun *run, const Buffer *list, ValidationError *error) {
    PathFile path;
    json_t *answer = json_pack("{s:O*}", "moves", json_object_get(run->problem, "moves"));
    MapFile file = {"the answer", list->data, list->length};
    bool is_read = path_file_read(file, path_joints_of(run->problem), run->stop, &path, error) && answer &&
                   path_file_merge(&path, answer, error);
    path_file_free(&path);
    json_object_del(answer, "moves");
    if (is_read) return answer;
    json_decref(answer);
    return NULL;
}

// After a crash or a timeout, what may be a line of the log counts only if it is a valid path.
static bool judge(const ProblemRun *run, const Found *found, bool has_failed, ProblemResult *result) {
    ValidationError error = {0};
    json_t *answer = found->object ? json_incref(found->object) : answer_of_list(run, &found->list, &error);
    bool is_valid = false, is_read = answer && run->judge(run->context, answer, &is_valid, &error);
    if (!is_read) error_name_non_finite(answer, &error);
    json_decref(answer);
    if (!is_read && !error_is_set(&error)) return false;
    if (has_failed && !(is_read && is_valid)) return true;
    result->status = is_read ? RUN_ANSWERED : RUN_BAD_ANSWER;
    detail_from_error(&error, result->detail);
    return true;
}

bool run_problem(const ProblemRun *run, ProblemResult *result) {
    RunOutput output;
    if (!run_output_start(&output, run->program, run->limits, run->stop)) return false;
    Buffer line = {0};
    buffer_append(&line, run->text->data, run->text->length);
    bool is_sent = run_output_send(&output, &line);
    process_end_input(output.process);
    Found found = {0};
    if (is_sent) find_answer(&output, &found);

    process_cpu_ms(output.process);
    bool is_in_time = found.is_sure && !process_was_ended(output.process),
         lacks_line_ending = output.is_at_end;
    ProcessEnd end;
    bool is_done = run_output_finish(&output, is_in_time, result, &end) && is_sent && !found.list.failed;
    // An answer with no line ending is seen only when the program's time is up.
    is_in_time |= found.is_sure && lacks_line_ending && result->status == RUN_TIMEOUT;
    if (is_done && (found.is_sure ? is_in_time : found.object || found.list.length > 0))
        is_done = judge(run, &found, !is_in_time && end != PROCESS_SUCCEEDED, result);
    if (end == PROCESS_SUCCEEDED && !found.object && found.list.length == 0 &&
        !error_is_set(&output.near_miss))
        (void)snprintf(
            result->detail, sizeof result->detail,
            "It ended without an answer. Print one JSON object with \"cells\", \"path\" or \"segments\".");
    json_decref(found.object);
    buffer_free(&found.list);
    return is_done;
}
