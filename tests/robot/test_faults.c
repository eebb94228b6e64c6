/* Each fault, at moments all through a capture: a hold, a message, and then the rest of the move.
 */
#include "robot/plan/ledger.h"
#include "tests/robot/rig.h"

#define FEN "r1bqkbnr/ppp1pppp/2n5/3p4/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 1"

/* After one move, so that a gantry has homed. */
static Robot *ready_to_capture(const char *path, const char *state, Position *position)
{
    Robot *robot = robot_open(&(RobotOptions){.profile = path, .sim = true, .state = state}, NULL);

    ck_assert_ptr_nonnull(robot);
    *position = position_on(robot_profile(robot), FEN);
    ck_assert(robot_assume(robot, position, NULL));
    arm_plays(robot, position, "a3");
    return robot;
}

static void let_time_pass(Simulator *simulator, int ticks)
{
    while (ticks--)
        simulator_tick(simulator);
}

static void lift_head_clear(Simulator *simulator)
{
    sim_table_grip(&simulator->table, false);
    simulator->joints.at[2] = simulator->profile->rest.z;
    simulator->trouble = TROUBLE_RESET;
    let_time_pass(simulator, 2);
}

/* No software keeps a limp or blocked arm from harming the pieces near it. */
static bool can_do_harm(Machine machine, Trouble trouble)
{
    return trouble == TROUBLE_STALL || (trouble == TROUBLE_RESET && machine == ARM_SO101);
}

static void check_hold_and_resume(Machine machine, Trouble trouble, int after_ms, int counts[2])
{
    static const char *const causes[TROUBLES] = {"", "does not answer", "unplugged", "was reset",
                                                 "", "stalled",         "overheated"};
    Path path = machine_path(machine);
    Position position;
    Robot *robot = ready_to_capture(path.text, NULL, &position);
    Simulator *simulator = robot_simulator(robot);
    SimTable *table = &simulator->table;
    Move move = move_in(&position, "dxe4");
    Error error;

    if (simulator_can_have(simulator, trouble))
        simulator_schedule(simulator, trouble, after_ms);
    if (robot_move(robot, &position, move, &error)) {
        robot_close(robot);
        return;
    }
    counts[0]++;
    assert_contains(error.message, causes[trouble]);
    assert_contains(error.message,
                    robot_arrangement(robot)->held == NO_PIECE ? "No piece" : " pawn from ");
    let_time_pass(simulator, 300);

    Point held_at = table->tool.point;

    let_time_pass(simulator, 300);
    ck_assert_double_lt(point_distance(table->tool.point, held_at), 2);
    simulator->trouble = TROUBLE_NONE;
    let_time_pass(simulator, 2);
    if (machine == GRBL_MAGNET && table->dropped) {
        assert_contains(error.message, "may have fallen");
        table->dropped = 0;
    }
    if (machine == GRBL && (trouble == TROUBLE_RESET || trouble == TROUBLE_ALARM)) {
        /* The spring closes the gripper wherever it is. As told, a person frees it to home. */
        if (trouble == TROUBLE_RESET && robot_arrangement(robot)->held == NO_PIECE)
            lift_head_clear(simulator);
        table->missed = 0;
    }
    if (!can_do_harm(machine, trouble) || table->knocked + table->dropped == 0) {
        assert_ok(robot_move(robot, &position, move, &error), error);
        position_play(&position, move);
        ck_assert_msg(sim_table_matches(table, &position, &error), "machine %d, %s at %d ms: %s",
                      machine, trouble_name(trouble), after_ms, error.message);
        counts[1]++;
    }
    robot_close(robot);
}

START_TEST(every_fault_ends_in_a_hold_from_which_the_move_is_finished)
{
    for (Machine machine = ARM_8X8; machine < MACHINES; machine++) {
        Robot *robot = simulated(machine_path(machine).text);

        for (Trouble trouble = TROUBLE_SILENCE; trouble < TROUBLES; trouble++) {
            int counts[2] = {0};

            if (!simulator_can_have(robot_simulator(robot), trouble))
                continue;
            for (int after_ms = 10; after_ms < 9000; after_ms += 310)
                check_hold_and_resume(machine, trouble, after_ms, counts);
            ck_assert_msg(counts[0] >= 15 && counts[1] >= 10, "machine %d, %s: %d held, %d resumed",
                          machine, trouble_name(trouble), counts[0], counts[1]);
        }
        robot_close(robot);
    }
}
END_TEST

