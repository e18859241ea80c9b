// Whatever list it is given, tracing yields arcs that can be driven, and it follows an honest list to its
// end.
#include "tests/support/suite.h"

#include "engine/referee/arc_fitting.h"
#include "tests/engine/oracle.h"

enum { SEEDS = 10, LEGS = 4, POSES_PER_LEG = 12, POSES = 1 + LEGS * POSES_PER_LEG, MOST_SEGMENTS = 512 };

static const char *const VEHICLES[] = {"point", "diff_drive", "car", "firetruck", "trailer"};

typedef struct Drive {
    Scene scene;
    PathRequirements requirements;
    VehicleState states[POSES];
    double length, least_room;
} Drive;

static double rounded(double number) {
    return round(number * 1000) / 1000;
}

// Gentle arcs from a free start, blind to obstacles. A trailer only goes forward, since it folds in reverse.
static void wander(Drive *drive, Random *random) {
    const Vehicle *vehicle = drive->requirements.vehicle;
    VehicleState state;
    do {
        Pose pose = random_pose(random, drive->scene.map->world);
        state = (VehicleState){pose, pose.heading};
    } while (oracle_room(&drive->scene, vehicle, state) < 0.2);
    drive->requirements.start = drive->states[0] = state;
    drive->length = 0;
    drive->least_room = INFINITY;
    Segment step = {0};
    for (int i = 1; i < POSES; i++) {
        if (i % POSES_PER_LEG == 1) {
            bool reverses = !vehicle_trailer(vehicle) && random_between(random, 0, 1) < 0.3;
            step.length = random_between(random, 0.1, 0.3) * (reverses ? -1 : 1);
            step.curvature = random_between(random, -0.7, 0.7) / max_of(vehicle->turning_radius, 5);
        }
        state = oracle_advance(vehicle, state, step);
        drive->states[i] =
            (VehicleState){{rounded(state.pose.x), rounded(state.pose.y), rounded(state.pose.heading)},
                           rounded(state.trailer_heading)};
        drive->length += fabs(step.length);
        drive->least_room = min_of(drive->least_room, oracle_room(&drive->scene, vehicle, state));
    }
}

static Drive drive_create(const char *name, uint64_t seed) {
    const Vehicle *vehicle = vehicle_preset(name);
    Drive drive = {.scene = scene_create(random_world(seed, 80), vehicle->body)};
    drive.requirements = requirements_without_goal(vehicle, drive.scene.map, (VehicleState){0}, (Stop){0});
    return drive;
}

// Also asserts what holds for any list.
static ArcFit trace(const Drive *drive, int most_segments) {
    const Vehicle *vehicle = drive->requirements.vehicle;
    PoseList poses = {drive->states, POSES, .rounding = THREE_DECIMALS};
    ArcFit tracing = fit_arcs(&drive->requirements, poses, most_segments, test_arena());
    ck_assert_int_le(tracing.path.count, most_segments);
    ck_assert_double_ge(
        oracle_least_room(&drive->scene, vehicle, drive->requirements.start, tracing.path, 0.05), 0);
    VehicleState end = drive->requirements.start;
    for (int i = 0; i < tracing.path.count; i++) {
        Segment segment = tracing.path.segments[i];
        ck_assert_double_le(fabs(segment.curvature) * vehicle->turning_radius, 1 + 1e-9);
        ck_assert(segment.turn == 0 || vehicle->turning_radius == 0);
        end = oracle_advance(vehicle, end, segment);
    }
    VehicleState wanted = drive->states[tracing.reached];
    ck_assert_double_lt(vec_distance(pose_position(end.pose), pose_position(wanted.pose)), 1e-5);
    if (vehicle->kind != &point_kind) ck_assert_double_lt(pose_difference(end.pose, wanted.pose), 1e-5);
    if (vehicle_trailer(vehicle))
        ck_assert_double_lt(fabs(angle_wrap(end.trailer_heading - wanted.trailer_heading)), 0.031);
    return tracing;
}

START_TEST(a_list_with_room_is_followed_and_no_list_leads_into_an_obstacle) {
    int roomy = 0, cut_short = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Drive drive = drive_create(VEHICLES[_i], seed);
        Random random = random_from_seed(seed);
        for (int time = 0; time < 6; time++) {
            wander(&drive, &random);
            ArcFit tracing = trace(&drive, MOST_SEGMENTS);
            cut_short += tracing.reached < POSES - 1;
            if (drive.least_room < 0.2) continue;
            roomy++;
            ck_assert_int_eq(tracing.reached, POSES - 1);
            ck_assert_double_eq_tol(path_length(tracing.path), drive.length, 0.03 * drive.length);
        }
        scene_destroy(drive.scene);
    }
    ck_assert(roomy > 0 && cut_short > 0);
}

START_TEST(scattered_poses_and_a_small_budget_still_give_a_sound_path) {
    Drive drive = drive_create(VEHICLES[_i], 1);
    Random random = random_from_seed(2);
    for (int time = 0; time < SEEDS; time++) {
        wander(&drive, &random);
        trace(&drive, CURVE_MAX_SEGMENTS + 1);
        for (int i = 1; i < POSES; i += 3)
            drive.states[i].pose = random_pose(&random, drive.scene.map->world);
        trace(&drive, MOST_SEGMENTS);
    }
    scene_destroy(drive.scene);
}

void add_tests(TCase *tests) {
    int vehicles = sizeof VEHICLES / sizeof *VEHICLES;
    tcase_add_loop_test(tests, a_list_with_room_is_followed_and_no_list_leads_into_an_obstacle, 0, vehicles);
    tcase_add_loop_test(tests, scattered_poses_and_a_small_budget_still_give_a_sound_path, 0, vehicles);
}
