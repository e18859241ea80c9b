// A plan request, which is also the first part of a request for a check.
#pragma once

#include "server/codec/place.h"
#include "server/codec/plan_settings.h"
#include "server/codec/scene.h"

extern const Field tolerance_fields[];

// Its places are in the engine's frame. It borrows from the document.
typedef struct Question {
    Scene scene;
    Vehicle vehicle; // without a kind if there is none
    View view;
    Place start, goal;
    Tolerance tolerance;
    PlanSettings settings;

    // Of a check. Exactly one of the first two is not NULL.
    const json_t *segments, *path;
    Frame path_frame;
    bool has_path_frame;
    const json_t *given_start,
        *given_goal; // to read again in another frame; NULL where the world supplies them
} Question;

// `stored` is the world that the request names, or NULL. Free the question whatever happens. On failure there
// is a complaint, or else memory ran out.
bool question_read_plan(const json_t *document, const Scene *stored, Question *question,
                        Complaint *complaint);
bool question_read_check(const json_t *document, const Scene *stored, Question *question,
                         Complaint *complaint);
void question_free(Question *question);

static inline const Vehicle *question_vehicle(const Question *question) {
    return question->vehicle.kind ? &question->vehicle : NULL;
}
