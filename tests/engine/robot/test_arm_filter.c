// The arm's vector filter, against the exact test in double precision.
#include "tests/support/suite.h"

#include "engine/planner/context.h"
#include "tests/engine/oracle.h"

START_TEST(the_filter_is_sure_only_of_what_the_exact_test_finds) {
    enum { ARMS = 30, MOTIONS = 60 };
    Scene scene = scene_create(random_world((uint64_t)_i + 1, 50), vehicle_preset("point")->body);
    Random random = random_from_seed((uint64_t)_i);
    Arena *arena = test_arena();
    int answers[3] = {0};
    for (int n = 0; n < ARMS; n++) {
        Arm arm = {pose_position(random_pose(&random, scene.map->world)), 2 + 3 * _i, .width = 0.2};
        for (int i = 0; i < arm.link_count; i++)
            arm.links[i] = random_between(&random, 3, 15) / arm.link_count;
        PlannerContext context = context_for_arm(&arm, scene.map, 0, arena, (Stop){0});
        const ArmChecker *checker = context.validator.arm;
        for (int m = 0; m < MOTIONS && !checker->base_is_blocked; m++) {
            double from[ARM_MAX_LINKS], to[ARM_MAX_LINKS], free_until, blocked_at;
            for (int i = 0; i < arm.link_count; i++) {
                from[i] = random_between(&random, -PI, PI) / (i ? 2 : 1);
                to[i] = from[i] + random_between(&random, -0.5, 0.5);
            }
            StopPoller *poller = context_poller(&context);
            if (arm_clearance(checker, from, 1, poller).distance <= 0) continue;
            ArmFilterResult result = KERNEL(arm_filter)(checker, from, to, poller);
            bool collides =
                arm_first_contact(checker, from, to, COLLISION_OVERLAP, poller, &free_until, &blocked_at);
            ck_assert(result != (collides ? ARM_SURELY_FREE : ARM_SURELY_BLOCKED));
            answers[result]++;
        }
    }
    ck_assert_int_gt(answers[ARM_SURELY_FREE], 50);
    ck_assert_int_gt(answers[ARM_SURELY_BLOCKED], 20);
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_filter_is_sure_only_of_what_the_exact_test_finds, 0, 5);
}
