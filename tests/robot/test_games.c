/* Moves and whole games through each driver, judged by the simulated table. */
#include "robot/commands/random_game.h"
#include "tests/robot/rig.h"

static Rig *with_position(const char *path, const char *fen, Position *position)
{
    Rig *rig = simulated(path);

    *position = position_on(&rig->profile, fen);
    ck_assert(robot_assume(rig->robot, position, NULL));
    return rig;
}

static int requests;
static char last_request[1024];

static void note_request(void *context, const char *request)
{
    (void)context;
    requests++;
    snprintf(last_request, sizeof last_request, "%s", request);
}

static Rig *with_witness(const char *path)
{
    Rig *rig = simulated(path);

    robot_set_person(rig->robot, (Person){.tell = note_request});

    ck_assert_ptr_nonnull(rig);
    return rig;
}

START_TEST(each_special_move_takes_the_fewest_lifts)
{
    static const struct {
        const char *fen, *move;
        int lifts;
    } cases[] = {
        {"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "exd6", 2},
        {"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "O-O-O", 2},
        {"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "b8=Q", 2},
        {"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "bxa8=Q", 3},
        {"4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "O-O", 3},   /* King and rook swap. */
        {"4k3/8/8/8/8/8/8/6KR w H - 0 1", "O-O", 1},    /* The king stays. */
        {"4k3/8/8/8/8/8/8/4K1R1 w G - 0 1", "O-O", 2},  /* The rook must go first. */
        {"4k3/8/8/8/8/8/8/3RK3 w D - 0 1", "O-O-O", 1}, /* The rook stays. */
    };

    for (Machine machine = ARM_8X8; machine < MACHINES; machine++) {
        for (int i = 0; i < LENGTH(cases); i++) {
            Position position;
            Rig *rig = with_position(machine_path(machine).text, cases[i].fen, &position);

            arm_plays(rig, &position, cases[i].move);
            ck_assert_int_eq(rig->simulator->table.placed, cases[i].lifts);
            close_rig(rig);
        }
    }
}
END_TEST

START_TEST(a_promotion_uses_a_captured_piece_and_otherwise_asks)
{
    Rig *rig = with_witness(SO101);
    Position position = position_on(&rig->profile, "8/PP4k1/7R/8/8/8/8/K7 b - - 0 1");

    ck_assert(robot_assume(rig->robot, &position, NULL));
    arm_plays(rig, &position, "Kxh6");
    arm_plays(rig, &position, "a8=R");
    arm_plays(rig, &position, "Kg5");
    ck_assert_int_eq(requests, 0);
    arm_plays(rig, &position, "b8=N");
    ck_assert_int_eq(requests, 1);
    ck_assert_str_eq(last_request, "put a white knight on b8");
    close_rig(rig);
}
END_TEST

START_TEST(with_no_graveyard_a_person_takes_the_victim)
{
    Rig *rig = with_witness(EDITED("bare.ini", SO101_RELEASED, "\nrow", "\n;", "\nrow", "\n;",
                                   "\nrow", "\n;", "\nrow", "\n;")
                                .text);
    Position position = position_on(&rig->profile, NULL), start = position;

    arm_plays(rig, &position, "e4");
    arm_plays(rig, &position, "d5");
    arm_plays(rig, &position, "exd5");
    ck_assert_str_eq(last_request, "take the black pawn off d5");
    ck_assert(robot_arrange(rig->robot, &start, NULL));
    ck_assert_str_eq(last_request, "put a black pawn on d7");
    ck_assert(sim_table_matches(&rig->simulator->table, &start, NULL));
    close_rig(rig);
}
END_TEST

static double carrying_height(const Profile *profile, const char *fen, const char *move)
{
    static Plan plan;
    Position position = position_on(profile, fen);
    Arrangement table;
    Joints rest;
    int step = 0;

    arrangement_init(&table, &profile->layout, &position);
    position_play(&position, move_in(&position, move));

    Mailbox goal = mailbox_of(&position);

    ck_assert(plan_rest_joints(&rest, profile, NULL));
    ck_assert(plan_make(&plan, profile, &rest, &table, &goal, NULL));
    while (plan.steps[step].kind != STEP_CLOSE)
        step++;
    return plan.steps[step + 1].point.z;
}

START_TEST(a_piece_is_carried_just_above_what_is_in_its_way)
{
    Profile profile = profile_at(GANTRY);

    /* The board is at 10, a piece is held at 18, and the clearance is 6. */
    ck_assert_double_eq_tol(carrying_height(&profile, "k7/8/8/8/8/8/8/K5N1 w - -", "Nf3"), 34,
                            1e-9);
    ck_assert_double_eq_tol(carrying_height(&profile, NULL, "Nf3"), 34 + 52, 1e-9);
    ck_assert_double_eq_tol(carrying_height(&profile, "k7/8/8/8/8/8/6K1/6N1 w - -", "Nf3"), 34 + 70,
                            1e-9);
}
END_TEST

START_TEST(the_simulator_notices_missed_dropped_and_knocked_pieces)
{
    Profile profile = profile_at(GANTRY);
    Position start = position_on(&profile, NULL);
    Point e2 = plan_grip_point(&profile, square_from_name("e2"), PAWN);
    SimTable table;
    Error error;

    for (int accident = 0; accident < 4; accident++) {
        sim_table_init(&table, &profile, 1);
        sim_table_set_up(&table, &start);
        sim_table_move_tool(&table,
                            (Pose){point_add(e2, (Point){0, accident == 0 ? 80 : 0, 0}), 0, 0});
        sim_table_grip(&table, true);
        sim_table_move_tool(&table, (Pose){point_add(e2, (Point){accident == 2 ? 20 : 0, 0,
                                                                 accident == 3 ? -5 : 20}),
                                           0, 0});
        sim_table_grip(&table, accident != 1);
        ck_assert(!sim_table_matches(&table, &start, &error));
        ck_assert_str_eq(error.message,
                         ((const char *[]){"the tool closed on nothing at e4",
                                           "the tool dropped the white pawn at e2",
                                           "the tool knocked over the white pawn at f2",
                                           "the tool ran into the table at e2"})[accident]);
    }
}
END_TEST

START_TEST(whole_games_survive_a_noisy_link)
{
    static GameStats stats;

    for (Machine machine = 0; machine < MACHINES; machine++) {
        Rig *rig = simulated(machine_path(machine).text);
        Error error;

        stats = (GameStats){0};
        rig->simulator->noise = 0.01;
        for (int game = 0; game < 3; game++)
            assert_ok(random_game_play(&stats, rig, 0, INT32_MAX, &error), error);
        ck_assert_int_gt(rig->simulator->corrupted_frames, 100);
        ck_assert(stats.swaps > 0 && stats.promotions > 0);
        ck_assert(stats.holds == 0 || machine == GRBL || machine == GRBL_MAGNET);
        /* Noise can imitate the reset byte, and then nothing keeps a magnet on. */
        ck_assert(rig->simulator->table.dropped == 0 || machine == GRBL_MAGNET);
        ck_assert_int_lt(histogram_median(&stats.quiet_ticks), 800);
        close_rig(rig);
    }
}
END_TEST

START_TEST(every_driver_works_through_a_terminal)
{
    for (Machine machine = 0; machine < MACHINES; machine++) {
        Path path = machine_path(machine);
        Error error;
        Rig *rig = open_rig(path.text, NULL, true);

        assert_ok(rig, error);

        Position position = position_on(&rig->profile, NULL);

        arm_plays(rig, &position, "Nf3");
        close_rig(rig);
    }
}
END_TEST

START_TEST(a_folded_so101_unfolds_unless_it_lies_among_the_pieces)
{
    for (int is_over_board = 0; is_over_board < 2; is_over_board++) {
        static Plan plan;
        Profile profile = profile_at(SO101_RELEASED);
        Position position = position_on(&profile, NULL);
        Mailbox goal = mailbox_of(&position);
        Joints folded = {{is_over_board ? 0 : 1.7, -1.7, 1.68, 0.6, 0}};
        Arrangement table;
        Error error;

        arrangement_init(&table, &profile.layout, &position);
        ck_assert_int_eq(plan_make(&plan, &profile, &folded, &table, &goal, &error),
                         !is_over_board);
        if (is_over_board)
            assert_contains(error.message, "cannot rise straight");
    }
}
END_TEST

TEST_MAIN(each_special_move_takes_the_fewest_lifts,
          a_promotion_uses_a_captured_piece_and_otherwise_asks,
          with_no_graveyard_a_person_takes_the_victim,
          a_piece_is_carried_just_above_what_is_in_its_way,
          the_simulator_notices_missed_dropped_and_knocked_pieces, whole_games_survive_a_noisy_link,
          every_driver_works_through_a_terminal,
          a_folded_so101_unfolds_unless_it_lies_among_the_pieces)
