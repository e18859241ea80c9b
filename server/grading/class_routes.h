#pragma once

#include "server/api/state.h"

// Reads the class's settings from the store. It blocks, so it is for the daemon's start.
void class_settings_load(Api *api);
