// Draws every student's problems while the machine is idle, so that nobody has to wait for one.
#pragma once

#include "server/api/state.h"

typedef struct BackgroundDrawing BackgroundDrawing;

// NULL when the system refuses threads or memory.
BackgroundDrawing *background_drawing_open(Api *api);

// Looks for problems that are not yet drawn. Call it after an assignment or a student is added.
void background_drawing_wake(BackgroundDrawing *drawing);

bool background_drawing_is_busy(const BackgroundDrawing *drawing);

// The first is for api_stop, and the second for api_destroy.
void background_drawing_stop(BackgroundDrawing *drawing);
void background_drawing_destroy(BackgroundDrawing *drawing);
