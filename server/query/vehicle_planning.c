// The answer of Hybrid A* or the roadmap.
#include "server/query/planning.h"

#include "engine/robot/trajectory.h"
#include "server/codec/path_json.h"
#include "server/codec/roadmap_json.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"

static void write_samples(const char *key, const Question *question, Path path, Buffer *out) {
    value_write_key(key, out);
    path_write_samples(&question->view, &question->vehicle, question->start.state, path,
                       (Sampling){question->settings.step, PLAN_MOST_SAMPLES}, out);
}

static void write_path(const Question *question, Path path, Buffer *out) {
    member_write_exact("length", path_length(path), out);
    member_write_integer("direction_changes", path_direction_changes(path), out);
    member_write_decimal("duration", trajectory_seconds(&question->vehicle, path), 6, out);
    value_write_key("segments", out);
    segments_write(path, out);
    write_samples("path", question, path, out);
}

static void write_expansions(const View *view, const HybridTrace *trace, Buffer *out) {
    buffer_text(out, ",\"expanded\":[");
    for (int i = 0; i < trace->count; i++) {
        value_separate(out);
        view_write_state(view, trace->expansions[i].state, out);
    }
    buffer_text(out, "],\"parents\":[");
    for (int i = 0; i < trace->count; i++) {
        value_separate(out);
        buffer_integer(out, trace->expansions[i].parent);
    }
    buffer_text(out, "],\"from_goal\":[");
    for (int i = 0; i < trace->count; i++) {
        value_separate(out);
        buffer_text(out, trace->expansions[i].from_goal ? "true" : "false");
    }
    buffer_char(out, ']');
}

static void write_trace(const Planning *planning, const Plan *plan, const HybridTrace *trace,
                        const Roadmap *roadmap) {
    const Question *question = planning->question;
    Buffer *out = &planning->asking->answer;
    planning_begin_trace(planning);
    if (question->settings.planner == CHOICE_HYBRID_ASTAR) write_expansions(&question->view, trace, out);
    if (roadmap) {
        value_write_key("roadmap", out);
        roadmap_write(roadmap, &question->view, out);
    }
    if (plan->status == PLAN_SOLVED) {
        write_samples("raw_path", question, plan->raw, out);
        member_write_exact("raw_length", path_length(plan->raw), out);
    }
    buffer_char(out, '}');
}

void plan_for_vehicle(const Planning *planning) {
    const Question *question = planning->question;
    const PlanSettings *settings = &question->settings;
    Asking *asking = planning->asking;
    Problem problem = {question->start.state, question->goal.state, question->tolerance.trailer_heading};
    const CollisionMap *map = shelf_collision_map(asking->shelf, question->scene.world,
                                                  question->vehicle.body, asking->arena, planning->stop);

    int room = settings->trace ? settings->max_trace : 0;
    HybridTrace trace = {ARENA_ALLOC(asking->arena, Expansion, room), 0, room};
    Roadmap *roadmap = NULL;
    PlannerContext query = {.expansions = 0};
    Plan plan = {.status = planning_failure(planning)};
    if (map && trace.expansions) {
        query = context_for_vehicle(&question->vehicle, map, (uint64_t)settings->seed, asking->arena,
                                    planning->stop);
        plan = plan_path(&query, &problem, &settings->options,
                         settings->trace ? (PlanTrace){&trace, &roadmap} : (PlanTrace){0});
    }

    planning_write_outcome(planning, (Outcome){plan.status, plan.reason, problem.start, problem.goal,
                                               query.expansions, &query.validator.checker.counts});
    value_write_key("vehicle", &asking->answer);
    vehicle_write(&question->vehicle, &asking->answer);
    if (plan.status == PLAN_SOLVED) write_path(question, plan.path, &asking->answer);
    if (settings->trace) write_trace(planning, &plan, &trace, roadmap);
    roadmap_destroy(roadmap);
}
