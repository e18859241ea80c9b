// Replays a match to find and draw the trail of a seat's robot.
#include "server/games/match_picture.h"

// A robot that steps from cell to cell is at the centre of its cell.
static VehicleState locate(const MatchSetup *setup, const GameState *state, int seat) {
    SeatRobot robot = setup->game->robot(setup, state, seat);
    if (robot.vehicle.kind) return robot.state;
    Vec centre = grid_centre(&setup->world->grid, robot.cell);
    return (VehicleState){.pose = {centre.x, centre.y, 0}};
}

// An array of VehicleState: the start, and the state after each tick in which the position changed.
static Buffer record_trail(const Match *match, int seat) {
    Replay replay;
    if (!replay_start(&replay, match->setup)) return (Buffer){.failed = true};
    Buffer trail = {0};
    Vec last = {INFINITY, INFINITY};
    LogEntry entry;
    do {
        VehicleState now = locate(match->setup, replay.state, seat);
        if (vec_distance(pose_position(now.pose), last) > 0) buffer_append(&trail, &now, sizeof now);
        last = pose_position(now.pose);
    } while (replay_advance(&replay, match, &entry) != REPLAY_CAUGHT_UP);
    replay_release(&replay);
    return trail;
}

static Samples samples_in(const Buffer *trail) {
    return (Samples){(VehicleState *)trail->data, (int)(trail->length / sizeof(VehicleState))};
}

// A robot that steps from cell to cell may teleport. A line there would look like a way through obstacles.
static void draw_between_jumps(Svg *svg, Samples trail, double longest_step, const char *colour) {
    for (int first = 0, end = 1; end <= trail.count; end++) {
        if (end < trail.count && vec_distance(pose_position(trail.states[end - 1].pose),
                                              pose_position(trail.states[end].pose)) <= longest_step)
            continue;
        svg_line(svg, (Samples){trail.states + first, end - first}, 1, colour);
        first = end;
    }
}

bool match_draw_trail(Svg *svg, const Match *match, int seat, const char *colour, const char *label) {
    Buffer trail = record_trail(match, seat);
    bool has_memory = !trail.failed;
    bool drives = match->setup->game->robot(match->setup, match->state, seat).vehicle.kind != NULL;
    draw_between_jumps(svg, samples_in(&trail), drives ? INFINITY : 1.5 * match->setup->world->grid.cell_size,
                       colour);
    svg_vehicle(svg, NULL, locate(match->setup, match->state, seat), colour, label);
    buffer_free(&trail);
    return has_memory;
}

bool match_draw_driven_path(Svg *svg, const Match *match, int seat) {
    SeatRobot robot = match->setup->game->robot(match->setup, match->state, seat);
    Buffer trail = record_trail(match, seat);
    bool has_memory = !trail.failed;
    svg_path(svg, &robot.vehicle, samples_in(&trail));
    buffer_free(&trail);
    return has_memory;
}

double match_seconds(const Match *match) {
    return match->state->tick * match->setup->game->tick_seconds(match->setup->rules);
}