START_TEST(a_halt_holds_and_a_finished_move_is_not_made_again)
{
    for (Machine machine = ARM_8X8; machine < MACHINES; machine++) {
        Path path = machine_path(machine);
        Position position;
        Robot *robot = ready_to_capture(path.text, NULL, &position);
        Position before = position;
        Move move = move_in(&position, "dxe4");
        Error error;

        robot_halt(robot);
        ck_assert(!robot_move(robot, &position, move, &error));
        assert_contains(error.message, "told to stop");
        arm_plays(robot, &position, "dxe4");

        int64_t ticks = robot_simulator(robot)->ticks;

        ck_assert(robot_move(robot, &before, move, &error));
        ck_assert_int_eq(robot_simulator(robot)->ticks, ticks);
        ck_assert(!robot_move(robot, &before, move_in(&before, "e6"), &error));
        assert_contains(error.message, "does not match");
        robot_close(robot);
    }
}
END_TEST

static void (*plain_receive)(Device *device, uint8_t byte);

/* GRBL heeds the byte that toggles M8 only between jogs, as when a G92 arrives. */
static void receive_with_a_stray_byte(Device *device, uint8_t byte)
{
    const SimTable *table = &device->simulator->table;

    if (byte == 'G' && table->is_held && table->tool.point.z > 50) {
        plain_receive(device, 0xA0);
        device->receive = plain_receive;
    }
    plain_receive(device, byte);
}

START_TEST(a_magnet_that_noise_switches_off_is_noticed)
{
    Path path = machine_path(GRBL_MAGNET);
    Position position;
    Robot *robot = ready_to_capture(path.text, NULL, &position);
    Device *device = robot_simulator(robot)->device;
    Error error;

    plain_receive = device->receive;
    device->receive = receive_with_a_stray_byte;
    ck_assert(!robot_move(robot, &position, move_in(&position, "dxe4"), &error));
    assert_contains(error.message, "The white pawn from e4 may have fallen");
    robot_close(robot);
}
END_TEST

START_TEST(a_gantry_without_homing_refuses_to_guess_after_a_reset)
{
    Path path = EDITED("blind.ini", GANTRY, "homing = yes", "homing = no", "= -480", "= -240",
                       "= -380", "= -370", "= -170", "= -130");
    Position position;
    Robot *robot = ready_to_capture(path.text, NULL, &position);
    Move move = move_in(&position, "dxe4");
    Error error;

    /* The reset comes while the arm is already holding, so nobody hears its banner. */
    simulator_schedule(robot_simulator(robot), TROUBLE_SILENCE, 500);
    ck_assert(!robot_move(robot, &position, move, &error));
    robot_simulator(robot)->trouble = TROUBLE_RESET;
    let_time_pass(robot_simulator(robot), 10);
    ck_assert(!robot_move(robot, &position, move, &error));
    assert_contains(error.message, "has lost its position");
    robot_close(robot);
}
END_TEST

START_TEST(the_state_file_follows_each_step)
{
    Path state = scratch_path("table.ini");
    Position position;
    Robot *robot = ready_to_capture(SO101, state.text, &position);
    Ledger ledger;
    Error error;

    simulator_schedule(robot_simulator(robot), TROUBLE_UNPLUGGED, 3500);
    ck_assert(!robot_move(robot, &position, move_in(&position, "dxe4"), &error));
    assert_contains(error.message, "The white pawn from e4 is in the tool");
    assert_ok(ledger_load(&ledger, &robot_profile(robot)->layout, state.text, &error), error);
    ck_assert_mem_eq(&ledger.table, robot_arrangement(robot), sizeof ledger.table);
    robot_close(robot);

    robot = robot_open(&(RobotOptions){.profile = SO101, .sim = true, .state = state.text}, &error);
    assert_ok(robot && robot_finish(robot, &error), error);
    position_play(&position, move_in(&position, "dxe4"));
    assert_ok(sim_table_matches(robot_sim_table(robot), &position, &error), error);
    robot_close(robot);
}
END_TEST

START_TEST(a_state_file_of_the_first_version_is_read_for_its_own_table_only)
{
    const char *path = "tests/robot/samples/table-1.ini";
    Profile own = profile_at(SO101), other = profile_at(FOUR_AXIS);
    Ledger ledger;
    Error error;

    assert_ok(ledger_load(&ledger, &own.layout, path, &error), error);
    ck_assert_int_eq(ledger.table.held, piece_of(WHITE, KNIGHT));
    ck_assert_int_eq(ledger.table.held_from, square_from_name("g1"));
    ck_assert_int_eq(ledger.goal.on[square_from_name("f3")], piece_of(WHITE, KNIGHT));
    ck_assert(!ledger_load(&ledger, &other.layout, path, &error));
    assert_contains(error.message, "table-1.ini:3: board: this is not the profile's board of 8x6");
}
END_TEST

TEST_MAIN(a_gantry_without_homing_refuses_to_guess_after_a_reset,
          a_magnet_that_noise_switches_off_is_noticed,
          every_fault_ends_in_a_hold_from_which_the_move_is_finished,
          a_halt_holds_and_a_finished_move_is_not_made_again, the_state_file_follows_each_step,
          a_state_file_of_the_first_version_is_read_for_its_own_table_only)
