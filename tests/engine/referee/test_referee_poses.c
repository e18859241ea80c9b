// Honest lists of poses pass however they were sampled, and dishonest ones fail.
#include "tests/support/suite.h"

#include "engine/game/valet/lot.h"
#include "engine/planner/planner.h"
#include "engine/referee/referee.h"
#include "engine/robot/trajectory.h"

enum { MOST_POSES = 20000, SEEDS = 12 };

static VehicleState states[MOST_POSES];

static void round_to_three_decimals(VehicleState *poses, int count) {
    for (int i = 0; i < count; i++) {
        double *numbers[] = {&poses[i].pose.x, &poses[i].pose.y, &poses[i].pose.heading,
                             &poses[i].trailer_heading};
        for (int n = 0; n < 4; n++) *numbers[n] = round(*numbers[n] * 1000) / 1000;
    }
}

static Verdict judge(const PathRequirements *requirements, VehicleState *poses, int count) {
    round_to_three_decimals(poses, count);
    return referee_judge_poses(requirements, (PoseList){poses, count, .rounding = THREE_DECIMALS},
                               test_arena());
}

static CollisionMap *map_of(World *world, const Vehicle *vehicle) {
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, vehicle->body), test_arena(), (Stop){0}, &map);
    world_release(world);
    return map;
}

// An empty field of 200 m, with the vehicle starting in its middle.
static PathRequirements open_course(const char *name) {
    const Vehicle *vehicle = vehicle_preset(name);
    return (PathRequirements){vehicle,
                              map_of(world_create_grid(20, 20, 10), vehicle),
                              {.pose = {100, 100, 0}},
                              .ends_anywhere = true,
                              .tolerance = DEFAULT_TOLERANCE};
}

static void close_course(PathRequirements requirements) {
    collision_map_destroy((CollisionMap *)requirements.map);
}

// Every `step` seconds' worth, blind to where the segments join.
static int sample_blindly(const PathRequirements *requirements, Path path, double step) {
    const Vehicle *vehicle = requirements->vehicle;
    VehicleState state = requirements->start;
    int count = 0;
    double due = 0;
    for (int i = 0; i < path.count; i++) {
        double whole = segment_seconds(vehicle, path.segments[i]) * vehicle->speed;
        while (due < whole) {
            states[count++] = vehicle_advance(vehicle, state, segment_part(path.segments[i], due / whole));
            due += step;
        }
        due -= whole;
        state = vehicle_advance(vehicle, state, path.segments[i]);
    }
    states[count++] = state;
    return count;
}

static void expect_pass(Verdict verdict, const char *how, uint64_t seed, double step) {
    ck_assert_msg(verdict.fault.kind == FAULT_NONE, "%s, seed %d, step %g: %s after pose %d", how, (int)seed,
                  step, fault_kind_name(verdict.fault.kind), verdict.fault.step);
    ck_assert(verdict.curvature.worst <= verdict.curvature.limit && verdict.slip.worst <= verdict.slip.limit);
}

// Our own paths graze obstacles and shuffle, which makes them the hardest honest ones.
START_TEST(planned_paths_pass_at_any_sampling) {
    const Vehicle *vehicle = &vehicle_presets[_i].vehicle;
    int solved = 0;
    for (uint64_t seed = 0; seed < 7; seed++) {
        CollisionMap *map =
            map_of(generate_valet_lot(valet_lot_defaults(seed), vehicle_trailer(vehicle) != NULL), vehicle);
        Problem problem = lot_problem(map->world, vehicle, seed % 4 ? SLOT_KERB : SLOT_TIGHT);
        PlannerContext query = context_for_vehicle(vehicle, map, seed, test_arena(), (Stop){0});
        PlanOptions options = plan_default_options(&query.space);
        options.max_expansions = 4000;
        Plan plan = plan_path(&query, &problem, &options);
        Segment segments[256];
        Path path = {segments, 0};
        for (int i = 0; i < plan.path.count; i++) segments[path.count++] = plan.path.segments[i];

        PathRequirements requirements = {vehicle, map, problem.start.vehicle, problem.goal.vehicle,
                                         .tolerance = DEFAULT_TOLERANCE};
        requirements.tolerance.trailer_heading += 0.001;
        const double steps[] = {0.01, 0.1, 0.25, 0.5, 3, 100};
        for (int i = 0; i < 6 && plan.status == PLAN_SOLVED; i++) {
            Samples samples = trajectory_sample(vehicle, problem.start.vehicle, path, steps[i],
                                                MOST_POSES / 2, test_arena());
            for (int n = 0; n < samples.count; n++) states[n] = samples.states[n];
            Verdict verdict = judge(&requirements, states, samples.count);
            expect_pass(verdict, "with joints", seed, steps[i]);
            ck_assert_double_eq_tol(verdict.length, path_length(path), 0.02 * path_length(path));
            if (steps[i] < 1)
                expect_pass(judge(&requirements, states, sample_blindly(&requirements, path, steps[i])),
                            "blindly", seed, steps[i]);
        }
        solved += plan.status == PLAN_SOLVED;
        collision_map_destroy(map);
    }
    ck_assert_int_ge(solved, 2);
}
END_TEST

