// The referee's answer about a path that was sent in.
#include "server/query/query.h"

#include <errno.h>

#include "server/codec/path_json.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"
#include "server/codec/verdict_json.h"
#include "server/query/deadline.h"
#include "server/query/planning.h"
#include "server/query/submission.h"

// A path without a vehicle is a line. This much width lets it touch no corner and slip through no seam.
#define DOT_RADIUS_IN_CELLS 0.01

static void write_trace(const Question *question, const Submission *submission, Buffer *out) {
    buffer_text(out, ",\"trace\":{\"path\":");
    const Vehicle *vehicle = submission->requirements.vehicle;
    if (submission->poses.states) {
        view_write_states(&question->view, submission->poses.states, submission->poses.count, out);
    } else {
        path_write_samples(&question->view, vehicle, submission->requirements.start, submission->path,
                           (Sampling){question->settings.step, PLAN_MOST_SAMPLES}, out);
    }
    buffer_char(out, '}');
}

static void write_answer(Asking *asking, const Question *question, const Submission *submission,
                         const Verdict *verdict) {
    Buffer *out = &asking->answer;
    asking->is_yes = verdict->fault.kind == FAULT_NONE;
    buffer_char(out, '{');
    verdict_write(verdict, question->path != NULL, &question->view, out);
    if (!asking->is_yes) submission_write_hint(question, submission, verdict, asking->arena, out);
    value_write_key("vehicle", out);
    vehicle_write(submission->requirements.vehicle, out);
    if (question->settings.trace) write_trace(question, submission, out);
    buffer_char(out, '}');
}

static bool check(Asking *asking, Judged *judged, Stop stop) {
    const Question *question = &judged->question;
    Submission *submission = &judged->submission;
    Vehicle dot = vehicle_named("point");
    dot.body = body_disc(max_of(DOT_RADIUS_IN_CELLS * question->settings.cell_size, 0.001));
    judged->vehicle = question_vehicle(question) ? question->vehicle : dot;
    if (!submission_read(question, reading_as_given(question),
                         (PathRequirements){&judged->vehicle, .stop = stop}, asking->arena, submission,
                         &asking->complaint))
        return false;

    Body scale =
        question_vehicle(question) ? question->vehicle.body : body_disc(question->settings.cell_size);
    errno = 0; // a refused allocation sets it, and is no fault of the world
    submission->requirements.map =
        shelf_collision_map(asking->shelf, question->scene.world, scale, asking->arena, stop);
    if (!submission->requirements.map) {
        return errno != ENOMEM && !stop_requested(stop) &&
               complain(&asking->complaint,
                        "The world's outlines are too long to check against: they make more than %d edges.",
                        EDGES_MAX);
    }
    judged->verdict = submission_judge(submission, asking->arena);
    if (!judged->verdict.stopped) write_answer(asking, question, submission, &judged->verdict);
    submission->requirements.stop = (Stop){0};
    return !judged->verdict.stopped;
}

bool judge_check(Asking *asking, Judged *judged) {
    uint64_t began_ns = uv_hrtime();
    Question *question = &judged->question;
    if (!question_read_check(asking->document, asking->stored, question, &asking->complaint)) return false;
    Deadline deadline = deadline_from(began_ns, question->settings.timeout_ms, asking->stop);
    if (check(asking, judged, deadline_stop(&deadline))) return true;
    if (complaint_is_made(&asking->complaint) || !deadline_has_come(&deadline)) return false;
    complain(&asking->complaint,
             "The path could not be judged within %g ms. Send a shorter one, or raise \"timeout_ms\".",
             question->settings.timeout_ms);
    return complaint_within(&asking->complaint, question->path ? "path" : "segments");
}

bool answer_check(Asking *asking) {
    Judged judged;
    bool is_answered = judge_check(asking, &judged);
    question_free(&judged.question);
    return is_answered;
}
