#pragma once

#include "engine/game/pursuit/pursuit.h"

// Steps that no chaser in sight can catch, towards the cell `aim`. They end when the robot has won or the
// last chaser has crashed, and then `*is_safe` is true. Otherwise they only put off the end, and there may be
// none.
PlayStatus plan_evasion(const PursuitView *view, Cell aim, Arena *arena, Stop stop, Order *order,
                        bool *is_safe);