static Path random_drive(const Vehicle *vehicle, Random *random, Segment segments[8]) {
    double most = 1 / max_of(vehicle->turning_radius, 1);
    for (int i = 0; i < 8; i++) {
        double curvature = random_below(random, 2) ? most * (random_below(random, 3) - 1)
                                                   : random_between(random, -most, most);
        bool reverses = random_below(random, 4) == 0;
        segments[i] =
            (Segment){reverses ? -random_between(random, 2, 3) : random_between(random, 3, 8), curvature, 0};
    }
    return (Path){segments, 8};
}

// Moves along the heading that lies `lead` of the way through each step: 0 is Euler's method, 1 is Euler's
// with the heading updated first, and a half is the midpoint rule. Headings are never wrapped.
static int integrate(const PathRequirements *requirements, Path path, double step, double lead) {
    int count = 0;
    VehicleState state = states[count++] = requirements->start;
    for (int i = 0; i < path.count; i++) {
        for (int n = 0; n < fabs(path.segments[i].length) / step; n++) {
            double ds = copysign(step, path.segments[i].length), turn = ds * path.segments[i].curvature;
            double heading = state.pose.heading + lead * turn;
            if (vehicle_trailer(requirements->vehicle))
                state.trailer_heading +=
                    ds * sin(heading - state.trailer_heading) / requirements->vehicle->trailer.hitch_to_axle;
            state.pose = (Pose){state.pose.x + ds * cos(heading), state.pose.y + ds * sin(heading),
                                state.pose.heading + turn};
            states[count++] = state;
        }
    }
    return count;
}

static int repeat_each_pose(int count) {
    for (int i = 3 * count - 1; i > 0; i--) states[i] = states[i / 3];
    return 3 * count;
}

START_TEST(any_integrator_and_coarse_samples_pass) {
    PathRequirements requirements = open_course(vehicle_presets[_i].name);
    if (vehicle_trailer(requirements.vehicle)) requirements.start.trailer_heading = 4 * PI;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Random random = random_from_seed(seed);
        Segment segments[8];
        Path path = random_drive(requirements.vehicle, &random, segments);
        const double steps[] = {0.05, 0.2, 0.5, 1, 2};
        for (int i = 0; i < 5; i++) {
            double lead = (double)((seed + (uint64_t)i) % 3) / 2;
            Verdict integrated = judge(&requirements, states, integrate(&requirements, path, steps[i], lead));
            if (integrated.fault.kind != FAULT_JACKKNIFE)
                expect_pass(integrated, "integrated", seed, steps[i]);
            int count = sample_blindly(&requirements, path, steps[i]);
            Verdict coarse = judge(&requirements, states, seed % 2 ? repeat_each_pose(count) : count);
            if (coarse.fault.kind != FAULT_JACKKNIFE) expect_pass(coarse, "coarsely", seed, steps[i]);
        }
    }
    close_course(requirements);
}
END_TEST

