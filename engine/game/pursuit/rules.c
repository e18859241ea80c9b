#include "engine/game/pursuit/rules.h"

#define AT(member) offsetof(PursuitRules, member)

const Rule pursuit_rule_table[] = {
    {"tick", RULE_NUMBER, AT(tick), 0.01, 60},
    {"duration", RULE_NUMBER, AT(duration), 0.01, 60.0 * PURSUIT_MAX_TICKS},
    {"neighbours", RULE_INTEGER, AT(moves.neighbours), 4, 8},
    {"cut_corners", RULE_BOOLEAN, .offset = AT(moves.cut_corners)},
    {"squeeze", RULE_BOOLEAN, .offset = AT(moves.squeeze)},
    {"wait_cost", RULE_NUMBER, AT(wait_cost), 0, 100},
    {"sight", RULE_NUMBER, AT(sight), 0, 100},
    {"teleports", RULE_INTEGER, AT(teleports), 0, PURSUIT_MAX_TELEPORTS},
    {"start", RULE_CELL, .offset = AT(start)},
    {"goal", RULE_CELL, .offset = AT(goal)},
    {"route", RULE_CELLS, AT(route), 1, PURSUIT_MAX_ROUTE},
    {"chaser_starts", RULE_CELLS, AT(chaser_starts), 0, PURSUIT_MAX_CHASERS},
    {0},
};

PursuitRules pursuit_preset_rules(PursuitPreset preset, const World *world) {
    double ticks_to_a_goal = clamp(grid_cell_count(&world->grid), 1000, 5000);
    return (PursuitRules){.preset = preset,
                          .tick = 1,
                          .duration = preset == PURSUIT_INTERCEPT ? 150 : ticks_to_a_goal,
                          .moves = DEFAULT_MOVES,
                          .wait_cost = 1,
                          .sight = preset == PURSUIT_EXPLORE ? 4 : 0};
}

bool pursuit_world_fits(const PursuitRules *rules, const World *world, RuleViolation *violation) {
    if (!world_is_grid(world))
        return report_violation(violation, "world", "Pursuit needs a grid, not polygons");
    int cells = grid_cell_count(&world->grid);
    if (cells > (rules->sight > 0 ? PURSUIT_MAX_CELLS_IN_FOG : PURSUIT_MAX_CELLS))
        return report_violation(violation, "world",
                                "Pursuit takes up to %d cells, or %d if \"sight\" is not 0, and this has %d",
                                PURSUIT_MAX_CELLS, PURSUIT_MAX_CELLS_IN_FOG, cells);
    if (rules->moves.neighbours != 4 && rules->moves.neighbours != 8)
        return report_violation(violation, "neighbours", "must be 4 or 8, not %d", rules->moves.neighbours);
    int most_ticks = pursuit_has_target(rules)
                         ? (int)min_of(floor((double)PURSUIT_MAX_CELL_TICKS / cells), PURSUIT_MAX_ROUTE - 1)
                         : PURSUIT_MAX_TICKS;
    return duration_is_whole_ticks("duration", rules->duration, rules->tick, most_ticks, violation);
}

static bool cell_is_free(const char *rule, const Grid *grid, Cell cell, RuleViolation *violation) {
    if (grid_is_free(grid, cell)) return true;
    if (grid_contains(grid, cell))
        return report_violation(violation, rule, "[%d, %d] is blocked, and must be a free cell", cell.column,
                                cell.row);
    return report_violation(violation, rule, "[%d, %d] is not among the %d columns and %d rows of the grid",
                            cell.column, cell.row, grid->columns, grid->rows);
}

// The target may jump: its route need not lead from neighbour to neighbour.
static bool route_fits(const PursuitRules *rules, const Grid *grid, RuleViolation *violation) {
    if (rules->route.count == 0) return report_violation(violation, "route", "must have at least one cell");
    for (int i = 0; i < rules->route.count; i++)
        if (!cell_is_free("route", grid, rules->route.cells[i], violation)) return false;
    return true;
}

static bool chasers_fit(const PursuitRules *rules, const Grid *grid, RuleViolation *violation) {
    const Cell *starts = rules->chaser_starts.cells;
    for (int i = 0; i < rules->chaser_starts.count; i++) {
        if (!cell_is_free("chaser_starts", grid, starts[i], violation)) return false;
        bool is_taken = cell_equals(starts[i], rules->start);
        for (int other = 0; other < i; other++) is_taken |= cell_equals(starts[i], starts[other]);
        if (is_taken)
            return report_violation(
                violation, "chaser_starts",
                "the robot or another chaser starts on [%d, %d], and each needs its own cell",
                starts[i].column, starts[i].row);
    }
    return true;
}

bool pursuit_rules_fit(const PursuitRules *rules, const World *world, RuleViolation *violation) {
    const Grid *grid = &world->grid;
    bool has_target = pursuit_has_target(rules);
    if (!pursuit_world_fits(rules, world, violation) ||
        !cell_is_free("start", grid, rules->start, violation) ||
        !(has_target ? route_fits(rules, grid, violation)
                     : cell_is_free("goal", grid, rules->goal, violation)))
        return false;
    if (cell_equals(rules->start, pursuit_destination(rules, 0)))
        return report_violation(violation, has_target ? "route" : "goal",
                                "the robot starts on [%d, %d], so it would have nothing to do",
                                rules->start.column, rules->start.row);
    return chasers_fit(rules, grid, violation);
}
