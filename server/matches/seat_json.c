#include "server/matches/seat_json.h"

#include "server/json/writer.h"
#include "server/matches/result.h"
#include "server/matches/visibility.h"
#include "server/motion/frame.h"
#include "server/motion/vehicle_json.h"

static SeatRobot robot_of(const Match *match, int seat) {
    return match->setup->game->robot(match->setup, match->state, seat);
}

void seat_write_vehicle(const Match *match, int seat, Buffer *out) {
    SeatRobot robot = robot_of(match, seat);
    if (!robot.vehicle.kind) return;
    json_write_key("vehicle", out);
    vehicle_write(&robot.vehicle, out);
}

void seat_write_time(double ms_left, double bank_ms, int idle_turns, Buffer *out) {
    json_write_decimal("seconds_left", ms_left / 1000, 3, out);
    json_write_decimal("bank_seconds", bank_ms / 1000, 3, out);
    json_write_integer("idle_turns", idle_turns, out);
}

// A path may touch an obstacle exactly. So one that is planned from a rounded pose could collide.
static void write_exact_pose(const Match *match, int seat, Buffer *out) {
    SeatRobot robot = robot_of(match, seat);
    if (!robot.vehicle.kind) return;
    View view = view_of(PLAIN_FRAME, match->setup->world, &robot.vehicle);
    json_write_key("pose", out);
    view_write_exact_state(&view, robot.state, out);
}

void seat_write_observation(const GameCodec *codec, const Match *match, int seat, Buffer *out) {
    json_write_integer("tick", match->state->tick, out);
    seats_write_counts("scores", codec->game, match->state->scores, out);
    game_write_statistics(codec, match->setup, match->state, out);
    write_exact_pose(match, seat, out);
    codec->write_snapshot(match->setup, match->state, visibility_hides_seat(codec->game, seat), out);
}