// As a controller drives: speed and steering change all the time, and every so-manyth tick is logged.
static int log_a_simulation(const PathRequirements *requirements, Random *random, int ticks_per_pose) {
    const double tick = 0.02, radius = requirements->vehicle->turning_radius;
    double pace = random_between(random, 0.2, 1), weave = random_between(random, 0.2, 3);
    VehicleState state = requirements->start;
    int count = 0;
    for (int i = 0; i < 600; i++) {
        if (i % ticks_per_pose == 0) states[count++] = state;
        double length = tick * (0.7 + 1.5 * sin(pace * i * tick)),
               steering = clamp(2 * sin(weave * i * tick), -1, 1);
        double curvature = radius > 0 ? steering / radius : steering * tick / length;
        state = vehicle_advance(requirements->vehicle, state, (Segment){length, curvature, 0});
    }
    return count;
}

START_TEST(a_logged_simulation_passes_and_its_mirror_image_fails) {
    PathRequirements requirements = open_course(vehicle_presets[_i].name);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Random random = random_from_seed(seed);
        int ticks_per_pose = 1 + random_below(&random, 25),
            count = log_a_simulation(&requirements, &random, ticks_per_pose);
        Verdict verdict = judge(&requirements, states, count);
        if (verdict.fault.kind == FAULT_JACKKNIFE) continue;
        expect_pass(verdict, "logged", seed, ticks_per_pose);
        for (int i = 0; i < count; i++) states[i].pose.y = 200 - states[i].pose.y;
        ck_assert_int_ne(judge(&requirements, states, count).fault.kind, FAULT_NONE);
    }
    close_course(requirements);
}
END_TEST

// At full lock, and down to steps that are smaller than the rounding.
START_TEST(shuffling_passes_however_finely_it_is_sampled) {
    PathRequirements requirements = open_course(vehicle_presets[_i].name);
    double lock = 1 / max_of(requirements.vehicle->turning_radius, 0.5);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Random random = random_from_seed(seed);
        Segment segments[6];
        for (int i = 0; i < 6; i++) {
            double gear = i % 2 ? -1 : 1;
            segments[i] =
                (Segment){gear * random_between(&random, 0.2, 0.4), seed % 4 ? gear * lock : lock, 0};
        }
        double step = 0.0005 * pow(200, random_between(&random, 0, 1));
        Verdict verdict =
            judge(&requirements, states, sample_blindly(&requirements, (Path){segments, 6}, step));
        expect_pass(verdict, "shuffling", seed, step);
    }
    close_course(requirements);
}
END_TEST

START_TEST(a_list_of_corners_passes_for_a_diff_drive) {
    PathRequirements requirements = open_course("diff_drive");
    VehicleState outgoing[] = {
        {.pose = {100, 100, 0}}, {.pose = {90, 110, -PI / 2}}, {.pose = {90, 90, 0}}, {.pose = {120, 90, 1}}};
    Verdict verdict = judge(&requirements, outgoing, 4);
    ck_assert_int_eq(verdict.fault.kind, FAULT_NONE);
    ck_assert_double_eq_tol(verdict.length, sqrt(200) + 50, 0.01);
    close_course(requirements);
}
END_TEST

static const double cheating_steps[] = {0.01, 0.1, 0.5};

START_TEST(turning_too_tightly_fails_at_any_sampling) {
    PathRequirements requirements = open_course("car");
    Segment segments[] = {{.length = 5}, {6, 1.05 / 2.8, 0}, {.length = 5}};
    Verdict verdict =
        judge(&requirements, states, sample_blindly(&requirements, (Path){segments, 3}, cheating_steps[_i]));
    ck_assert_int_eq(verdict.fault.kind, FAULT_CURVATURE);
    ck_assert(verdict.fault.distance > 4.4 && verdict.fault.distance < 6);
    ck_assert_double_eq_tol(verdict.curvature.worst, 1.05 / 2.8, 0.003);
    close_course(requirements);
}
END_TEST

// Slowing down in a steady turn looks, for one step, like a shuffle between two samples.
START_TEST(slowing_down_buys_no_tighter_turn) {
    PathRequirements requirements = open_course("car");
    states[0] = requirements.start;
    for (int i = 1; i < 20; i++) {
        double step = cheating_steps[_i], share = i < 10 ? 1 : 0.5;
        states[i] =
            vehicle_advance(requirements.vehicle, states[i - 1], (Segment){step * share, 1 / 2.8 / share, 0});
    }
    ck_assert_int_eq(judge(&requirements, states, 20).fault.kind, FAULT_CURVATURE);
    close_course(requirements);
}
END_TEST

