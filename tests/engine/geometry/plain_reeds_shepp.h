// Reeds and Shepp's 48 words, each solved by itself in the same slow way.
#pragma once

#include "engine/geometry/pose.h"

double plain_reeds_shepp_length(Pose from, Pose to, double radius);
