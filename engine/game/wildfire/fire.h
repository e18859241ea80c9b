// The state of each cell, and how fire changes it: lighting, spreading, burning out and being put out.
#pragma once

#include "engine/game/wildfire/wildfire.h"

// In metres. Two distances that are equal on paper may differ by this much because of rounding.
#define DISTANCE_EPSILON 1e-9

// The size of a WildfireState together with its three arrays.
size_t fire_state_bytes(const Grid *grid);

// Makes every obstacle intact. False when memory runs out.
bool fire_start(const MatchSetup *setup, WildfireState *state);

bool fire_can_light(const MatchSetup *setup, const WildfireState *state, Cell cell);

// Whether the cell is an obstacle next to a cell that the Wumpus can walk to.
bool fire_is_exposed(const WildfireState *state, Cell cell);

// The cell must be one that can be lit.
void fire_light(const MatchSetup *setup, WildfireState *state, Cell cell, bool by_wumpus);

// The cell must be burning.
void fire_extinguish(const MatchSetup *setup, WildfireState *state, Cell cell);

// How far a fire spreads, from centre to centre.
double fire_spread_radius_in_cells(const MatchSetup *setup, bool lit_by_wumpus);
// The last two phases of a tick.
void fire_spread(const MatchSetup *setup, WildfireState *state);
void fire_burn_out(const MatchSetup *setup, WildfireState *state);

// ---- Forecasts, for the agents ----

// A forecast ends at this many cells, which is far more than a truck can save.
enum { FORECAST_MAX_CELLS = 64 };

// The cells that will burn because of one fire, if nobody puts it out.
typedef struct FireForecast {
    Cell cells[FORECAST_MAX_CELLS]; // the first is the fire itself
    int count;
} FireForecast;

// `fire` has not spread yet, or is one that could be lit. `counted` has an entry for each cell of the grid.
// The forecast leaves out the cells that are set there, and sets its own, so several forecasts count no cell
// twice. It reads only the cells, which both seats can see.
FireForecast fire_forecast(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *counted);

// The number of cells in that forecast. Leaves `counted` unchanged.
int fire_forecast_size(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *counted);