START_TEST(drifting_sideways_fails_at_any_sampling) {
    PathRequirements requirements = open_course("car");
    double step = cheating_steps[_i];
    for (int i = 0; i < 100; i++)
        states[i] = (VehicleState){.pose = {100 + i * step, 100 + i * step * 0.07, 0}};
    ck_assert_int_eq(judge(&requirements, states, 100).fault.kind, FAULT_SLIP);
    close_course(requirements);
}
END_TEST

START_TEST(a_trailer_that_does_not_follow_fails) {
    PathRequirements requirements = open_course("trailer");
    Segment bend = {12, 0.2, 0};
    int count = sample_blindly(&requirements, (Path){&bend, 1}, cheating_steps[_i]);
    for (int i = 0; i < count; i++) states[i].trailer_heading = states[i].pose.heading;
    Fault fault = judge(&requirements, states, count).fault;
    ck_assert_int_eq(fault.kind, FAULT_SLIP);
    ck_assert_str_eq(fault.part, "trailer");
    ck_assert_int_eq(referee_judge_poses(&requirements,
                                         (PoseList){states, count, true, .rounding = THREE_DECIMALS},
                                         test_arena())
                         .fault.kind,
                     FAULT_NONE);
    close_course(requirements);
}
END_TEST

START_TEST(impossible_steps_fail) {
    const struct {
        const char *vehicle;
        Pose poses[4];
        FaultKind fault;
    } rows[] = {
        {"car", {{100, 100, 0}, {110, 100, 0}, {110, 100, PI / 2}, {110, 110, PI / 2}}, FAULT_CURVATURE},
        {"car", {{100, 100, 0}, {100.5, 100, 0}, {100.5, 100.5, 0}, {101, 100.5, 0}}, FAULT_SLIP},
        {"car", {{100, 100, 0}, {100, 101, 0}, {100, 102, 0}, {100, 103, 0}}, FAULT_SLIP},
        {"diff_drive", {{100, 100, 0}, {100, 102, 0}, {100, 104, 0}, {100, 106, 0}}, FAULT_SLIP},
        {"car", {{100, 100, 0}, {110, 100, 0}, {120, 100, 0}, {120, 100, 1}}, FAULT_CURVATURE},
        {"car", {{100, 100, 0}, {110, 100, 0}, {110, 100, PI / 2}, {110, 90, PI / 2}}, FAULT_CURVATURE},
        {"car", {{100, 100, 0}, {100.5, 100, 0}, {101, 100, 0}, {101.3, 100.2, 0}}, FAULT_SLIP},
        {"diff_drive", {{100, 100, 0}, {100, 100.1, 0.3}, {100, 100.2, 0.6}, {100, 100.3, 0.9}}, FAULT_SLIP},
        {"car", {{101, 100, 0}, {102, 100, 0}, {103, 100, 0}, {104, 100, 0}}, FAULT_START_MISSED},
    };
    PathRequirements requirements = open_course(rows[_i].vehicle);
    for (int i = 0; i < 4; i++) states[i] = (VehicleState){.pose = rows[_i].poses[i]};
    ck_assert_int_eq(judge(&requirements, states, 4).fault.kind, rows[_i].fault);
    close_course(requirements);
}
END_TEST

START_TEST(two_poses_are_a_path) {
    const struct {
        const char *vehicle;
        Pose end;
        FaultKind fault;
        double length;
    } rows[] = {
        {"car", {100, 100, 0}, FAULT_NONE, 0},
        {"car", {90, 100, 0}, FAULT_NONE, 10},
        {"car", {110, 110, PI / 2 - 6 * PI}, FAULT_NONE, 5 * PI},
        {"car", {100, 110, 0}, FAULT_SLIP, 0},
        {"diff_drive", {100, 100, 3}, FAULT_NONE, 0},
        {"diff_drive", {103, 104, -0.5}, FAULT_NONE, 5},
        {"diff_drive", {100, 101, 0}, FAULT_SLIP, 0},
        {"point", {97, 104, 2}, FAULT_NONE, 5},
    };
    PathRequirements requirements = open_course(rows[_i].vehicle);
    Verdict verdict = judge(&requirements, (VehicleState[]){requirements.start, {.pose = rows[_i].end}}, 2);
    ck_assert_int_eq(verdict.fault.kind, rows[_i].fault);
    if (rows[_i].fault == FAULT_NONE) ck_assert_double_eq_tol(verdict.length, rows[_i].length, 0.01);
    close_course(requirements);
}
END_TEST

