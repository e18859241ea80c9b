// Checks the truck's motion through a whole match, with geometry that shares no code with the planners.
#pragma once

#include "tests/engine/game/fixture.h"

#define SAMPLE_SPACING 0.05

typedef struct Corners {
    Vec at[4];
} Corners;

static inline Corners truck_corners(const WildfireRules *rules, Pose pose) {
    double c = cos(pose.heading), s = sin(pose.heading), side = rules->truck_width / 2;
    double ends[2] = {-rules->truck_rear_overhang, rules->truck_length - rules->truck_rear_overhang};
    Corners corners;
    for (int i = 0; i < 4; i++) {
        double along = ends[i / 2], across = i % 2 ? side : -side;
        corners.at[i] = (Vec){pose.x + along * c - across * s, pose.y + along * s + across * c};
    }
    return corners;
}

typedef struct Interval {
    double low, high;
} Interval;

static inline Interval project_onto(const Corners *corners, Vec axis) {
    Interval interval = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double place = vec_dot(corners->at[i], axis);
        interval = (Interval){min_of(interval.low, place), max_of(interval.high, place)};
    }
    return interval;
}

static inline bool overlaps_square(const Corners *truck, double heading, Vec low, double side) {
    Corners square = {{low, {low.x + side, low.y}, {low.x, low.y + side}, {low.x + side, low.y + side}}};
    Vec axes[] = {{1, 0}, {0, 1}, {cos(heading), sin(heading)}, {-sin(heading), cos(heading)}};
    for (int i = 0; i < 4; i++) {
        Interval a = project_onto(truck, axes[i]), b = project_onto(&square, axes[i]);
        if (min_of(a.high - b.low, b.high - a.low) <= 1.5e-6) return false; // 1e-6 along and across the body
    }
    return true;
}

static inline bool collides(const MatchSetup *setup, Pose pose) {
    const Grid *grid = &setup->world->grid;
    double side = grid->cell_size;
    Corners truck = truck_corners(wildfire_rules(setup), pose);
    Interval xs = project_onto(&truck, (Vec){1, 0}), ys = project_onto(&truck, (Vec){0, 1});
    for (int x = (int)floor(xs.low / side); x * side <= xs.high; x++) {
        for (int y = (int)floor(ys.low / side); y * side <= ys.high; y++) {
            if (grid_is_free(grid, (Cell){x, grid->rows - 1 - y})) continue;
            if (overlaps_square(&truck, pose.heading, (Vec){x * side, y * side}, side)) return true;
        }
    }
    return false;
}

static inline Pose arc_end(Pose from, double length, double curvature) {
    double turn = length * curvature, chord = turn == 0 ? length : 2 * sin(turn / 2) / curvature;
    return (Pose){from.x + chord * cos(from.heading + turn / 2),
                  from.y + chord * sin(from.heading + turn / 2), from.heading + turn};
}

#define require(condition, setup, state)                                                                     \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            ck_abort_msg("seed %llu, tick %d: %s", (unsigned long long)(setup)->seed, (state)->game.tick,    \
                         #condition);                                                                        \
    } while (0)

static inline void check_path(const MatchSetup *setup, const WildfireState *state, Path path) {
    Pose pose = state->truck.pose;
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        require(fabs(segment.curvature) <= 1 / wildfire_rules(setup)->truck_turning_radius + 1e-12, setup,
                state);
        int samples = (int)ceil(fabs(segment.length) / SAMPLE_SPACING);
        for (int j = 1; j <= samples; j++) {
            require(!collides(setup, arc_end(pose, segment.length * j / samples, segment.curvature)), setup,
                    state);
        }
        pose = arc_end(pose, segment.length, segment.curvature);
    }
}

// A fire counts as reachable if it is next to 3 × 3 free cells, whose centre is within reach of it.
static inline bool has_room_beside(const Grid *grid, Cell fire) {
    for (int side = 0; side < 4; side++) {
        Cell middle = {fire.column + (side == 0) * 2 - (side == 1) * 2,
                       fire.row + (side == 2) * 2 - (side == 3) * 2};
        bool is_open = true;
        for (int i = 0; i < 9; i++)
            is_open &= grid_is_free(grid, (Cell){middle.column + i % 3 - 1, middle.row + i / 3 - 1});
        if (is_open) return true;
    }
    return false;
}

// The truck may do nothing only while no fire is reachable.
static inline void check_idleness(const MatchSetup *setup, const WildfireState *state) {
    const Truck *truck = &state->truck;
    if (truck->is_dousing || truck->moved_tick == state->game.tick || state->change_count > 0) return;
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        require(!has_room_beside(&setup->world->grid, wildfire_fires(state)[i].cell), setup, state);
    }
}

static inline void check_truck_in_replay(const Match *match, bool may_idle) {
    const WildfireRules *rules = wildfire_rules(match->setup);
    Replay replay;
    ck_assert(replay_start(&replay, match->setup));
    const WildfireState *state = wildfire_state(replay.state);
    LogEntry entry;
    for (Pose before = state->truck.pose;; before = state->truck.pose) {
        ReplayEvent event = replay_advance(&replay, match, &entry);
        if (event == REPLAY_CAUGHT_UP) break;
        if (event == REPLAY_ORDER) check_path(match->setup, state, entry.order.path);
        if (event == REPLAY_TICK && !may_idle) check_idleness(match->setup, state);
        double metres_per_tick = rules->truck_speed * rules->tick + 1e-6,
               turn = state->truck.pose.heading - before.heading;
        require(vec_distance(pose_position(before), pose_position(state->truck.pose)) <= metres_per_tick,
                match->setup, state);
        require(fabs(remainder(turn, 2 * PI)) <= metres_per_tick / rules->truck_turning_radius, match->setup,
                state);
    }
    replay_release(&replay);
}

static inline WildfireRules unusual_rules(const World *world, Random *random) {
    WildfireRules rules = wildfire_default_rules(world);
    double cell = world->grid.cell_size;
    rules.duration = 120;
    rules.wumpus_action_time = 0.5;
    rules.spread_radius = cell * random_between(random, 0, 10);
    rules.douse_radius = cell * random_between(random, 0.4, 4);
    rules.truck_length = cell * random_between(random, 0.2, 1.8);
    rules.truck_width = cell * random_between(random, 0.2, 1.2);
    rules.truck_rear_overhang = rules.truck_length * random_below(random, 3) / 2;
    rules.truck_turning_radius = cell * random_between(random, 0.2, 6);
    rules.truck_speed = cell * random_between(random, 0.5, 10);
    rules.roadmap_nodes = 1 + random_below(random, 3) * 100;
    rules.truck_shortcut_rounds = random_below(random, 2) * 50;
    rules.chain_spread = random_below(random, 2);
    rules.douse_all = random_below(random, 2);
    rules.relight = random_below(random, 2);
    return rules;
}

static inline Match *unusual_match(uint64_t seed) {
    Random random = random_from_seed(seed);
    GeneratorOptions options = {.seed = seed, .columns = 12 + random_below(&random, 20), .rows = 12};
    options.cell_size = random_between(&random, 1, 10);
    options.density = random_between(&random, 0.02, 0.3);
    World *world = generate_wildfire_field(options);
    return match_on(world, unusual_rules(world, &random), seed);
}
