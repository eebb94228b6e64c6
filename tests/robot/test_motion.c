#include "robot/motion/trajectory.h"
#include "tests/robot/rig.h"

START_TEST(the_four_axis_arm_gives_the_reference_angles_and_volts)
{
    static const double rows[][11] = {
        {2, 17, 15, -6.710, 24.000, 102.631, 53.369, -0.366, 1.401, -5.544, -3.105},
        {2, 17, 4, -6.710, 67.181, 88.537, 24.282, -0.366, -1.086, -4.732, -1.413},
        {2, 21, 15, -5.440, 40.452, 78.280, 61.268, -0.293, 0.454, -4.141, -3.564},
        {2, 21, 4, -5.440, 77.708, 63.427, 38.865, -0.293, -1.692, -3.286, -2.261},
        {15, 0, 15, -90.000, 15.388, 114.040, 50.572, -5.164, 1.897, -6.201, -2.942},
        {0, 8, 15, 0.000, -20.909, 148.666, 52.243, 0.020, 3.988, -8.195, -3.039}};
    Mechanism arm = profile_at(FOUR_AXIS).mechanism;
    Joints joints;

    for (int row = 0; row < LENGTH(rows); row++) {
        const double *cells = rows[row];
        Point point = point_scale((Point){cells[0], cells[1], cells[2]}, 10);

        ck_assert_int_eq(kinematics_reach(&arm, point, &joints), REACH_OK);
        for (int i = 0; i < 4; i++) {
            ck_assert_double_eq_tol(degrees_of(joints.at[i]), cells[3 + i], 0.00051);
            ck_assert_double_eq_tol(joint_reading(&arm.joints[i], joints.at[i]), cells[7 + i],
                                    0.00051);
        }
    }
    ck_assert_int_eq(kinematics_reach(&arm, (Point){0, 260, 40}, &joints), REACH_TOO_FAR);
    ck_assert_int_eq(kinematics_reach(&arm, (Point){0, 0, 135}, &joints), REACH_TOO_NEAR);
    ck_assert_int_eq(kinematics_reach(&arm, (Point){0, -170, 150}, &joints), BASE);
    ck_assert_int_ne(kinematics_reach(&arm, (Point){NAN, 170, 150}, &joints), REACH_OK);
}
END_TEST

START_TEST(the_so101_has_its_published_zero_pose_and_needs_tilt_at_height)
{
    Mechanism arm = profile_at(SO101_RELEASED).mechanism;
    Joints joints = {{0}};

    ck_assert_double_lt(
        point_distance(kinematics_forward(&arm, &joints).point, (Point){0, 391.4 - 38.8, 226.5}),
        0.1);
    for (int y = 0; y < 400; y++)
        ck_assert_int_ne(kinematics_inverse(&arm, (Pose){{0, y, 100}, 0, 0}, &joints), REACH_OK);
    ck_assert_int_eq(kinematics_reach(&arm, (Point){0, 290, 100}, &joints), REACH_OK);
    ck_assert_double_gt(kinematics_forward(&arm, &joints).tilt, arm.tilt);
    ck_assert_int_eq(kinematics_reach(&arm, (Point){100, 100, 20}, &joints), REACH_OK);
    ck_assert_double_eq_tol(degrees_of(joints.at[BASE]), 45, 1e-9);
}
END_TEST

static Point reachable_point(const Mechanism *arm, Random *random, Joints *joints)
{
    for (;;) {
        Point point = {900 * random_unit(random) - 400, 400 * random_unit(random),
                       200 * random_unit(random)};

        if (kinematics_reach(arm, point, joints) == REACH_OK)
            return point;
    }
}

static void check_limits(const Trajectory *trajectory, const Mechanism *arm)
{
    Joints before = trajectory->first, now = before, next = before;

    for (int32_t tick = 1; tick <= trajectory->ticks + 1; tick++) {
        trajectory_sample(trajectory, arm, tick, &next);
        for (int i = 0; i < arm->joint_count; i++) {
            const Joint *joint = &arm->joints[i];
            double speed = fabs(next.at[i] - now.at[i]) * 100;
            double change = fabs(next.at[i] - 2 * now.at[i] + before.at[i]) * 100 * 100;

            if (speed > joint->speed * 1.000001 || change > joint->acceleration * 1.000001 ||
                next.at[i] < joint->low - 1e-5 || next.at[i] > joint->high + 1e-5)
                ck_abort_msg("joint %d at tick %d of %d: %g of its speed, %g of its acceleration",
                             i, tick, trajectory->ticks, speed / joint->speed,
                             change / joint->acceleration);
        }
        before = now;
        now = next;
    }
}

START_TEST(trajectories_arrive_and_keep_every_limit_at_every_tick)
{
    static const char *const paths[] = {FOUR_AXIS, SO101_RELEASED, SO101, GANTRY};
    Random random = {1};

    for (int machine = 0; machine < LENGTH(paths); machine++) {
        Mechanism arm = profile_at(paths[machine]).mechanism;
        int planned = 0;

        for (int i = 0; i < CASES(1000); i++) {
            Joints from, to;
            Trajectory trajectory;

            reachable_point(&arm, &random, &from);

            Point target = reachable_point(&arm, &random, &to);

            if (trajectory_plan(&trajectory, &arm, &from, target) != REACH_OK)
                continue;
            planned++;
            ck_assert_double_lt(
                point_distance(kinematics_forward(&arm, &trajectory.last).point, target),
                arm.kind == MECHANISM_CHAIN ? 0.005 : 1e-6);
            check_limits(&trajectory, &arm);
        }
        ck_assert_int_gt(planned, CASES(700));
    }
}
END_TEST

START_TEST(the_so101_leans_sooner_than_touch_the_end_stop_of_its_wrist)
{
    Mechanism arm = profile_at(SO101).mechanism;

    for (int z = -34; z < 16; z++) {
        Joints joints;

        ck_assert_int_eq(kinematics_reach(&arm, (Point){-28, 252, z}, &joints), REACH_OK);
        ck_assert_double_le(degrees_of(joints.at[3]), 93.5);
        ck_assert(z > 0 || fabs(kinematics_forward(&arm, &joints).tilt) < radians_of(0.1));
    }
}
END_TEST

START_TEST(a_descent_is_a_straight_vertical_line)
{
    Mechanism arm = profile_at(FOUR_AXIS).mechanism;
    Point top = {20, 170, 150};
    Joints joints;
    Trajectory trajectory;

    kinematics_reach(&arm, top, &joints);
    ck_assert_int_eq(trajectory_plan(&trajectory, &arm, &joints, point_at_height(top, 40)),
                     REACH_OK);
    for (int32_t tick = 0; tick <= trajectory.ticks; tick++) {
        trajectory_sample(&trajectory, &arm, tick, &joints);
        ck_assert_double_lt(point_distance_across(kinematics_forward(&arm, &joints).point, top),
                            1e-6);
    }
}
END_TEST

TEST_MAIN(the_so101_leans_sooner_than_touch_the_end_stop_of_its_wrist,
          the_four_axis_arm_gives_the_reference_angles_and_volts,
          the_so101_has_its_published_zero_pose_and_needs_tilt_at_height,
          trajectories_arrive_and_keep_every_limit_at_every_tick,
          a_descent_is_a_straight_vertical_line)