// From centre to centre of cells that are just as wide as the point, round the one that is blocked.
START_TEST(a_grid_path_passes_unless_it_cuts_a_corner) {
    const Vehicle *point = vehicle_preset("point");
    World *world = world_create_grid(4, 3, 2);
    world->grid.cells[1 * 4 + 1] = CELL_BLOCKED;
    PathRequirements requirements = {point,
                                     map_of(world, point),
                                     {.pose = {1, 3, 0}},
                                     {.pose = {7, 3, 0}},
                                     .tolerance = DEFAULT_TOLERANCE};
    const Vec centres[] = {{1, 3}, {1, 1}, {1, 1}, {3, 1}, {5, 1}, {7, 3}};
    for (int i = 0; i < 6; i++) states[i] = (VehicleState){.pose = {centres[i].x, centres[i].y, 0}};
    Verdict verdict = judge(&requirements, states, 6);
    ck_assert_int_eq(verdict.fault.kind, FAULT_NONE);
    ck_assert_double_eq_tol(verdict.length, 6 + sqrt(8), 1e-9);

    states[4].pose.y = 3;
    Fault fault = judge(&requirements, states, 6).fault;
    ck_assert(fault.kind == FAULT_COLLISION && fault.step == 3 &&
              cell_equals(fault.obstacle.cell, (Cell){1, 1}));
    close_course(requirements);
}
END_TEST

START_TEST(the_motion_between_two_free_poses_is_judged) {
    const Vehicle *vehicle = &vehicle_presets[_i].vehicle;
    World *world = world_create_grid(40, 10, 1);
    world->grid.cells[4 * 40 + 22] = CELL_BLOCKED; // x from 22 to 23, y from 5 to 6
    double y = 5 - vehicle->body.half_width + 0.02;
    PathRequirements requirements = {vehicle,
                                     map_of(world, vehicle),
                                     {.pose = {10, y, 0}},
                                     {.pose = {35, y, 0}},
                                     .tolerance = DEFAULT_TOLERANCE};
    VehicleState ends[] = {requirements.start, requirements.goal};
    Verdict verdict = judge(&requirements, ends, 2);
    ck_assert_int_eq(verdict.fault.kind, FAULT_COLLISION);
    ck_assert(cell_equals(verdict.fault.obstacle.cell, (Cell){22, 4}));
    ck_assert_double_eq_tol(verdict.overlap.worst, 0.02, 1e-3);
    close_course(requirements);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, planned_paths_pass_at_any_sampling, 0, 4);
    tcase_add_loop_test(tests, any_integrator_and_coarse_samples_pass, 0, 5);
    tcase_add_loop_test(tests, shuffling_passes_however_finely_it_is_sampled, 1, 5);
    tcase_add_loop_test(tests, a_logged_simulation_passes_and_its_mirror_image_fails, 1, 5);
    tcase_add_test(tests, a_list_of_corners_passes_for_a_diff_drive);
    tcase_add_loop_test(tests, turning_too_tightly_fails_at_any_sampling, 0, 3);
    tcase_add_loop_test(tests, slowing_down_buys_no_tighter_turn, 0, 3);
    tcase_add_loop_test(tests, drifting_sideways_fails_at_any_sampling, 0, 3);
    tcase_add_loop_test(tests, a_trailer_that_does_not_follow_fails, 0, 3);
    tcase_add_loop_test(tests, impossible_steps_fail, 0, 9);
    tcase_add_loop_test(tests, two_poses_are_a_path, 0, 8);
    tcase_add_test(tests, a_grid_path_passes_unless_it_cuts_a_corner);
    tcase_add_loop_test(tests, the_motion_between_two_free_poses_is_judged, 0, 4);
}
